"""The decks that share their cards under `shared_copies`: a player's, or a team's."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckcli.base.words import fold, pluralize, quoted
from deckcli.events.event import Event
from deckcli.legality.copy_ranges import ranges_by_card
from deckcli.model import Card, Deck, Player, Verdict


class OwnedDeck(NamedTuple):
    source: str
    owner: Player
    deck: Deck
    least: Counter[Card]
    most: Counter[Card]
    is_in_doubt: bool
    """Whether its player has sent too many decklists, so that this may not be one that counts."""


class DeckGroup(NamedTuple):
    decks: Sequence[OwnedDeck]
    owners: str
    """Such as `the player` or `team "Red"`."""

    def in_words(self) -> str:
        return f"the {pluralize(len(self.decks), 'deck')} of {self.owners}"

    def least(self) -> Counter[Card]:
        return sum((each.least for each in self.decks if not each.is_in_doubt), Counter())

    def most(self) -> Counter[Card]:
        return sum((each.most for each in self.decks), Counter())


def owned_decks(verdicts: Sequence[Verdict]) -> list[OwnedDeck]:
    decks = []
    for verdict in verdicts:
        if verdict.deck and verdict.owner:
            ranges = ranges_by_card(verdict.deck)
            decks.append(
                OwnedDeck(
                    source=verdict.source,
                    owner=verdict.owner,
                    deck=verdict.deck,
                    least=ranges.least,
                    most=ranges.most,
                    is_in_doubt=any(each.rule == "duplicate-player" for each in verdict.findings),
                )
            )
    return decks


def group_decks(event: Event, decks: Sequence[OwnedDeck]) -> list[DeckGroup]:
    """A player with no team is a group alone. Without `shared_copies`, so is each deck."""
    decks_by_group: dict[tuple[str, str], list[OwnedDeck]] = {}
    for deck in decks:
        group = ("deck", deck.source)
        if event.shared_copies == "team" and deck.owner.team:
            group = ("team", fold(deck.owner.team) or deck.owner.team)
        elif event.shared_copies:
            group = ("player", deck.owner.key)
        decks_by_group.setdefault(group, []).append(deck)

    groups = []
    for (kind, _), members in decks_by_group.items():
        owners = f"team {quoted(members[0].owner.team)}" if kind == "team" else "the player"
        groups.append(DeckGroup(members, owners))
    return groups
