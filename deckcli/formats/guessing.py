"""The likeliest format of a list that names none."""

from collections.abc import Callable, Sequence

from deckcli.base.memo import Memo
from deckcli.decklists.identification import find
from deckcli.model import Deck, Decklist, Entry, Game, Mention, Ruleset
from deckcli.services.workspace import Library

_SAMPLE = 100
_SPELLING_SAMPLE = 5


class Guesser:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._games = Memo[bool, list[Game]](lambda by_id: [g for g in library.games if g.id_name or not by_id])
        self._known = Memo[tuple[str, Mention], bool](self._is_known)
        self._hints = Memo[str, Callable[[Entry], str]](self._hinter)

    def game(self, decklist: Decklist) -> Game | None:
        """The game that knows most of the list's cards."""
        games = self._games[decklist.plain]
        if len(games) == 1:
            return games[0]
        sample = decklist.mentions[:_SAMPLE]
        scores = []
        for game in games:
            scores.append(sum(self._known[game.id, mention] for mention in sample))
            if scores[-1] > len(sample) / 2:
                break
        if any(scores):
            return games[scores.index(max(scores))]
        numbered = decklist.plain or any(mention.readings[-1].name.isdecimal() for mention in sample)
        fitting = [g for g in games if decklist.headings.keys() <= g.zones.keys() and (g.id_name or not numbered)]
        if len(fitting) == 1 or (numbered and fitting):
            return fitting[0]
        return next((game for game in fitting if self._mostly_misspelt(game, sample[:_SPELLING_SAMPLE])), None)

    def better_format(self, deck: Deck) -> Ruleset | None:
        """A format that one of the cards points to, for a deck that was read in its game's default."""
        hint = next(filter(None, map(self._hints[deck.game.id], deck.entries)), None)
        return self._library.formats.by_id(hint) if hint else None

    def _is_known(self, key: tuple[str, Mention]) -> bool:
        return any(find(self._library.catalogues[key[0]], reading).keys for reading in key[1].readings)

    def _mostly_misspelt(self, game: Game, sample: Sequence[Mention]) -> bool:
        suggester = self._library.catalogues[game.id].suggester
        return sum(suggester.is_close(mention.readings[-1].name) for mention in sample) > len(sample) / 2

    def _hinter(self, game_id: str) -> Callable[[Entry], str]:
        formats, game = self._library.formats, self._library.games.get(game_id)
        usual = self._library.layout(formats.default(game))

        def hint(entry: Entry) -> str:
            for format_id, query in game.likely.items():
                if entry.card.known and usual.queries[query].matches(entry.card):
                    return format_id
                if entry.zone not in usual.zones and entry.zone in formats.by_id(format_id).zones:
                    return format_id
            return ""

        return Memo(hint).__getitem__
