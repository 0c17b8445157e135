"""What this folder offers to `db sync` and `db import`, and the order of its sources."""

from deckcli.cards.sources.corrections import Corrections
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.game_sources import CardDatabase, FetchedCards, GameSources
from deckcli.cards.sources.yugioh import (
    ban_lists,
    card_info,
    custom_cards,
    joining,
    new_cards,
    passcodes,
    release_dates,
)

_STEPS = (
    release_dates.add_release_dates,
    passcodes.add_passcodes,
    ban_lists.add_ban_lists,
    # These come last, so that they can take no id and change no ban list. The ban lists also date
    # a mirror, and with it the prices.
    new_cards.add_new_cards,
    card_info.add_ids_and_prices,
)
"""Each fetches its own sources, and adds what they say to YAML Yugi's cards."""


def _fetch_cards(downloads: DownloadStore, corrections: Corrections) -> FetchedCards | None:
    joined = joining.fetch_base_cards(downloads, corrections)
    if joined is None:
        return None
    for step in _STEPS:
        step(joined, downloads)
    return joining.finish(joined, downloads)


SOURCES = GameSources(
    game_id="ygo",
    fetch_cards=_fetch_cards,
    dates_mirrors=True,
    card_database=CardDatabase(
        suffix=".cdb", contents="Yu-Gi-Oh! cards", read=custom_cards.read_custom_cards
    ),
)
