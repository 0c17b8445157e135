"""What a format inherits, changes and drops."""

import pytest

from deckcli.services.workspace import Workspace
from tests.decks import lines
from tests.formats.support import write
from tests.support import rules


@pytest.mark.parametrize(
    ("changes", "cards", "expected"),
    [
        ('[list]\nlimits = { "Pot of Greed" = 3 }', "3 Pot of Greed\n", []),
        ('[list]\nbanned = ["Raigeki", 26202165]', "1 Sangan\n", ["banned"]),
        ('drop = ["lists"]', "3 Pot of Greed\n", []),
        ('[list]\nlimits = { "Sangan" = 9 }', "9 Sangan\n", []),
        ('[list]\nexclude = ["Sangan"]', "1 Sangan\n", ["not-in-pool"]),
        ('pool = "-name=Sangan"', "1 Sangan\n", ["not-in-pool"]),
        ("zones.side = { sizes = [0, 15] }", "Side\n1 Sangan\nMain\n", ["zone-size"]),
        (
            '[list]\npoints = { Sangan = 4 }\n[rules]\nb = { kind = "points", max = 10 }',
            "3 Sangan\n",
            ["point-cap"],
        ),
        ('rules.tip = { kind = "count", where = "is:link", min = 9, severity = "note" }', "", []),
        (
            'rules.r = { kind = "count", where = "name=Sangan", min = 2 }',
            "1 Sangan\n1 Qqqq\n",
            ["unknown-card"],
        ),
        (
            '[list]\nbanned = ["Not At Hand"]',
            "1 Sangan\n1 not at hand\n",
            ["banned", "unknown-card"],
        ),
    ],
)
def test_a_derived_format(check, changes, cards, expected):
    write("f.toml", f'extends = "ygo-tcg"\n{changes}')
    assert rules(check(cards + lines(40), "f.toml")) == expected


def test_layers_apply_in_order_and_never_exceed_a_childs_copies():
    parent = """
        extends = "dm-open"
        list.banned = ["Corile"]
        list.limits = { "Terror Pit" = 3, "Holy Awe" = 1 }
    """
    child = """
        extends = "a/parent.toml"
        copies = 2
        list.banned = ["Holy Awe"]
        list.limits = { Corile = 1 }
    """
    write("a/parent.toml", parent)
    write("child.toml", child)
    workspace = Workspace()
    limits = workspace.format_on_date(workspace.formats.find("child.toml")).limits
    copies = {card: limit.copies for card, limit in limits.items()}
    assert copies == {"Corile": 1, "Terror Pit": 2, "Holy Awe": 0}


def test_a_shared_limit_of_the_dated_ban_list_can_be_dropped(check):
    write("f.toml", 'extends = "ygo-speed"\ndrop = ["list.shared.limited-3"]')
    deck = "Skill: Grit\n2 Book of Moon\n2 Cosmic Cyclone\n" + lines(20, "ygo-speed")
    assert rules(check(deck, "f.toml")) == []


def test_a_format_that_drops_half_of_its_printings_still_loads(run):
    write("f.toml", 'extends = "ygo-speed"\ndrop = ["printings.sets"]')
    assert run("formats", "show", "f.toml").exit_code == 0
