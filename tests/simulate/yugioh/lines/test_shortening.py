"""A line is padded by finding it for a larger goal, and then shortened for a smaller one."""

from deckcli.simulate.yugioh.lines.finder import LineFinder
from tests.simulate.yugioh.lines.made_up import MadeUpDeck, bring, effect, monster, spell, take
from tests.simulate.yugioh.replay.turn import replay

DISCARD = {"move": 1, "from": "hand", "how": "discard"}
GIFTS = (spell("Gift"), spell("Prize"))


def padded_line(deck, *hand):
    """It takes Gift, and then Prize."""
    cards = [deck.cards[name] for name in hand]
    return deck.finder.attempt(cards, deck.goal("hand", "Gift", "Prize"), positions=5000).line


def shortened_to_prize(deck, line):
    shorter = deck.finder.shortened(line, deck.cards["Prize"])
    replay(deck.rules, shorter, reaches=deck.cards["Prize"])
    return shorter


def needs(line):
    return {card.name for card in line.deck_needs}, line.blanks_needed


def detour_deck():
    once = {"limit": "once per turn"}
    detour = effect("normal summoned", bring("Elk"), cost=[DISCARD])
    return MadeUpDeck(
        monster("Ox", detour, effect("main phase", take("Prize"), **once)),
        monster("Elk", effect("special summoned", take("Gift"))),
        *GIFTS,
    )


def test_a_detour_goes_with_all_that_it_needs():
    deck = detour_deck()
    line = padded_line(deck, "Ox")
    shorter = shortened_to_prize(deck, line)
    assert (len(line.plays), needs(line)) == (7, ({"Elk", "Gift", "Prize"}, 1))
    assert (len(shorter.plays), needs(shorter)) == (3, ({"Prize"}, 0))


def test_a_line_whose_plays_are_all_needed_stays():
    deck = detour_deck()
    line = padded_line(deck, "Ox")
    assert deck.finder.shortened(line, deck.goal("hand", "Gift", "Prize")) is line


def test_a_line_stays_once_the_budget_is_spent():
    deck = detour_deck()
    line = padded_line(deck, "Ox")
    finder = LineFinder(deck.pile, deck, hand_size=5, effort=0)
    assert finder.shortened(line, deck.cards["Prize"]) is line


def test_a_needless_link_of_a_chain_goes():
    triggers = [effect("normal summoned", take(name)) for name in ("Gift", "Prize")]
    deck = MadeUpDeck(monster("Ox", *triggers), *GIFTS)
    shorter = shortened_to_prize(deck, padded_line(deck, "Ox"))
    assert [play.kind for play in shorter.plays] == ["summon", "activate", "resolve"]


def test_a_needless_optional_step_goes():
    call = spell("Call", effect("activated", bring("Ox"), take("Gift", optional=True)))
    deck = MadeUpDeck(call, monster("Ox", effect("special summoned", take("Prize"))), *GIFTS)
    assert needs(shortened_to_prize(deck, padded_line(deck, "Call"))) == ({"Ox", "Prize"}, 0)


def test_a_mandatory_trigger_stays():
    forced = effect("normal summoned", take("Gift"), mandatory=True)
    deck = MadeUpDeck(monster("Ox", forced, effect("main phase", take("Prize"))), *GIFTS)
    assert len(shortened_to_prize(deck, padded_line(deck, "Ox")).plays) == 5


def test_no_more_cards_are_picked_than_are_needed():
    spells = {"move": 1, "up_to": 2, "of": "is:spell", "from": "deck", "to": "hand"}
    call = spell("Call", effect("activated", spells, bring("Ox")))
    deck = MadeUpDeck(call, monster("Ox"), *GIFTS)
    shorter = deck.finder.shortened(padded_line(deck, "Call"), deck.cards["Ox"])
    replay(deck.rules, shorter, reaches=deck.cards["Ox"])
    assert len(shorter.deck_needs) == 2


def test_another_choice_saves_plays():
    """Each play of the long line is needed, but its first search could take Key at once."""
    any_spell = {"move": 1, "of": "is:spell -name=Prize", "from": "deck", "to": "hand"}
    deck = MadeUpDeck(
        spell("Seek", effect("activated", any_spell)),
        spell("Relay", effect("activated", take("Key"), take("Gift"))),
        spell("Key", effect("activated", take("Prize"))),
        *GIFTS,
    )
    line = padded_line(deck, "Seek")
    assert (len(line.plays), len(shortened_to_prize(deck, line).plays)) == (6, 4)
