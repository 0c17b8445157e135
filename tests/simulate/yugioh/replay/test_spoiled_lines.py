"""The replay can fail: a good line is spoiled in one way at a time, and each is refused."""

from dataclasses import dataclass, replace

import pytest

from deckcli.effects.language import Effect, Step
from deckcli.simulate.lines import BLANK, Position
from tests.simulate.yugioh.lines.made_up import (
    MadeUpDeck,
    bring,
    effect,
    made_of,
    monster,
    spell,
    take,
)
from tests.simulate.yugioh.replay.board import RefusedError
from tests.simulate.yugioh.replay.known_keys import require_known
from tests.simulate.yugioh.replay.turn import replay

ONCE = {"limit": "once per turn"}
DISCARD = {"move": 1, "from": "hand", "how": "discard"}
DETACH = {"move": 1, "from": "materials", "to": "graveyard"}


@pytest.fixture(scope="module")
def deck():
    """Each play of its one long line needs the play before it."""
    return MadeUpDeck(
        spell("Seek", effect("activated", take("Ox"), cost=[DISCARD], **ONCE)),
        monster("Ox", effect("normal summoned", bring("Elk"), **ONCE)),
        monster("Elk"),
        monster(
            "Gem",
            made_of((2, "level=4")),
            effect("main phase", bring("Bell"), cost=[DETACH], **ONCE),
            kind="Xyz",
            rank=4,
        ),
        monster("Bell", kind="Tuner", level=3),
        monster(
            "Web",
            made_of((1, "is:xyz"), (1, "is:tuner")),
            effect("link summoned", take("Prize"), **ONCE),
            kind="Link",
            link=2,
        ),
        spell("Prize"),
        spell("Stranger"),
    )


@pytest.fixture(scope="module")
def line(deck):
    found = deck.reach("Seek").lines[deck.cards["Prize"]]
    assert len(found.plays) == 11
    return found._replace(end=Position((), (), (), ()))


def is_refused(deck, line):
    try:
        replay(deck.rules, line, reaches=deck.cards["Prize"])
    except RefusedError:
        return True
    return False


def dropped(items):
    return [[*items[:index], *items[index + 1 :]] for index in range(len(items))]


def repeated(items):
    return [[*items[: index + 1], *items[index:]] for index in range(len(items))]


def reordered(items):
    return [
        [*items[:index], items[index + 1], items[index], *items[index + 2 :]]
        for index in range(len(items) - 1)
    ]


def with_each_replaced(items, spoil):
    for index, item in enumerate(items):
        for other in spoil(item):
            if other != item:
                yield [*items[:index], other, *items[index + 1 :]]


def with_changes_spoiled(line, spoil):
    def spoil_play(play):
        return [play._replace(changes=changes) for changes in spoil(play.changes)]

    return [line._replace(plays=plays) for plays in with_each_replaced(line.plays, spoil_play)]


def assert_all_refused(deck, lines):
    assert len(lines) >= 10
    assert [line for line in lines if not is_refused(deck, line)] == []


def test_the_good_line_passes(deck, line):
    assert not is_refused(deck, line)


@pytest.mark.parametrize("spoil", [dropped, repeated, reordered])
def test_the_plays_are_spoiled(deck, line, spoil):
    assert_all_refused(deck, [line._replace(plays=plays) for plays in spoil(line.plays)])


@pytest.mark.parametrize("spoil", [dropped, repeated])
def test_the_changes_of_a_play_are_spoiled(deck, line, spoil):
    assert_all_refused(deck, with_changes_spoiled(line, spoil))


def test_a_play_is_made_with_another_card(deck, line):
    def spoil(play):
        return [play._replace(card=card) for card in deck.cards.values()]

    lines = [line._replace(plays=plays) for plays in with_each_replaced(line.plays, spoil)]
    assert_all_refused(deck, lines)


@pytest.mark.parametrize("key", ["card", "origin", "destination"])
def test_a_change_says_something_else(deck, line, key):
    areas = ["hand", "deck", "graveyard", "banished", "monster zone", "spell zone"]
    values = [*deck.cards.values(), BLANK] if key == "card" else areas

    def spoil(change):
        return [change._replace(**{key: value}) for value in values]

    lines = with_changes_spoiled(line, lambda changes: with_each_replaced(changes, spoil))
    assert_all_refused(deck, lines)


def test_a_search_takes_a_card_that_is_there_but_does_not_match(deck, line):
    stranger = deck.cards["Stranger"]
    *plays, last = line.plays
    plays.append(last._replace(changes=[last.changes[0]._replace(card=stranger)]))
    spoiled = line._replace(plays=plays, deck_needs={**line.deck_needs, stranger: 1})
    with pytest.raises(RefusedError, match="play 11: Stranger is not `name="):
        replay(deck.rules, spoiled)


def test_the_line_asks_for_too_little_or_too_much(deck, line):
    for card in line.deck_needs:
        assert is_refused(deck, line._replace(deck_needs={**line.deck_needs, card: 0}))
        assert is_refused(deck, line._replace(deck_needs={**line.deck_needs, card: 2}))
    assert is_refused(deck, line._replace(blanks_needed=0))
    assert is_refused(deck, line._replace(blanks_needed=5))
    assert is_refused(deck, line._replace(hand=[deck.cards["Stranger"]]))


def test_the_line_claims_what_it_does_not_get(deck, line):
    with pytest.raises(RefusedError, match="Stranger never comes"):
        replay(deck.rules, line, reaches=deck.cards["Stranger"])
    with pytest.raises(RefusedError, match="the goal is not met"):
        replay(deck.rules, line, goal=deck.goal("field", "Gem"))
    with pytest.raises(RefusedError, match="does not end with that field"):
        replay(deck.rules, line._replace(end=line.end._replace(field=[deck.cards["Gem"]])))


def test_a_part_of_the_language_that_is_not_checked_stops_the_replay():
    @dataclass(frozen=True)
    class NewStep(Step):
        gamble: int = 0

    NewStep.__name__ = "Step"
    plain = Effect(when=("activated",), do=(NewStep(draw=1),))
    require_known(plain)
    with pytest.raises(NotImplementedError, match="gamble"):
        require_known(replace(plain, do=(NewStep(gamble=1),)))
    with pytest.raises(NotImplementedError, match="lucky"):
        require_known(replace(plain, keywords=("lucky",)))
