"""The cards that an unknown name may stand for, to offer to a judge. None is ever assumed."""

from collections import Counter
from collections.abc import Iterable

from deckcli.cards.catalogue.nicknames import is_short_for, name_words
from deckcli.cards.catalogue.suggestions import CLOSE
from deckcli.decklists.layout.mentions import find_mention
from deckcli.formats import CardPool
from deckcli.formats.short_names import nicknamed_names
from deckcli.legality.rules.unknown_card import suggestions
from deckcli.model import Deck, Entry

_MOST_CARDS = 6


class LikelyCards:
    def __init__(self, decks: Iterable[Deck], card_pool: CardPool) -> None:
        self._card_pool = card_pool
        deck_counts: Counter[str] = Counter()
        for deck in decks:
            deck_counts.update(card.name for card in deck.all_cards() if card.known)
        self._played_names = [name for name, _ in deck_counts.most_common()]

    def names_for(self, entry: Entry) -> list[str]:
        """Its nickname's card, what it misspells, and what it is short for: in this field first."""
        near = self._card_pool.catalogue.suggester.near(entry.written)
        names = nicknamed_names(entry.written, self._card_pool)
        names.extend(self._in_pool(each.key for each in near if each.score >= CLOSE))
        names.extend(self._names_within(entry.written))
        names.extend(name for name in self._played_names if is_short_for(entry.written, name))
        names.extend(self._names_starting_with(name_words(entry.written)))
        names.extend(suggestions(entry, self._card_pool))
        names.extend(self._in_pool(each.key for each in near))
        return list(dict.fromkeys(names))[:_MOST_CARDS]

    def _names_within(self, text: str) -> list[str]:
        """`Grit` for `My skill is Grit`."""
        catalogue = self._card_pool.catalogue
        mention = find_mention(text, catalogue)
        if not mention:
            return []
        return self._in_pool(catalogue.find_name(mention.card.name).keys)

    def _names_starting_with(self, words: list[str]) -> list[str]:
        keys = []
        for name, key in self._card_pool.catalogue.names_like(f"{''.join(words)}*"):
            if name_words(name)[: len(words)] == words:
                keys.append(key)
        return self._in_pool(keys)

    def _in_pool(self, keys: Iterable[str]) -> list[str]:
        cards = [self._card_pool.catalogue.card(key) for key in keys]
        return [card.name for card in cards if self._card_pool.contains(card)]
