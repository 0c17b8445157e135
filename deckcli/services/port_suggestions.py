"""Legal cards for the slots that porting leaves open."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from deckcli.builder.draft import Draft
from deckcli.builder.porting.caps import Stack, largest_allowed, stacks_of
from deckcli.builder.porting.costs import ENGINE
from deckcli.builder.porting.cutting import Cut, has_room_for
from deckcli.cards.query import STARTER, role_names
from deckcli.effects.roles import listed_roles
from deckcli.formats.played_cards import played_keys
from deckcli.legality.rules.bounds import find_breach
from deckcli.model import Card, Deck
from deckcli.services.port_roles import STAPLE_ROLES, PortRoles
from deckcli.services.search import search_in_format
from deckcli.services.workspace import Workspace

_MOST_SUGGESTIONS = 4
_KINDS_OF_CARD = ("fusion", "synchro", "xyz", "link", "ritual", "skill")
"""Groups that say more of a card than its game's `display.kinds` do."""


class OpenSlots(NamedTuple):
    zone: str
    open: int
    """What brings the zone back to its old size, or as near as the format allows."""
    needed: int
    """What makes its size legal."""


class Suggestion(NamedTuple):
    zone: str
    role: str
    replaces: Sequence[Card]
    cards: Sequence[Card]
    """Each is legal as one more card of the ported deck."""


class _Search(NamedTuple):
    role: str
    cards: Sequence[Card]
    fits: Callable[[Card], bool]


def open_slots(before: Deck, ported: Draft) -> list[OpenSlots]:
    slots = []
    for zone in ported.format.zones.values():
        size = sum(ported.deck.cards(zone.id).values())
        wanted = sum(before.cards(zone.id).values())
        most = largest_allowed(zone)
        if most is not None:
            wanted = min(wanted, most)
        breach = find_breach(zone, size, size)
        needed = max(0, breach.change) if breach else 0
        if needed or wanted > size:
            slots.append(OpenSlots(zone.id, open=max(needed, wanted - size), needed=needed))
    return slots


class SlotFiller:
    def __init__(self, workspace: Workspace, ported: Draft, roles: PortRoles) -> None:
        self._workspace = workspace
        self._ported = ported
        self._roles = roles
        self._game = ported.deck.game
        self._stacks = stacks_of(ported.deck)

    def for_cuts(self, cuts: Sequence[Cut], slots: Sequence[OpenSlots]) -> list[Suggestion]:
        """Cuts that get the same answer are put together."""
        open_zones = {each.zone for each in slots}
        replaced: dict[tuple[str, str, tuple[Card, ...]], list[Card]] = {}
        for cut in cuts:
            if cut.zone not in open_zones or not cut.card.known:
                continue
            for search in self._searches(cut):
                cards = tuple(islice(self._found(search, cut), _MOST_SUGGESTIONS))
                if cards:
                    replaced.setdefault((cut.zone, search.role, cards), []).append(cut.card)
                    break
        return [Suggestion(zone, role, old, new) for (zone, role, new), old in replaced.items()]

    def _found(self, search: _Search, cut: Cut) -> Iterator[Card]:
        zone_for = self._ported.card_pool.zone_for
        for card in filter(search.fits, search.cards):
            if zone_for(card) != zone_for(cut.card):
                continue
            if has_room_for(Stack(cut.zone, card), self._stacks, self._ported.format_on_date):
                yield card

    def _searches(self, cut: Cut) -> Iterator[_Search]:
        """From the closest likeness to the loosest."""
        catalogue = self._ported.card_pool.catalogue
        namesakes = [catalogue.card(key) for key in catalogue.find_name(cut.card.name).keys]
        yield _Search("same name", namesakes, lambda card: card is not cut.card)
        for role in self._roles.by_card[cut.card]:
            yield self._search_for_role(role, cut.card)

        groups = [*_KINDS_OF_CARD, *self._game.display.highlights, *self._game.display.kinds]
        if self._game.display.theme == "archetype":  # its highlights are no roles
            groups = [*_KINDS_OF_CARD, *self._game.display.kinds]
        is_in_group = self._ported.card_pool.matches
        for group in groups:
            query = f"is:{group}"
            if group in self._game.groups and is_in_group[query][cut.card]:
                cards = [card for card in self._well_known if is_in_group[query][card]]
                yield _Search(group, cards, self._suits_deck)

    def _search_for_role(self, role: str, old_card: Card) -> _Search:
        roles = self._roles
        if role == STARTER:
            starters = [card for card, its_roles in roles.by_card.items() if role in its_roles]
            return _Search(role, starters, lambda card: card is not old_card)
        if role == ENGINE:
            series = roles.engine.series_of(old_card)
            cards = self._legal if series else []
            return _Search(role, cards, lambda card: roles.engine.is_in(card, series))
        if role in STAPLE_ROLES and role in role_names(self._game):
            listed = listed_roles(self._game)
            return _Search(role, self._legal, lambda card: listed.get(card.key) == role)
        cards = [card for card in self._well_known if self._suits_deck(card)]
        return _Search(role, cards, lambda card: roles.has(role, card))

    def _suits_deck(self, card: Card) -> bool:
        """It asks for no card by name that the deck lacks, and needs no other civilization."""
        theme = self._game.display.theme
        if theme == "archetype":
            return not self._roles.engine.asks_for_other_cards(card)
        in_deck = {value for each in self._roles.by_card for value in each.values(theme)}
        return in_deck.issuperset(card.values(theme))

    @cached_property
    def _legal(self) -> Sequence[Card]:
        """The commonly played come first."""
        return search_in_format(self._workspace, self._ported.format, [], legal_only=True).cards

    @cached_property
    def _well_known(self) -> list[Card]:
        """The deck's own cards, the commonly played and the restricted: any other is a guess."""
        format_on_date = self._ported.format_on_date
        keys = {*format_on_date.limits, *format_on_date.points}
        keys.update(played_keys(self._ported.card_pool))
        own = [card for card in self._legal if card in self._roles.by_card]
        others = [card for card in self._legal if card.key in keys]
        return list(dict.fromkeys([*own, *others]))
