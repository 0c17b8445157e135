"""Record what this checkout promises to scripts, in tests/contracts/releases/VERSION/.

Run it once, on the commit of a release, and commit the folder:

    python scripts/record_contracts.py
"""

import argparse
import contextlib
import json
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from click.testing import CliRunner, Result

ROOT = Path(__file__).resolve().parent.parent
# The tests are not installed, and it is this checkout's code that is recorded.
sys.path.insert(0, str(ROOT))

from deckcli.cli import cli  # noqa: E402
from tests.contracts import commands, python_api, results, schemas  # noqa: E402
from tests.contracts.cases import all_cases  # noqa: E402

RELEASES = ROOT / "tests" / "contracts" / "releases"


def run(*arguments: str) -> Result:
    return CliRunner().invoke(cli, arguments, catch_exceptions=False)


def warm_up(home: str) -> None:
    """Index the starter cards once, which takes longer than any case."""
    os.environ["DECKCLI_HOME"] = home
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        run("db", "status")


@contextlib.contextmanager
def fresh_workspace(warm_home: str) -> Iterator[None]:
    """An empty current folder and a home of its own, so that the user's data plays no part."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
        shutil.copytree(warm_home, home, dirs_exist_ok=True)
        os.environ["DECKCLI_HOME"] = home
        with contextlib.chdir(folder):
            yield


def record_results(command_names: set[str], warm_home: str) -> dict[str, Any]:
    """A file for each command, with its cases in the order of their command lines."""
    files = defaultdict(list)
    for case in sorted(all_cases()):
        with fresh_workspace(warm_home):
            observed = results.observe(case, run)
        command = commands.command_run_by(case[-1], command_names)
        stem = command.removeprefix("deckcli ").replace(" ", "-")
        files[f"results/{stem}.json"].append({"run": case, **observed})
    return files


def record(warm_home: str) -> dict[str, Any]:
    """Each file's content, by its name."""
    with fresh_workspace(warm_home):
        described_commands = commands.describe_all()
        files = {
            "commands.json": described_commands,
            "schemas.json": {kind: schemas.describe(kind, run) for kind in schemas.kinds()},
            "api-names.json": python_api.describe_names(),
            "api-results.json": python_api.describe_results(),
        }
    return files | record_results(set(described_commands), warm_home)


def to_json(value: Any, depth: int, indent: str = "") -> str:
    """JSON that is spread over lines only to a depth, so that a line of a diff is a whole fact."""
    if depth == 0 or not value or not isinstance(value, dict | list):
        return json.dumps(value, sort_keys=True)
    inner = indent + "  "
    lines = []
    if isinstance(value, list):
        opening, closing = "[]"
        for item in value:
            lines.append(inner + to_json(item, depth - 1, inner))
    else:
        opening, closing = "{}"
        for key in sorted(value, key=command_line_first):
            lines.append(f"{inner}{json.dumps(key)}: {to_json(value[key], depth - 1, inner)}")
    body = ",\n".join(lines)
    return f"{opening}\n{body}\n{indent}{closing}"


def command_line_first(key: str) -> tuple[bool, str]:
    return key != "run", key


def depth_of_facts(file_name: str) -> int:
    if file_name.startswith("results/") or file_name == "api-names.json":
        return 3
    return 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.parse_args()
    version = run("--version").stdout.split()[-1]
    folder = RELEASES / version
    if folder.exists():
        sys.exit(f"{folder.relative_to(ROOT)} exists, and a release's record is never replaced")
    # Nothing is written until everything is recorded, so a failure leaves no half of a release.
    with tempfile.TemporaryDirectory() as warm_home:
        warm_up(warm_home)
        files = record(warm_home)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(to_json(content, depth_of_facts(name)) + "\n", encoding="utf-8")
    print(f"Wrote {len(files)} files to {folder.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
