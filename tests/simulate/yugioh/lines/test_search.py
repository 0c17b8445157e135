from tests.simulate.yugioh.lines.made_up import (
    MadeUpDeck,
    bring,
    effect,
    made_of,
    monster,
    spell,
    take,
)

FREE = effect("procedure", {"move": "self", "to": "field"})


def hands_of(result):
    return [sorted(card.name for card in line.hand) for line in result.lines]


def test_a_starter_brings_another_main_deck_card():
    deck = MadeUpDeck(
        spell("Seek", effect("activated", take("Ox"))),
        spell("Echo", effect("activated", take("Echo")), copies=3),
        spell("Bury", effect("activated", take("Ox", to="graveyard"))),
        monster("Ox"),
        monster("Knot", made_of((1, "")), kind="Link", link=1),
    )
    assert [reach.hand[0].name for reach in deck.finder.starters()] == ["Seek"]


def test_the_smallest_hands_hold_no_smaller_one():
    deck = MadeUpDeck(
        monster("Caller", effect("normal summoned", bring("Ox"))),
        monster("Imp", FREE, copies=3),
        monster("Ox", copies=3),
        monster("Gem", made_of((2, "level=4")), kind="Xyz", rank=4),
    )
    result = deck.finder.smallest_hands(deck.goal("field", "Gem"))
    assert hands_of(result) == [["Caller"], ["Imp", "Imp"], ["Imp", "Ox"]]
    assert result.is_complete
    assert result.largest_hand == 5


def test_a_hand_that_holds_a_needed_card_is_searched_by_itself():
    either_place = bring("Lord", ["deck", "hand"])
    deck = MadeUpDeck(spell("Call", effect("activated", either_place)), monster("Lord", level=8))
    result = deck.finder.smallest_hands(deck.goal("field", "Lord"))
    assert hands_of(result) == [["Call"], ["Call", "Lord"]]
    assert [len(line.deck_needs) for line in result.lines] == [1, 0]


def test_a_search_that_runs_out_says_so():
    grow = effect("main phase", {"grant": "self", "gains": {"add_level": 1}})
    assert not MadeUpDeck(monster("Weed", grow)).reach("Weed").is_complete


def test_an_endless_loop_of_equal_positions_ends():
    bounce = effect("main phase", {"move": "self", "to": "hand"})
    assert MadeUpDeck(monster("Imp", FREE, bounce)).reach("Imp").is_complete
