"""The graph of what finds what has the right arrows, and can be read."""

import re
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from deckcli.reports.combos.finds import finds_in
from deckcli.reports.combos.layout import BOX_HEIGHT, BOX_WIDTH, lay_out
from tests.simulate.yugioh.lines.made_up import (
    MadeUpDeck,
    bring,
    effect,
    made_of,
    monster,
    spell,
    take,
)

NODES = st.integers(0, 19)
ARROWS = st.lists(st.tuples(NODES, NODES).filter(lambda ends: ends[0] != ends[1]), unique=True)


def test_an_arrow_runs_from_the_card_whose_effect_finds():
    deck = MadeUpDeck(
        spell("Search", effect("activated", take("Caller"))),
        monster("Caller", effect("normal summoned", bring("Guest"))),
        monster("Guest"),
        monster("Stack", made_of((2, "")), kind="Xyz", rank=4),
    )
    finds = finds_in(list(deck.reach("Search").lines.values()), deck.cards.values())
    assert {(find.finder.name, find.found.name, find.kind) for find in finds} == {
        ("Search", "Caller", "hand"),
        ("Caller", "Guest", "field"),
        ("Caller", "Stack", "material"),
        ("Guest", "Stack", "material"),
    }


def test_a_chain_runs_to_the_right_and_a_long_one_still_fits_a_screen():
    layout = lay_out([(number, number + 1) for number in range(30)])
    assert layout.boxes[0].x < layout.boxes[1].x < layout.boxes[2].x
    assert layout.width < 1500


@given(ARROWS)
def test_boxes_do_not_overlap_and_each_arrow_joins_its_own(arrows):
    layout = lay_out(arrows)
    for box in layout.boxes.values():
        assert 0 <= box.x <= layout.width - BOX_WIDTH
        assert 0 <= box.y <= layout.height - BOX_HEIGHT
    for one, other in combinations(layout.boxes.values(), 2):
        assert abs(one.x - other.x) >= BOX_WIDTH or abs(one.y - other.y) >= BOX_HEIGHT
    for ends, path in zip(arrows, layout.paths, strict=True):
        numbers = [int(number) for number in re.findall(r"-?\d+", path)]
        for node, (x, y) in zip(ends, (numbers[:2], numbers[-2:]), strict=True):
            box = layout.boxes[node]
            assert x in (box.x, box.x + BOX_WIDTH)
            assert box.y < y < box.y + BOX_HEIGHT
