import gc
import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import HealthCheck, settings

from deckcli.cards.sources.sync import sync
from deckcli.cli import cli
from deckcli.services.workspace import Workspace
from tests.support import DAY, SHARED, WHOLE_SWEEPS, require

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150 if WHOLE_SWEEPS else 30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    """The tests write thousands of small files, which is far quicker in memory than on a disk."""
    in_memory = "/dev/shm"
    if not os.access(in_memory, os.W_OK):
        return
    has_room = shutil.disk_usage(in_memory).free > 2**30
    can_run_scripts = not os.statvfs(in_memory).f_flag & os.ST_NOEXEC
    if has_room and can_run_scripts:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", in_memory)


def pytest_collection_modifyitems(items):
    """One worker syncs the real data first. The other tests on it come last, so that none waits."""
    on_real_data = [item for item in items if "synced_home" in item.fixturenames]
    others = [item for item in items if "synced_home" not in item.fixturenames]
    items[:] = [*on_real_data[:1], *others, *on_real_data[1:]]


def pytest_collection_finish():
    """Collecting garbage among all the tests' own objects would take a tenth of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


def _once(tmp_path_factory, name, build):
    """A home that the first worker to need it builds for all."""
    base = tmp_path_factory.getbasetemp()
    home = (base.parent if base.name.startswith("popen-") else base) / name
    with FileLock(f"{home}.lock"), pytest.MonkeyPatch.context() as patch:
        if not (home / "ready").exists():
            patch.setenv("DECKCLI_HOME", str(home))
            build()
            (home / "ready").touch()
    return home


@pytest.fixture(scope="session")
def warm_home(tmp_path_factory):
    return _once(
        tmp_path_factory,
        "warm",
        lambda: CliRunner().invoke(cli, ["db", "status"], catch_exceptions=False),
    )


@pytest.fixture(scope="session")
def synced_home(tmp_path_factory):
    require((SHARED / "upstream").is_dir(), "needs the upstream snapshot in ../shared")
    return _once(
        tmp_path_factory, "synced", lambda: sync(Workspace().games, str(SHARED / "upstream"))
    )


@pytest.fixture(autouse=True)
def home(tmp_path_factory, tmp_path, monkeypatch, warm_home):
    """Every test has its own home, with only the starter cards, and works in an empty folder."""
    home = tmp_path_factory.mktemp("home")
    shutil.copytree(warm_home / "cache", home / "cache", copy_function=os.link)
    monkeypatch.setenv("DECKCLI_HOME", str(home))
    for name in (
        "DECKCLI_MIRROR",
        "GITHUB_TOKEN",
        "GITHUB_STEP_SUMMARY",
        "GITHUB_ACTIONS",
        "NO_COLOR",
        "FORCE_COLOR",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return home


@pytest.fixture
def synced(home, synced_home):
    """The full catalogue, from the real upstream files."""
    shutil.copytree(synced_home / "catalogue", home / "catalogue", copy_function=os.link)


@pytest.fixture
def run():
    """Run a command line in this process. A traceback fails the test."""

    def run(*arguments, input=None):
        return CliRunner().invoke(
            cli, list(map(str, arguments)), input=input, catch_exceptions=False
        )

    return run


@pytest.fixture
def run_json(run):
    def run_json(*arguments):
        result = run(*arguments, "--report", "json")
        assert result.stdout, result.stderr
        return json.loads(result.stdout)

    return run_json


@pytest.fixture
def check(run_json):
    """A deck's entry in the JSON report, from its text or its bytes."""

    def check(content, format=None, date=DAY):
        Path("deck.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return run_json("check", "deck.txt", "--date", date, *(["-f", format] if format else []))[
            "decks"
        ][0]

    return check
