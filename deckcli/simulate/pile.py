"""A Main Deck as the simulator sees it, with the way that its format deals it."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import fold, join_words, pluralize
from deckcli.decklists import submissions
from deckcli.formats.deck_reader import NoGameError
from deckcli.legality import DeckChecker
from deckcli.model import Card, Deck, Format, Setup, Submission

SAMPLE_TURNS = 3
_FORMAT_FOR_A_SKETCH = "ygo-tcg"


class CardCopies(NamedTuple):
    """The copies of a card that have the same tags."""

    card: Card
    copies: int
    tags: tuple[str, ...] = ()


class Hand(NamedTuple):
    shields: Sequence[Card]
    opening: Sequence[Card]
    draws: Sequence[Sequence[Card]]
    """What each turn draws, from turn 1."""


class DrawPile(NamedTuple):
    deck: Deck
    stacks: Sequence[CardCopies]
    setup: Setup
    notes: Sequence[str]

    @property
    def size(self) -> int:
        return sum(stack.copies for stack in self.stacks)

    def cards(self) -> list[Card]:
        return [stack.card for stack in self.stacks for _ in range(stack.copies)]

    def draws(self, turns: int, second: bool, plays: int | None = None) -> Iterator[int]:
        """How many cards each turn draws. Where the hand is refilled, `plays` cards leave it a turn; by default all."""
        setup, hand = self.setup, self.setup.hand
        for turn in range(turns):
            drawn = (
                max(setup.draw, setup.refill - hand)
                if turn or second or setup.first_player_draws
                else 0
            )
            hand = 0 if plays is None else max(0, hand + drawn - plays)
            yield drawn

    def seen(self, turn: int = 1, second: bool = False, plays: int | None = None) -> int:
        return self.setup.hand + sum(self.draws(turn, second, plays))

    def holds(self, seen: int) -> bool:
        return seen + self.setup.shields <= self.size

    def turns_to_show(self, second: bool = False, plays: int | None = None) -> int:
        """How far a sample hand is dealt: a few turns, or as many as the deck lasts."""
        return max(
            (
                turn
                for turn in range(SAMPLE_TURNS + 1)
                if self.holds(self.seen(turn, second, plays))
            ),
            default=0,
        )

    def require(self, seen: int) -> None:
        if not self.holds(seen):
            shields = f" after {self.setup.shields} shields" if self.setup.shields else ""
            raise DeckcliError(
                f"{self.deck.source}: cannot draw {pluralize(seen, 'card')}{shields} from a deck of {self.size}"
            )

    def deal(self, shuffler: random.Random, draws: Sequence[int]) -> Hand:
        self.require(self.setup.hand + sum(draws))
        top = iter(shuffler.sample(self.cards(), self.size))
        shields, opening, *later = (
            [next(top) for _ in range(n)] for n in (self.setup.shields, self.setup.hand, *draws)
        )
        return Hand(shields, opening, later)


def open_pile(
    checker: DeckChecker, submission: Submission, format: Format | None
) -> tuple[DrawPile, Format]:
    """A list of made-up names, such as `9 Starter`, belongs to no game, and is dealt in the commonest way."""
    notes = []
    try:
        opened = checker.reader.open(submission, format)
    except NoGameError as error:
        again = submissions.of_text(
            submission.source, error.decklist.text
        )  # stdin can be read only once
        opened = checker.reader.read(again, checker.formats.by_id(_FORMAT_FOR_A_SKETCH))
        notes.append(
            f"the cards show no game, so they are dealt as in {_FORMAT_FOR_A_SKETCH}; -f names another format"
        )
    except UnreadableError as error:
        raise error.at(submission.source) from None
    pile = pile_of(opened.deck, opened.format.setup)
    return pile._replace(notes=[*notes, *pile.notes]), opened.format


def pile_of(deck: Deck, setup: Setup) -> DrawPile:
    copies: dict[tuple[Card, tuple[str, ...]], int] = {}
    notes = deck.line_notes()
    changes = {fold(name): change for name, change in setup.hand_changes.items()}
    for entry in deck.entries:
        if entry.zone == deck.game.main_zone:
            copies[entry.card, entry.tags] = copies.get((entry.card, entry.tags), 0) + entry.count
        elif not deck.game.zone(entry.zone).is_reserve:
            key = (
                entry.card.key
                if entry.card.known
                else f"{entry.written} {deck.game.zone(entry.zone).heading}"
            )
            if change := changes.get(fold(key)):
                setup = setup._replace(hand=max(0, setup.hand + change))
                notes.append(
                    f"{entry.card.name} makes the opening hand {pluralize(setup.hand, 'card')}"
                )
            elif changes and not entry.card.known and deck.game.zone(entry.zone).holds_one_card:
                notes.append(
                    f"{entry.written} is unknown, and is taken not to change the opening hand"
                )
    if unknown := list({card.name: None for card, _ in copies if not card.known}):
        zone = deck.game.zone(deck.game.main_zone).name
        notes.append(
            f"{pluralize(len(unknown), 'unknown card')} taken to be in the {zone}: {join_words(unknown, most=4)}"
        )
    return DrawPile(
        deck,
        [CardCopies(card, count, tags) for (card, tags), count in copies.items()],
        setup,
        notes,
    )
