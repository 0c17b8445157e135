"""A script written against a release keeps working: see "What stays compatible" in the docs.

`releases/` has a folder for each release, written by `scripts/record_contracts.py`. A failure here
means that the code has broken a promise, so mend the code and leave the folder as it is. Every
release is replayed on `inputs/`: add files there, and do not change those that a release uses.

These tests use only the command line and `deckcli.api`, so that private modules are free to move.
"""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from deckcli import api
from tests.contracts import commands, python_api, results, schemas
from tests.contracts.cases import all_cases

RELEASES_FOLDER = Path(__file__).parent / "releases"
RELEASES = sorted(path.name for path in RELEASES_FOLDER.iterdir() if path.is_dir())


def read(release, name):
    return json.loads((RELEASES_FOLDER / release / name).read_text(encoding="utf-8"))


def recorded_cases():
    for release in RELEASES:
        for path in sorted((RELEASES_FOLDER / release / "results").glob("*.json")):
            for recorded in read(release, f"results/{path.name}"):
                title = " && ".join(recorded["run"])
                yield pytest.param(release, recorded, id=f"{release}: {title}")


def assert_unbroken(release, subject, breaks):
    if breaks:
        heading = f"{subject} breaks what release {release} promises:"
        pytest.fail("\n  ".join([heading, *breaks]), pytrace=False)


def test_a_release_is_recorded():
    assert list(recorded_cases())


@pytest.mark.parametrize("release", RELEASES)
def test_commands_keep_their_options_and_arguments(release):
    current = commands.describe_all()
    breaks = []
    for name, recorded in read(release, "commands.json").items():
        if name not in current:
            breaks.append(f"{name} is gone")
            continue
        for change in commands.breaks(recorded, current[name]):
            breaks.append(f"{name}: {change}")
    assert_unbroken(release, "The command line", breaks)


@pytest.mark.parametrize(("release", "recorded"), list(recorded_cases()))
def test_a_command_keeps_its_exit_status_and_its_output(release, recorded, run):
    current = results.observe(recorded["run"], run)
    observed_line = recorded["run"][-1]
    assert_unbroken(release, f"`deckcli {observed_line}`", results.breaks(recorded, current))


@pytest.mark.parametrize("release", RELEASES)
def test_stored_files_keep_their_keys(release, run):
    breaks = []
    for kind, recorded in read(release, "schemas.json").items():
        for change in schemas.breaks(recorded, schemas.describe(kind, run)):
            breaks.append(f"{kind}: {change}")
    assert_unbroken(release, "`deckcli formats schema`", breaks)


@pytest.mark.parametrize("release", RELEASES)
def test_the_api_keeps_its_names_and_signatures(release):
    recorded = read(release, "api-names.json")
    breaks = python_api.name_breaks(recorded, python_api.describe_names())
    assert_unbroken(release, "deckcli.api", breaks)


@pytest.mark.parametrize("release", RELEASES)
def test_the_api_keeps_the_attributes_of_its_results(release):
    recorded = read(release, "api-results.json")
    breaks = python_api.result_breaks(recorded, python_api.describe_results())
    assert_unbroken(release, "deckcli.api", breaks)


def test_the_api_raises_its_own_error_for_what_a_user_can_put_right():
    with pytest.raises(api.DeckcliError):
        api.read_deck("missing.txt")
    with pytest.raises(api.DeckcliError):
        api.load_format("missing")
    with pytest.raises(api.DeckcliError):
        api.odds(api.parse_deck("40 Sangan"), "no-such-tag")


def test_every_command_has_a_case():
    names = set(commands.describe_all())
    covered = {commands.command_run_by(case[-1], names) for case in all_cases()}
    uncovered = sorted(names - covered)
    assert not uncovered, f"add a case to tests/contracts/cases.py for {uncovered}"


class InterruptedInput(io.BytesIO):
    def read(self, size=-1):
        # click reads nothing from a stream to learn whether it is binary.
        if size == 0:
            return b""
        raise KeyboardInterrupt


@pytest.mark.parametrize("command", ["check", "fmt", "convert", "stats", "odds", "goldfish"])
def test_an_interrupt_exits_with_130(command, run):
    assert run(command, "-", input=InterruptedInput()).exit_code == 130


def test_a_closed_pipe_exits_with_141():
    command = [sys.executable, "-m", "deckcli", "completion", "bash"]
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    with open(writing_end, "wb") as closed_pipe:
        finished = subprocess.run(command, stdout=closed_pipe)
    assert finished.returncode == 141
