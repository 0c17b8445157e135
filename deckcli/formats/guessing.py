"""The likeliest game and format of a decklist that names none."""

from collections.abc import Sequence
from functools import partial

from deckcli.base.memo import Memo
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.identification import find_cards
from deckcli.formats.card_pool import CardPool
from deckcli.formats.registry import FormatRegistry
from deckcli.model import CardLine, Deck, Decklist, Entry, Format, Game

_LINES_LOOKED_UP = 100
_LINES_SPELL_CHECKED = 5


class FormatGuesser:
    """Remembers what it works out for each card line, since a large event repeats most of them."""

    def __init__(self, formats: FormatRegistry) -> None:
        self._formats = formats
        self._candidate_games = Memo(self._find_candidate_games)
        self._is_card_of_game = Memo(self._look_up_card_line)
        self._may_be_card_of_game = Memo(self._look_again_at_card_line)
        self._hints_by_game = Memo(self._new_hints)

    def guess_game(self, decklist: Decklist) -> Game | None:
        """The game that knows most of the decklist's cards."""
        games = self._candidate_games[decklist.ids_only]
        if len(games) == 1:
            return games[0]
        card_lines = decklist.card_lines[:_LINES_LOOKED_UP]
        game = self._game_with_most_cards(games, card_lines)
        if game:
            return game
        return self._game_of_unknown_cards(games, decklist, card_lines)

    def better_format(self, deck: Deck) -> Format | None:
        """A format that one of the cards points to, for a deck read in its game's default."""
        hints = self._hints_by_game[deck.game.id]
        # The 8,000-deck benchmarks need this loop to run in C.
        format_id = next(filter(None, map(hints.__getitem__, deck.entries)), None)
        return self._formats.by_id(format_id) if format_id else None

    def _find_candidate_games(self, ids_only: bool) -> list[Game]:
        """A decklist of ids can only be for a game that numbers its cards."""
        return [game for game in self._formats.games if game.id_name or not ids_only]

    def _game_with_most_cards(
        self, games: Sequence[Game], card_lines: Sequence[CardLine]
    ) -> Game | None:
        for game in games:
            count = sum(self._is_card_of_game[game.id, card_line] for card_line in card_lines)
            if count > len(card_lines) / 2:
                return game  # which spares opening the other games' catalogues

        best_game = None
        best_count = 0
        for game in games:
            count = sum(self._may_be_card_of_game[game.id, card_line] for card_line in card_lines)
            if count > best_count:
                best_game = game
                best_count = count
        return best_game

    def _game_of_unknown_cards(
        self, games: Sequence[Game], decklist: Decklist, card_lines: Sequence[CardLine]
    ) -> Game | None:
        """With no card known, go by the headings, by ids, and last by near spellings."""
        has_ids = decklist.ids_only or any(_name(line).isdecimal() for line in card_lines)
        fitting_games = []
        for game in games:
            has_the_zones = decklist.headings.keys() <= game.zones.keys()
            if has_the_zones and (game.id_name or not has_ids):
                fitting_games.append(game)
        if len(fitting_games) == 1 or (has_ids and fitting_games):
            return fitting_games[0]
        for game in fitting_games:
            if self._are_mostly_misspelt_cards(card_lines[:_LINES_SPELL_CHECKED], game):
                return game
        return None

    def _look_up_card_line(self, key: tuple[str, CardLine]) -> bool:
        game_id, card_line = key
        catalogues = self._formats.catalogues
        return any(find_cards(catalogues[game_id], reading).keys for reading in card_line.readings)

    def _look_again_at_card_line(self, key: tuple[str, CardLine]) -> bool:
        from deckcli.decklists.second_look import look_again

        if self._is_card_of_game[key]:
            return True
        game_id, card_line = key
        catalogue = self._formats.catalogues[game_id]
        return bool(look_again(card_line, catalogue, HeadingReader()).matches)

    def _are_mostly_misspelt_cards(self, card_lines: Sequence[CardLine], game: Game) -> bool:
        suggester = self._formats.catalogues[game.id].suggester
        close_count = sum(suggester.is_close(_name(card_line)) for card_line in card_lines)
        return close_count > len(card_lines) / 2

    def _new_hints(self, game_id: str) -> Memo[Entry, str]:
        default_format = self._formats.default(self._formats.games.get(game_id))
        return Memo(partial(self._hinted_format_id, self._formats.card_pool(default_format)))

    def _hinted_format_id(self, default_pool: CardPool, entry: Entry) -> str:
        """The format under the game's `likely` that an entry's card or zone points to, if any."""
        for format_id, query in default_pool.game.format_hints.items():
            if entry.card.known and default_pool.matches[query][entry.card]:
                return format_id
            is_unusual_zone = entry.zone not in default_pool.zones
            if is_unusual_zone and entry.zone in self._formats.by_id(format_id).zones:
                return format_id
        return ""


def _name(card_line: CardLine) -> str:
    """The card's name in the last of the ways that the line can be read."""
    return card_line.readings[-1].name
