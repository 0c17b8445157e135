"""What this folder offers to `db sync`."""

from deckcli.cards.sources.duel_masters import shobu
from deckcli.cards.sources.game_sources import GameSources

SOURCES = GameSources(game_id="dm", fetch_cards=shobu.fetch_cards)
