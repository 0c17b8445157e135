"""`fmt` and `convert`."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckcli import decklists
from deckcli.base.errors import DeckcliError
from deckcli.builder.converting import convert
from deckcli.builder.draft import Draft, census
from deckcli.builder.tidying import tidied
from deckcli.decklists.contents import CardItem, DeckContents
from deckcli.decklists.submissions import of_text
from deckcli.services.workspace import Workspace
from tests.support import EXAMPLES, SHARED, jsonl, ydk

UNTIDY = """My deck

Monsters (4)
sangan x1
1x Stardust Dragon
- 2 RAIGEKI // strong
kuriboh (2) [fluff]
1 Sangan
# the rest are on trial
1 Dark Hole
1 Dark Magician
Sideboard: # against dragons
2x Zzyzx  # new
1 mirror force
"""
TIDY = """# My deck

Main
2 Kuriboh  [fluff]
2 Sangan
2 Raigeki // strong
# the rest are on trial
1 Dark Magician
1 Dark Hole

Extra
1 Stardust Dragon

Side
# against dragons
1 Mirror Force
2x Zzyzx  # new
"""


def test_fmt(run):
    Path("deck.txt").write_text(UNTIDY)
    assert (run("fmt", "deck.txt", "--check").exit_code, Path("deck.txt").read_text()) == (
        1,
        UNTIDY,
    )
    assert (run("fmt", "deck.txt").exit_code, Path("deck.txt").read_text()) == (0, TIDY)
    assert run("fmt", "deck.txt", "--check").exit_code == 0
    assert run("fmt", "-", input=UNTIDY).stdout == TIDY


@pytest.mark.parametrize(
    "text",
    [
        "import os\ndef f():\n    return 1\n",
        "3 Sangan\n1 Stardust Dragon\n1 Blak Rose Dragon\n",
        "2 Sangan\nFor later\n1 Kuriboh\n",
        '{"main": [{"name": "Sangan", "tags": ["a"], "price": 5}]}\n',
    ],
)
def test_fmt_leaves_what_it_cannot_tidy_without_changing_its_meaning(run, text):
    Path("deck.txt").write_text(text)
    run("fmt", "deck.txt", "-f", "ygo-tcg")
    assert sorted(Path("deck.txt").read_text().splitlines()) == sorted(text.splitlines())
    assert Path("deck.txt").read_text().splitlines()[-1] == text.splitlines()[-1]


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


def test_each_syntax_round_trips():
    checker = Workspace().checker
    format = checker.formats.find("ygo-tcg")
    card_pool = checker.formats.card_pool(format)
    cards = [card for card in card_pool.catalogue.cards() if card.ids and card.key == card.name]
    tags = st.lists(st.sampled_from(["starter", "hand trap", "é"]), unique=True).map(tuple)

    @given(
        st.sampled_from([*decklists.WRITABLE, "omega", "duelingbook"]),
        st.dictionaries(
            st.tuples(st.booleans(), st.sampled_from(cards)),
            st.tuples(st.integers(1, 4), tags),
            min_size=4,
        ),
    )
    def holds(name, chosen):
        rows = {
            ("side" if spare else card_pool.zone_for(card), card): value
            for (spare, card), value in chosen.items()
        }
        zones = {
            z: [CardItem(c.name, n, c.ids[0], t) for (its, c), (n, t) in rows.items() if its == z]
            for z in format.zones
        }
        syntax = decklists.syntax(name)
        deck = checker.reader.read(
            of_text("deck", syntax.write(DeckContents(format.game, {"name": "A, b"}, zones))),
            format,
        ).deck
        assert (deck.decklist.syntax, census(deck)) == (
            name,
            {key: count for key, (count, _) in rows.items()},
        )
        assert "tags" not in syntax.HOLDS or all(
            entry.tags == rows[entry.zone, entry.card][1] for entry in deck.entries
        )
        assert "headers" not in syntax.HOLDS or deck.decklist.headers == {"name": "A, b"}

    holds()


def real_lists():
    for path in sorted((SHARED / "decks").glob("*/*")):
        if path.suffix == ".jsonl":
            yield from ((path.name, deck.get("url") or ydk(**deck), False) for deck in jsonl(path))
        elif path.parent.name != "lflist" and path.name != "non-id-line-2.ydk":
            yield path.name, path.read_text(encoding="utf-8-sig"), True


def test_every_real_deck_round_trips_and_tidies(synced):
    checker = Workspace().checker
    for name, text, is_file in real_lists():
        draft = Draft.of_text(Path(name), text, checker, None)
        for to in decklists.WRITABLE:
            try:
                written, lost = convert(draft.deck, draft.format, checker, to)
            except DeckcliError:
                assert any(not entry.card.ids for entry in draft.deck.entries)
                continue
            again = checker.reader.read(of_text(name, written), draft.format).deck
            assert census(again) == census(draft.deck) or any(
                "the zone of" in what for what in lost
            ), (name, to)
        if is_file:
            tidy = tidied(draft)
            assert tidied(tidy).text == tidy.text, name


def test_fmt_keeps_what_a_heading_says_of_its_cards(run):
    text = "# traps\n3 Mirror Force\nSpells\n1 Raigeki\nSide (going second)\n1 Dark Hole\nSide (going first)\n1 Sangan\n"
    tidy = run("fmt", "-", input=f"Main\n{text}").stdout
    assert tidy == (
        "Main\n# traps\n3 Mirror Force\n# Spells\n1 Raigeki\n\n"
        "Side\n# going second\n1 Dark Hole\n# going first\n1 Sangan\n"
    )
    assert run("fmt", "-", input=tidy).stdout == tidy
