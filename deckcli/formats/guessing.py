"""The likeliest format of a list that names none."""

from collections.abc import Callable, Sequence

from deckcli.base.memo import Memo
from deckcli.decklists.identification import find
from deckcli.formats.registry import FormatRegistry
from deckcli.model import CardLine, Deck, Decklist, Entry, Format, Game

_SAMPLE = 100
_SPELLING_SAMPLE = 5


class FormatGuesser:
    def __init__(self, formats: FormatRegistry) -> None:
        self._formats = formats
        self._games = Memo[bool, list[Game]](
            lambda by_id: [g for g in formats.games if g.id_name or not by_id]
        )
        self._known = Memo[tuple[str, CardLine], bool](self._is_known)
        self._hints = Memo[str, Callable[[Entry], str]](self._hinter)

    def game(self, decklist: Decklist) -> Game | None:
        """The game that knows most of the list's cards."""
        games = self._games[decklist.ids_only]
        if len(games) == 1:
            return games[0]
        sample = decklist.card_lines[:_SAMPLE]
        scores = []
        for game in games:
            scores.append(sum(self._known[game.id, card_line] for card_line in sample))
            if scores[-1] > len(sample) / 2:
                break
        if any(scores):
            return games[scores.index(max(scores))]
        numbered = decklist.ids_only or any(
            card_line.readings[-1].name.isdecimal() for card_line in sample
        )
        fitting = [
            g
            for g in games
            if decklist.headings.keys() <= g.zones.keys() and (g.id_name or not numbered)
        ]
        if len(fitting) == 1 or (numbered and fitting):
            return fitting[0]
        return next(
            (game for game in fitting if self._mostly_misspelt(game, sample[:_SPELLING_SAMPLE])),
            None,
        )

    def better_format(self, deck: Deck) -> Format | None:
        """A format that one of the cards points to, for a deck that was read in its game's default."""
        hint = next(filter(None, map(self._hints[deck.game.id], deck.entries)), None)
        return self._formats.by_id(hint) if hint else None

    def _is_known(self, key: tuple[str, CardLine]) -> bool:
        return any(
            find(self._formats.catalogues[key[0]], reading).keys for reading in key[1].readings
        )

    def _mostly_misspelt(self, game: Game, sample: Sequence[CardLine]) -> bool:
        suggester = self._formats.catalogues[game.id].suggester
        return (
            sum(suggester.is_close(card_line.readings[-1].name) for card_line in sample)
            > len(sample) / 2
        )

    def _hinter(self, game_id: str) -> Callable[[Entry], str]:
        formats, game = self._formats, self._formats.games.get(game_id)
        usual = self._formats.card_pool(formats.default(game))

        def hint(entry: Entry) -> str:
            for format_id, query in game.format_hints.items():
                if entry.card.known and usual.queries[query].matches(entry.card):
                    return format_id
                if entry.zone not in usual.zones and entry.zone in formats.by_id(format_id).zones:
                    return format_id
            return ""

        return Memo(hint).__getitem__
