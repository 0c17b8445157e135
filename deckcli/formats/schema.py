"""The layouts of format files and dated ban lists.

`formats schema` publishes the docstrings of these classes and of their fields.
"""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, model_validator

from deckcli.base.validation import CardCount, Identifier, TomlTable, VersionedFile
from deckcli.formats.game_schema import DealingTable
from deckcli.formats.rule_kinds import RULE_KINDS


def _id_as_text(name: object) -> object:
    """A card's id may be written without quotes. A bool is an int too, but is no id."""
    if type(name) is int:
        return str(name)
    return name


CardName = Annotated[str, BeforeValidator(_id_as_text, json_schema_input_type=str | int)]
"""A name, an id or a set number."""
Points = Annotated[StrictInt, Field(ge=0, le=10**9)]


class SharedTable(TomlTable):
    max: CardCount
    cards: list[CardName]


class EntriesTable(TomlTable):
    banned: list[CardName] = []
    limits: dict[str, CardCount] = {}
    """Copies allowed of a card. This also lifts an inherited ban."""
    points: dict[str, Points] = {}
    """Points per copy."""
    shared: dict[str, SharedTable] = {}
    """Named groups of cards that together may fill only `max` places."""


class ListTable(EntriesTable):
    only: list[CardName] | None = None
    """The whole pool, card by card."""
    exclude: list[CardName] = []
    """Cards that are not in the pool."""
    already_released: list[CardName] = []
    """Cards that count as released, whatever their date."""
    allow_unknown_ids: StrictBool = False
    """Whether an id that the catalogue lacks applies by number, instead of being an error."""


class ZoneSizes(TomlTable):
    min: CardCount = 0
    max: CardCount | None = None
    sizes: list[CardCount] = []
    """The only sizes allowed."""
    admits: str = ""
    """A query for the cards that may be here."""


class RuleTable(TomlTable):
    kind: Literal[*RULE_KINDS] | None = None  # type: ignore[valid-type]
    """Needed unless the rule is inherited."""
    where: str = ""
    """A query for the cards that the rule looks at."""
    field: str = ""
    """For `distinct`: the field whose different values are counted. For `needs`: see `among`."""
    per: str = ""
    """For `count`: count apart for each value of this field."""
    needs: str = ""
    """For `needs`: a query for the partners that the cards cannot be played without."""
    among: str = ""
    """For `needs`: the partner's field that must hold one of the values of the card's `field`."""
    each: str = ""
    """For `needs`: a query for the cards that need a partner for each of those values."""
    unless: str = ""
    """For `needs`: a query for the cards that make the advice needless."""
    min: Points = 0
    max: Points | None = None
    sizes: list[CardCount] = []
    """The only totals allowed."""
    zones: list[str] = []
    """The zones that the rule looks at; by default all."""
    severity: Literal["error", "note"] = "error"
    """A note is advice, and changes no verdict."""
    what: str = ""
    """What is counted, in the plural, for messages."""
    why: str = ""
    """The reason, for messages."""


class PrintingsTable(TomlTable):
    sets: list[str]
    """How the set numbers of playable printings begin."""
    why: str = ""


class SimulatorIdsTable(TomlTable):
    versions: list[str] = []
    """Names from the game's `id_versions`. The first that a card has replaces its usual ids."""
    skip: list[StrictInt] = []
    """Ids that are never written."""


class CoreFormatFile(VersionedFile):
    """`services.file_layouts` adds the set-up keys of the play models."""

    name: str = ""
    description: str = ""
    game: Identifier | None = None
    """Needed unless the format extends another, or lies in its game's folder."""
    extends: str = ""
    """A format's id, or a path relative to this file."""
    drop: list[str] = []
    """Inherited keys to remove, such as "rules.tip"."""
    copies: CardCount | None = None
    """Copies allowed of a card, over all zones."""
    pool: str = ""
    """A query for the cards of the format. It narrows the parent's."""
    pool_description: str = ""
    """The pool in words, for messages."""
    zones: dict[str, ZoneSizes] = {}
    lists: Identifier | None = None
    """The series of dated lists that applies."""
    list_date: date | None = None
    """Always use the list in force on this day."""
    released_by: date | None = None
    """Only cards out by this day."""
    release_dates: StrictBool = True
    """Whether a deck's date leaves out the cards not yet released."""
    forbidden_copies: CardCount = 0
    """Copies allowed of what the dated list forbids."""
    craft_points: Points = 0
    """The points of its `rarity` that one copy of a card takes to craft."""
    shared_exempt: str = ""
    """A query for cards that count toward no shared limit."""
    shared_unconfirmed: str = ""
    """A query for cards that count toward shared limits only by an unconfirmed rule."""
    printings: PrintingsTable | None = None
    simulator_ids: SimulatorIdsTable | None = None
    """Which of a card's ids a .ydk, a ydke URL or a whitelist is written with."""
    restrictions: ListTable = Field(ListTable(), alias="list")
    """Laid over the dated list in force."""
    rules: dict[str, RuleTable] = {}
    setup: DealingTable = DealingTable()


class ListFile(VersionedFile, EntriesTable):
    """A dated list."""

    effective: date
    until: date
    """The last day that the list is known to hold."""
    ended: StrictBool = False
    """Whether another list is known to follow."""
    source: str

    @model_validator(mode="after")
    def _check_date_order(self) -> Self:
        if self.until < self.effective:
            raise ValueError("`until` is before `effective`")
        return self
