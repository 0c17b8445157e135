"""Which of a deck's cards a tag, a role, a name or a query stands for."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, fold, join_words, quoted
from deckcli.cards import query
from deckcli.cards.catalogue import Catalogue
from deckcli.formats.short_names import fitting_among
from deckcli.model import Card
from deckcli.simulate.odds.bounds import Doubt
from deckcli.simulate.odds.conditions import CardSelector
from deckcli.simulate.pile import CardCopies

StackIndexes = frozenset[int]
"""Some of a pile's cards, as indexes into its `stacks`."""

GroupDefinitions = Mapping[str, str | Sequence[str]]
"""Groups by name. Each is a query, or the names of cards."""

_HINTS_BY_WORD = {
    "win": "; for the chance of winning, write won",
    "mana": "; for seven cards in the mana zone, write mana({cost>=0})>=7",
}
_MOST_CARDS_NAMED = 40
_MOST_UNSURE_CARDS_NAMED = 6


class RoleCards(NamedTuple):
    """The cards of a pile that deckcli gives a role, such as `starter`."""

    cards: frozenset[Card]
    unsure: Sequence[Card] = ()
    """Cards that are not played in full, and could add to `cards`. Most copies first."""
    relies_on: Mapping[Card, int] = {}
    """For starters: the copies that must stay in the deck for them to find."""
    starts_every_hand: Card | None = None
    """For starters: a card outside the deck, such as a Skill, that needs no starter."""


RoleLookup = Callable[[str], RoleCards | None]
"""It gives None for a role that cannot be told in the deck's format."""

_Lookup = Callable[[str], StackIndexes | None]


class CardGroups:
    def __init__(
        self,
        stacks: Sequence[CardCopies],
        catalogue: Catalogue,
        definitions: GroupDefinitions,
        roles: RoleLookup | None = None,
        unsided_stacks: Sequence[CardCopies] = (),
    ) -> None:
        """After a side plan, a name means what it did in `unsided_stacks`, if only 0 cards."""
        self._unsided_stacks = unsided_stacks
        self._look_up_role = roles
        self._untold_roles: set[str] = set()
        self.roles_used: dict[str, RoleCards] = {}
        """Those of deckcli's own roles that the look-ups so far rest on."""
        self._widest: dict[tuple[str, ...], CardGroups] = {}
        self._stacks = stacks
        self._pile_name = ""
        self._catalogue = catalogue
        self._stacks_by_tag = _stacks_by_folded_tag(stacks)
        self._definitions = {fold(name): definition for name, definition in definitions.items()}
        self.names = _group_names(stacks, definitions)
        """The tags and the defined groups."""
        self.notes: list[str] = []
        """What the player should be told about the look-ups so far."""

    def with_stacks(self, stacks: Sequence[CardCopies]) -> "CardGroups":
        """The same groups among more cards, such as those of the Extra Deck. Notes are shared."""
        groups = CardGroups(
            stacks, self._catalogue, self._definitions, self._look_up_role, self._unsided_stacks
        )
        groups._pile_name = "deck"
        groups.notes = self.notes
        groups.roles_used = self.roles_used
        return groups

    def select_own(self, selector: CardSelector) -> StackIndexes | None:
        """As `select`, but with none of deckcli's roles."""
        if selector.kind == "word":
            return self._first_found(selector, self._own_lookups())
        return self.select(selector)

    def add_note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def select(self, selector: CardSelector) -> StackIndexes | None:
        """The stacks that a selector stands for, or None if the deck has no such tag or card."""
        if selector.kind == "query":
            return self._matching(selector.text)

        # A bare word is likelier to be a tag, and a quoted one to be a card.
        if selector.kind == "word":
            return self._first_found(selector, [*self._own_lookups(), self._role])
        return self._first_found(selector, [self._copies_of, self.named_group])

    def doubt_on(self, selector: CardSelector) -> Doubt:
        """Whether it would stand for more cards, or fewer, if the unsure ones had their roles."""
        unsure_roles = [role for role, found in self.roles_used.items() if found.unsure]
        if not unsure_roles:
            return Doubt()
        stacks = self.select(selector) or frozenset()
        doubt = Doubt()
        for count in range(1, len(unsure_roles) + 1):
            for roles in combinations(unsure_roles, count):
                other_stacks = self._with_widest(roles).select(selector) or frozenset()
                change = Doubt(bool(other_stacks - stacks), bool(stacks - other_stacks))
                doubt = doubt.joined_with(change)
        return doubt

    def _with_widest(self, roles: tuple[str, ...]) -> "CardGroups":
        """The same groups, with these roles given to every card that may have them."""
        if roles not in self._widest:
            groups = CardGroups(
                self._stacks,
                self._catalogue,
                self._definitions,
                self._look_up_role,
                self._unsided_stacks,
            )
            own_cards = frozenset(stack.card for stack in self._stacks)
            for role in roles:
                found = self.roles_used[role]
                cards = found.cards.union(found.unsure)
                # Any card may have the role by way of a Skill or an Extra Deck monster.
                groups.roles_used[role] = RoleCards(cards if cards <= own_cards else own_cards)
            self._widest[roles] = groups
        widest = self._widest[roles]
        widest.roles_used = self.roles_used | widest.roles_used
        return widest

    def _own_lookups(self) -> list[_Lookup]:
        return [self.named_group, self._copies_of, self._group_of_game]

    def _first_found(
        self, selector: CardSelector, lookups: Sequence[_Lookup]
    ) -> StackIndexes | None:
        for lookup in lookups:
            stacks = lookup(selector.text)
            if stacks is not None:
                return stacks
        return None

    def cards_by_short_name(self, text: str, among: Sequence[Card] | None = None) -> list[Card]:
        """The cards that a nickname or a part of a name fits. None fits a whole name or a role."""
        is_role = fold(text) in map(fold, self._searchable_roles())
        if is_role or self._catalogue.find(text).keys:
            return []
        if among is None:
            among = [stack.card for stack in self._stacks]
        return fitting_among(text, dict.fromkeys(among), self._catalogue)

    def stacks_of(self, card: Card) -> StackIndexes:
        return self._where(lambda stack: stack.card is card)

    def explain_missing(self, selector: CardSelector) -> str:
        """Why `select` gave None."""
        game = self._catalogue.game
        main_deck = self._pile_name or game.zone(game.main_zone).name
        if selector.kind == "name" and self._catalogue.find(selector.text).keys:
            return f"{quoted(selector.text)} is not in the {main_deck}"
        return f"the {main_deck} has no tag or card {quoted(selector.text)}{self._hint(selector)}"

    def named_group(self, name: str) -> StackIndexes | None:
        """The stacks with a tag, joined with the defined group of that name. None if neither is."""
        folded_name = fold(name)
        stacks = frozenset(self._stacks_by_tag.get(folded_name, ()))
        definition = self._definitions.get(folded_name)
        if definition is None and stacks and not self.is_defined(name):
            # A tag on a card that may be swapped in adds to a role, and does not replace it.
            return stacks | (self._role(name) or frozenset())
        if definition is None:
            return stacks if self.is_defined(name) else None
        if isinstance(definition, str):
            if not definition.strip():
                raise DeckcliError(f"the group {quoted(name)} is empty, and would match every card")
            return stacks | self._matching(definition)
        for card_name in definition:
            stacks |= self.listed_card(card_name, where=f"the group {quoted(name)}")
        return stacks

    def is_defined(self, name: str) -> bool:
        """Whether the player has a group of this name, or has tagged a card of the deck so."""
        stacks = self._unsided_stacks or self._stacks
        has_tagged_copies = any(
            each.copies and fold(name) in map(fold, each.tags) for each in stacks
        )
        return has_tagged_copies or fold(name) in self._definitions

    def role_names(self) -> list[str]:
        """The roles that deckcli can give."""
        return query.role_names(self._catalogue.game) if self._can_have_roles() else []

    def _searchable_roles(self) -> list[str]:
        return query.searchable_roles(self._catalogue.game) if self._can_have_roles() else []

    def _can_have_roles(self) -> bool:
        """A sketch of made-up names has none."""
        return bool(self._look_up_role) and any(stack.card.known for stack in self._stacks)

    def copies_in(self, stacks: StackIndexes) -> dict[Card, int]:
        """The cards of some stacks, most copies first."""
        copies: dict[Card, int] = {}
        for index in sorted(stacks):
            stack = self._stacks[index]
            copies[stack.card] = copies.get(stack.card, 0) + stack.copies
        return dict(sorted(copies.items(), key=lambda item: -item[1]))

    def needed_by_starters(self, *, one_copy_goes: bool) -> StackIndexes:
        """The stacks that must stay if deckcli's starters are to keep something to find."""
        starters = self.roles_used.get(query.STARTER)
        if starters is None:
            return frozenset()

        def is_needed(stack: CardCopies) -> bool:
            needed_copies = starters.relies_on.get(stack.card, 0)
            if one_copy_goes:
                return 0 < stack.copies <= needed_copies
            return needed_copies > 0 and stack.card not in starters.cards

        stacks = self._where(is_needed)
        if stacks:
            names = join_words([card.name for card in self.copies_in(stacks)])
            self.add_note(f"these stay in the deck, as starters find them: {names}")
        return stacks

    def copies_that_starters_find(self) -> dict[int, int]:
        """By stack. A starter may find another, so not every copy of a starter can go."""
        starters = self.roles_used.get(query.STARTER, RoleCards(frozenset()))
        return {
            index: starters.relies_on[stack.card]
            for index, stack in enumerate(self._stacks)
            if stack.card in starters.relies_on
        }

    def listed_card(self, card_name: str, where: str) -> StackIndexes:
        """The stacks of a card that an odds file names.

        The file may name a real card that this version of the deck lacks, but no misspelt one.
        """
        stacks = self._copies_of(card_name)
        if stacks is not None:
            return stacks
        if self._catalogue.find(card_name).keys:
            return frozenset()
        hint = did_you_mean(card_name, self._card_names())
        raise DeckcliError(f"{quoted(card_name)} in {where} is not a known card{hint}")

    def _copies_of(self, card_name: str) -> StackIndexes | None:
        keys = set(self._catalogue.find(card_name).keys)
        keys.add(self._catalogue.unknown_card(card_name).key)
        stacks = self._where(lambda stack: stack.card.key in keys)
        if stacks or any(stack.card.key in keys for stack in self._unsided_stacks):
            return stacks
        return None

    def _group_of_game(self, name: str) -> StackIndexes | None:
        """The stacks in one of the game's own groups, such as `monster`."""
        if name.lower() not in self._catalogue.game.groups:
            return None
        return self._matching(f"is:{name}")

    def _role(self, name: str, prefix: str = "") -> StackIndexes | None:
        role = {fold(role): role for role in self._searchable_roles()}.get(fold(name))
        if not self._look_up_role or role is None:
            return None
        role_cards = self.roles_used.get(role) or self._look_up_role(role)
        if role_cards is None:
            self._untold_roles.add(role)
            return None
        self.roles_used[role] = role_cards
        stacks = self._where(lambda stack: stack.card in role_cards.cards)
        for note in _notes_on_role(prefix + role, role_cards, self.copies_in(stacks)):
            self.add_note(note)
        return stacks

    def _has_role(self, role: str, card_key: str) -> bool:
        if role not in self.roles_used:
            self._role(role, prefix="is:")
        if role in self._untold_roles:
            raise DeckcliError(f"is:{role} rests on effects, which are not played in this format")
        role_cards = self.roles_used.get(role, RoleCards(frozenset()))
        return any(card.key == card_key for card in role_cards.cards)

    def _matching(self, query_text: str) -> StackIndexes:
        if not query_text.strip():
            raise DeckcliError("a query is empty, and would match every card")
        card_query = query.parse(query_text, self._catalogue.game, self._has_role, is_in_deck=True)
        fields = {term.field for term in card_query.terms()}
        self._require_fields(fields)

        # Of an unknown card, only the name is known.
        asks_only_for_names = fields <= {"name"}
        stacks = self._where(
            lambda stack: (
                (stack.card.known or asks_only_for_names) and card_query.matches(stack.card)
            )
        )
        in_braces = "{" + query_text + "}"
        has_unknown_cards = any(not stack.card.known for stack in self._stacks)
        if not stacks:
            self.add_note(f"{in_braces} matches no card of the deck")
        elif has_unknown_cards and not asks_only_for_names:
            advice = self._catalogue.missing_card_advice
            self.add_note(f"unknown cards are assumed not to match {in_braces}; {advice}")
        return stacks

    def _require_fields(self, fields: set[str]) -> None:
        """Refuse to ask about a field that the data of one of the deck's cards leaves out."""
        for stack in self._stacks:
            if not stack.card.known:
                continue
            for field in self._catalogue.omitted_fields(stack.card):
                if field in fields:
                    advice = self._catalogue.missing_field_advice(stack.card)
                    raise DeckcliError(f"the data of {stack.card.name} has no {field}; {advice}")

    def _hint(self, selector: CardSelector) -> str:
        """A clause that ends the message about a selector that stands for nothing."""
        if fold(selector.text) in self._untold_roles:
            return "; effects are not played in this format, so name the cards with --group"
        if fold(selector.text) in _HINTS_BY_WORD:
            return _HINTS_BY_WORD[fold(selector.text)]
        # Of two choices that are spelt alike, the later is suggested.
        if selector.kind == "word":
            choices = self._card_names() + self.names
        else:
            choices = self.names + self._card_names()
        choices.extend(self._catalogue.game.groups)
        choices.extend(self._searchable_roles())
        suggestion = did_you_mean(selector.text, choices)
        if suggestion:
            return suggestion
        if self.names:
            return f"; its tags are {join_words(self.names)}"
        if self.role_names():
            roles = join_words(self.role_names())
            return f"; define one with --group NAME=QUERY, or use the roles {roles}"
        return "; define one with --group NAME=QUERY"

    def _card_names(self) -> list[str]:
        return [stack.card.name for stack in self._stacks]

    def _where(self, test: Callable[[CardCopies], bool]) -> StackIndexes:
        return frozenset(index for index, stack in enumerate(self._stacks) if test(stack))


def _notes_on_role(role: str, role_cards: RoleCards, copies: Mapping[Card, int]) -> list[str]:
    in_deck = [f"{count} {card.name}" for card, count in copies.items() if count]
    may_come_in = [card.name for card, count in copies.items() if not count]
    counted = f"counted as {role}: {join_words(in_deck, most=_MOST_CARDS_NAMED) or 'no card'}"
    if may_come_in:
        counted += f"; if swapped in, {join_words(may_come_in, most=_MOST_CARDS_NAMED)}"

    notes = [counted]
    if role_cards.starts_every_hand:
        name = role_cards.starts_every_hand.name
        notes.append(f"{name} starts every hand, so a starter is a card that finds something more")
    if role_cards.unsure:
        names = [card.name for card in role_cards.unsure]
        some_names = join_words(names, most=_MOST_UNSURE_CARDS_NAMED)
        notes.append(f"{role} may leave cards out, as these are not played in full: {some_names}")
    return notes


def _stacks_by_folded_tag(stacks: Sequence[CardCopies]) -> dict[str, list[int]]:
    stacks_by_tag: dict[str, list[int]] = {}
    for index, stack in enumerate(stacks):
        for tag in stack.tags:
            stacks_by_tag.setdefault(fold(tag), []).append(index)
    return stacks_by_tag


def _group_names(stacks: Sequence[CardCopies], definitions: GroupDefinitions) -> list[str]:
    """Each tag and defined group once, in the last spelling that it is given."""
    spellings = {}
    for stack in stacks:
        for tag in stack.tags:
            spellings[fold(tag)] = tag
    for name in definitions:
        spellings[fold(name)] = name
    return list(spellings.values())
