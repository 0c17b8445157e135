"""What is cached of a validated file lasts only as long as the code that validated it."""

import os
import re
from pathlib import Path

import pytest

from deckcli.base import documents, validation
from deckcli.cards.catalogue import cardsets
from deckcli.services.workspace import Workspace
from tests.support import ROOT

PACKAGE = ROOT / "deckcli"


@pytest.fixture
def edit_code(monkeypatch, tmp_path):
    """The stamp looks at a stand-in for the package, one of whose files this changes."""
    monkeypatch.setattr(documents, "__file__", str(tmp_path / "package/base/documents.py"))

    def edit_code(name, seconds):
        path = tmp_path / "package" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("# of the same length")
        os.utime(path, (seconds, seconds))
        documents.code_stamp.cache_clear()

    yield edit_code
    documents.code_stamp.cache_clear()


@pytest.mark.parametrize("name", ["formats/schema.py", "simulate/new_game/declaration.py"])
def test_changed_code_fills_both_caches_again(edit_code, monkeypatch, name):
    calls = []

    def spy_on(module, function_name):
        function = getattr(module, function_name)

        def spy(*arguments):
            calls.append(function_name)
            return function(*arguments)

        monkeypatch.setattr(module, function_name, spy)

    def slow_calls():
        calls.clear()
        assert Workspace().catalogues["mw"].stores
        return set(calls)

    spy_on(validation, "validate")
    spy_on(cardsets, "read_cardset")
    edit_code(name, seconds=1000)
    slow_calls()
    assert slow_calls() == set()
    edit_code(name, seconds=2000)
    assert slow_calls() == {"validate", "read_cardset"}


def test_the_stamp_covers_every_schema():
    assert all((PACKAGE / name).is_file() for name in documents.SCHEMA_FILES)
    for path in PACKAGE.rglob("*.py"):
        if re.search(r"(?m)^class \w+\((VersionedFile|TomlTable)\)", path.read_text("utf-8")):
            assert Path(path).relative_to(PACKAGE).as_posix() in documents.SCHEMA_FILES
