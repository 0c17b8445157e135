"""What holds for any format file or lflist.conf. The cases are seeded."""

from datetime import date
from pathlib import Path

import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from deckcli.base.errors import DeckcliError
from deckcli.formats import lflist
from deckcli.model import Submission
from deckcli.services.workspace import Workspace
from tests.strategies import QUERIES

KEY_NAMES = """copies pool zones main side min max sizes admits list banned limits points shared
cards rules kind where field per drop lists list_date released_by setup hand only game printings
sets"""
KEYS = st.sampled_from(KEY_NAMES.split())
MEANINGFUL_WORDS = st.sampled_from(
    ["count", "distinct", "points", "Sangan", "tcg", "zones.main", "list.banned", "list.shared.x"]
)
SCALARS = st.integers(-1, 70) | st.dates() | st.booleans() | KEYS | QUERIES | MEANINGFUL_WORDS


def arrays_or_tables_of(values):
    return st.lists(values, max_size=2) | st.dictionaries(KEYS, values, max_size=2)


TABLES = st.dictionaries(KEYS, st.recursive(SCALARS, arrays_or_tables_of), max_size=2)


@given(table=TABLES, parent=st.sampled_from(["ygo-goat", "dm-01-12"]))
def test_any_format_file_loads_or_names_itself(table, parent):
    Path("any.toml").write_text(tomli_w.dumps({**table, "extends": parent}), encoding="utf-8")
    checker = Workspace(date(2026, 8, 1)).checker
    submission = Submission("deck", lambda: b"3 Sangan\n4 Corile")
    try:
        verdict = checker.check(submission, checker.formats.find("any.toml"))
    except DeckcliError as error:
        assert ".toml" in str(error)
    else:
        assert verdict.verdict != "legal"


@given(
    entries=st.dictionaries(st.integers(0, 10**9), st.integers(0, 100)),
    flags=st.sets(st.sampled_from(["whitelist", "genesys"])),
)
def test_an_lflist_round_trips(entries, flags):
    ban_list = lflist.LfList("A list", entries, flags)
    card_names = dict.fromkeys(entries, "Two\nlines")
    assert lflist.parse(lflist.write(ban_list, card_names)) == [ban_list]
