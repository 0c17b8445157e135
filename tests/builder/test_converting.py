"""`convert`, and both it and `fmt` on real decklists."""

from pathlib import Path

import pytest

from deckcli import decklists
from deckcli.base.errors import DeckcliError
from deckcli.builder.converting import convert
from deckcli.builder.draft import Draft, copies_by_zone
from deckcli.builder.tidying import tidy_draft
from deckcli.decklists.submissions import from_text
from deckcli.services.workspace import Workspace
from tests.support import EXAMPLES, SHARED, jsonl, sample, ydk


@pytest.mark.parametrize(
    ("deck", "to", "status", "message"),
    [
        ("legal/ygo-tcg.txt", "ydk", 0, "cannot hold tags"),
        ("legal/ygo-tcg.txt", "ydke", 0, "cannot hold the name and format"),
        ("illegal/wrong-zone.txt", "json", 0, "comments"),
        ("legal/dm-open.txt", "ydk", 2, "none is known for"),
        ("unverified/misspelt-name.txt", "ydke", 2, "Ash Blosom"),
    ],
)
def test_convert_says_what_the_target_cannot_hold(run, deck, to, status, message):
    result = run("convert", EXAMPLES / deck, "--to", to)
    assert (result.exit_code, bool(result.stdout)) == (status, not status)
    assert message in result.stderr


def real_files():
    """The name and text of each real decklist that is a file of its own."""
    for path in sorted((SHARED / "decks").glob("*/*")):
        is_decklist = path.suffix != ".jsonl" and path.parent.name != "lflist"
        if is_decklist and path.name != "non-id-line-2.ydk":
            yield path.name, path.read_text(encoding="utf-8-sig")


def real_collected_decks():
    """The same for each deck of a collection, as a URL or a `.ydk`."""
    for path in sorted((SHARED / "decks").glob("*/*.jsonl")):
        for deck in jsonl(path):
            yield path.name, deck.get("url") or ydk(**deck)


def assert_round_trips(draft, to):
    try:
        text, lost = convert(draft.deck, draft.format, draft.checker, to)
    except DeckcliError:
        assert any(not entry.card.ids for entry in draft.deck.entries)
        return
    read_back = draft.checker.reader.read(from_text(draft.deck.source, text), draft.format).deck
    if not any("the zone of" in warning for warning in lost):
        assert copies_by_zone(read_back) == copies_by_zone(draft.deck), (draft.path, to)


def test_every_real_deck_round_trips_and_tidies(synced):
    checker = Workspace().checker
    files = sample(real_files(), 8)
    for name, text in files + sample(real_collected_decks(), 5):
        draft = Draft.from_text(Path(name), text, checker, format=None)
        for to in decklists.WRITABLE_SYNTAXES:
            assert_round_trips(draft, to)
        if (name, text) in files:
            tidy = tidy_draft(draft)
            assert tidy_draft(tidy).text == tidy.text, name
