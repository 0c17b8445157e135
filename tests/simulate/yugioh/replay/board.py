"""The state of a replay: a list of physical cards, and what has happened this turn."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from deckcli.model import Card
from deckcli.simulate.lines import BLANK

FIELD = ("monster zone", "spell zone")
EXTRA_DECK_TYPES = {"Fusion", "Synchro", "Xyz", "Link"}
STAYS_ON_FIELD = {"Continuous", "Field", "Monster"}


class RefusedError(Exception):
    """The line breaks a rule."""


def require(holds, rule):
    if not holds:
        raise RefusedError(rule)


@dataclass(eq=False)
class Piece:
    """One physical card. Its `area` is None for a Skill, or a token that is not on the field."""

    card: Card
    area: str | None
    zone: int | None = None
    role: str = ""
    """In the Spell & Trap Zone: `field zone` or `pendulum zone`."""
    host: "Piece | None" = None
    """The monster that it is attached or equipped to."""
    states: set = field(default_factory=set)
    grants: list = field(default_factory=list)
    uses: Counter = field(default_factory=Counter)
    was_properly_summoned: bool = False
    arrived: int = 0
    """The board's clock when it last moved."""

    def __str__(self):
        return self.card.name

    @property
    def printed_types(self):
        return set(self.card.values("type"))

    @property
    def is_face_down(self):
        return "face-down" in self.states


class Sight(NamedTuple):
    """A piece as it was at some moment."""

    piece: Piece
    card: Card
    places: frozenset
    keywords: frozenset


class Occurrence(NamedTuple):
    happenings: set
    before: Sight
    after: Sight
    causes: set
    agent: Sight | None
    """The card whose effect or cost did it, or that the material was used for."""
    materials: list
    time: int


@dataclass
class Use:
    """One use of an effect, or a Summon by the rules."""

    piece: Piece
    effect: object = None
    cause: str = ""
    labels: dict = field(default_factory=dict)
    """Each label's cards, as they were when they were picked."""
    lost: set = field(default_factory=set)
    """The cards of labels that something else has moved since."""
    paid_at: int = 0
    is_card_activation: bool = False

    def pieces(self, label):
        return [sight.piece for sight in self.labels.get(label, [])]


class Board:
    def __init__(self, rules, line, guesses):
        self.rules = rules
        self.guess = guesses.guess
        self.opening_blanks = [Piece(BLANK, "hand") for _ in range(rules.blanks_beside(line.hand))]
        self.pieces = [Piece(card, "hand") for card in line.hand] + self.opening_blanks
        self.pieces += [Piece(card, "deck") for card in Counter(line.deck_needs).elements()]
        self.pieces += [Piece(card, "extra deck") for card in rules.cards_in("extra")]
        self.pieces += [Piece(card, None) for card in rules.cards_in("skill")]
        self.deck_size = len(rules.cards_in("main")) - rules.hand_size
        self.life = rules.limits.life
        self.clock = 1
        """Things that happen together have the same time."""
        self.history = []
        self.normal_summons = 0
        self.has_had_extra_summon = False
        self.extra_summons = []
        """A query for each extra Normal Summon that an effect has given."""
        self.uses = Counter()
        self.locks = []
        self.deeds = []
        self.delayed = []
        self.moves_by_rule = Counter()
        self.is_reading_auras = False

    def at(self, *areas):
        return [piece for piece in self.pieces if piece.area in areas]

    def monster_in(self, zone):
        return next((piece for piece in self.at("monster zone") if piece.zone == zone), None)

    def held_by(self, host, area):
        return [piece for piece in self.at(area) if piece.host is host]

    def find(self, card, area, zone, taken=(), use=None):
        """A copy that is where the line says. Where copies differ, each is tried in turn."""
        copies = [
            piece
            for piece in self.at(area)
            if piece.card is card and zone_of(piece) == zone and piece not in taken
        ]
        require(copies, f"{card.name} is not in the {area}")
        labelled = [piece for label in use.labels for piece in use.pieces(label)] if use else []
        unlike = {}
        for piece in sorted(copies, key=lambda piece: -piece.arrived):
            is_special = piece in labelled or (piece.arrived and card is not BLANK)
            unlike.setdefault(piece if is_special else None, piece)
        return self.guess(list(unlike.values()))


def zone_of(piece):
    return piece.host.zone if piece.host else piece.zone
