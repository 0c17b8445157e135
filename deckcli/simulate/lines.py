"""Lines of play, as a play model's search gives them to the odds and to reports."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from deckcli.base.words import join_words
from deckcli.effects.language import Effect, Step
from deckcli.model import Card

BLANK = Card(key="?blank", name="any card", fields={}, known=False)
"""Stands for the rest of the hand, and for each card that is drawn. It matches only `of = ""`."""

Area = Literal[
    "hand", "deck", "extra deck", "graveyard", "banished", "monster zone", "spell zone", "materials"
]
"""Where a card is. `spell zone` takes in the Field and Pendulum Zones."""

EXTRA_MONSTER_ZONE = 5
"""Its `zone` number. It lies above Main Monster Zone 1, of 0 to 4 from the left."""

NOTE_ON_GOING_SECOND = (
    "the opponent's field and GY are taken as empty, so a card that needs them is not played"
)

_MOST_SKIPPED_CARDS_NAMED = 8


class Change(NamedTuple):
    """One thing that a play does."""

    kind: Literal["move", "token", "choose", "reveal", "grant", "draw", "look", "mill", "other"]
    """`other` is a lock, a payment, an aside, an extra summon or a delay: see its `step`."""
    step: Step | None
    """None if the rules do it, as with materials of a Link Summon or a Spell that has resolved."""
    card: Card | None = None
    origin: Area | None = None
    destination: Area | None = None
    """Where it really went. None if it did not move, or is a token that left the field."""
    how: str = ""
    """`destroy`, `tribute`, `discard`, `detach`, `material`, `set`, `equip`, `face-down`, `place`,
    `field zone`, `pendulum zone`, `activate`, a kind of Summon such as `link summon` or `special
    summon`, `rule`, or nothing."""
    from_zone: int | None = None
    """The Monster Zone that it was in, or whose monster it was attached or equipped to."""
    to_zone: int | None = None
    """The same for where it is now."""


class Play(NamedTuple):
    """One thing that the player does."""

    kind: Literal["summon", "set", "activate", "resolve", "end phase"]
    """Each `activate` pays its cost and adds a link to the Chain. The links then `resolve`, last
    first. A `summon` starts no Chain: a Normal, Synchro, Xyz or Link Summon, or a `procedure`.
    Steps that waited for the End Phase `resolve` with no `activate`."""
    card: Card | None
    area: Area | None
    """Where the card is. None for a Skill."""
    effect: Effect | None
    changes: Sequence[Change]
    zone: int | None = None
    """The card's Monster Zone."""


class Position(NamedTuple):
    """What a goal can ask about. Each card is one of the deck's, a token or `BLANK`."""

    hand: Sequence[Card]
    field: Sequence[Card]
    graveyard: Sequence[Card]
    cast: Sequence[Card]
    """The cards of `Goal.cards` that have been Summoned or activated this turn."""


class Line(NamedTuple):
    hand: Sequence[Card]
    """The cards that it starts from. The rest of the hand are blanks."""
    plays: Sequence[Play]
    deck_needs: Mapping[Card, int]
    """The copies that must be in the Main Deck when the line begins."""
    blanks_needed: int
    """How many other cards of the opening hand it uses up."""
    end: Position = Position(hand=(), field=(), graveyard=(), cast=())


class Reach(NamedTuple):
    """What a hand leads to."""

    hand: Sequence[Card]
    lines: Mapping[Card, Line]
    """Each other card that can be put in the hand or on the field, with a line that does so."""
    end_phase_lines: Mapping[Card, Line]
    """The same for the cards that come only in the End Phase, too late to be played."""
    is_starter: bool
    """Whether `lines` has a Main Deck card that comes from the Deck."""
    is_complete: bool
    """False if the search stopped at its budget."""

    @property
    def all_lines(self) -> dict[Card, Line]:
        return {**self.lines, **self.end_phase_lines}

    def line_to(self, card: Card) -> Line | None:
        return self.lines.get(card) or self.end_phase_lines.get(card)


class Goal(NamedTuple):
    is_met: Callable[[Position], bool]
    cards: frozenset[Card]
    """The cards that it asks for. The search steers toward them, and asks `is_met` again only
    when the places of these cards, or of the `unwanted` ones, differ."""
    unwanted: frozenset[Card] = frozenset()
    """Any other cards that `is_met` counts."""
    on_field: frozenset[Card] = frozenset()
    """This and the next two are those of `cards` that it asks for in that place."""
    in_graveyard: frozenset[Card] = frozenset()
    cast: frozenset[Card] = frozenset()

    @property
    def in_play(self) -> frozenset[Card]:
        return self.on_field | self.in_graveyard | self.cast


class Attempt(NamedTuple):
    """The search from one hand for a goal."""

    line: Line | None
    is_complete: bool
    """With no line: whether every way was tried."""
    positions: int
    """How much of the budget it used."""


class GoalLines(NamedTuple):
    lines: Sequence[Line]
    """Smallest hands first. A hand holds a smaller one only if it needs other cards in the Deck."""
    is_complete: bool
    """Whether every hand of up to `largest_hand` cards was searched to the end."""
    largest_hand: int
    """If it is the whole hand and the search `is_complete`, no other hand reaches the goal."""


class SkippedCard(NamedTuple):
    card: Card
    copies: int
    reason: str
    """In a few words, such as `part of its text is not understood`."""


class FindsLines(Protocol):
    """The search for the lines of one deck. `yugioh.lines.finder` describes each method."""

    def starters(self) -> list[Reach]: ...

    def undecided_starters(self) -> list[Card]: ...

    def is_starter(self, card: Card) -> bool: ...

    def reach_of_each_card(self) -> list[Reach]: ...

    def reach(self, hand: Sequence[Card]) -> Reach: ...

    def smallest_hands(self, goal: Goal) -> GoalLines: ...

    def attempt(self, hand: Sequence[Card], goal: Goal, positions: int = ...) -> Attempt: ...

    def shortened(self, line: Line, aim: Card | Goal) -> Line: ...

    def skipped(self, goal: Goal | None = None) -> list[SkippedCard]: ...


def note_on_skipped(skipped: Sequence[SkippedCard]) -> str:
    names = [each.card.name for each in skipped]
    some_names = join_words(names, most=_MOST_SKIPPED_CARDS_NAMED)
    return f"not played in full, so the deck may do more: {some_names}"
