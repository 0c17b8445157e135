"""The formats and cardsets that come with deckcli."""

import tomllib

from deckcli.services.workspace import Workspace
from tests.support import ROOT


def card_keys_in(format_on_date):
    keys = [
        *format_on_date.limits,
        *format_on_date.points,
        *format_on_date.excluded,
        *format_on_date.format.setup.hand_changes,
    ]
    for shared_limit in format_on_date.shared_limits.values():
        keys.extend(shared_limit.cards)
    return keys


def test_every_name_in_a_bundled_format_is_a_starter_card():
    workspace = Workspace()
    for game in workspace.games:
        catalogue = workspace.catalogues[game.id]
        for format in workspace.formats.of_game(game):
            keys = card_keys_in(workspace.format_on_date(format))
            unknown = [key for key in keys if key.startswith("?") or not catalogue.get(key)]
            assert unknown == []


def test_the_cardsets_hold_no_card_text():
    for path in ROOT.glob("cardsets/*/*.toml"):
        cards = tomllib.loads(path.read_text(encoding="utf-8"))["cards"]
        assert not any("text" in card for card in cards)
