"""The manual's commands run, and show what it says that they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import EXAMPLES, ROOT, sample

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These depend on the day that the test runs, or on the starter cards' digest.
VOLATILE = re.compile(r"Checked for .*|note: the (newest|lists and cards|card data) .*")


def steady(text):
    return "\n".join(
        line.rstrip() for line in text.splitlines() if not VOLATILE.fullmatch(line)
    ).strip()


def examples_in(page):
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        yield from re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)


@pytest.mark.parametrize("page", sample(PAGES, 1), ids=lambda page: page.name)
def test_the_commands_of_a_page(page):
    shutil.copytree(EXAMPLES, "examples")
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONUTF8": "1",
    }
    for command, shown in examples_in(page):
        if command.startswith("cd "):
            os.chdir(command[3:])
            continue
        result = subprocess.run(
            command,
            shell=True,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        assert result.returncode in (0, 1, 3), f"{command}\n{result.stdout}"
        assert "Traceback" not in result.stdout
        pattern = ".*".join(re.escape(part.strip()) for part in steady(shown).split("..."))
        assert not shown.strip() or re.fullmatch(pattern, steady(result.stdout), re.DOTALL), (
            f"{command}\n{result.stdout}"
        )


def test_the_python_examples():
    shutil.copytree(EXAMPLES, "examples")
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        text = (page.parent / target if target else page).read_text(encoding="utf-8")
        headings = {
            re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"(?m)^#+ (.*)", text)
        }
        assert not anchor or anchor in headings
