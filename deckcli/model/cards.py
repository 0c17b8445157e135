from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Value = str | int


@dataclass(frozen=True, eq=False, slots=True)
class Card:
    """One card, whatever its artwork. A catalogue hands out one object per card, so cards compare by identity."""

    key: str
    """Unique in its game: the name, with a variant in parentheses where names are shared, as in `Grit (Skill)`."""
    name: str
    fields: Mapping[str, Value | list[Value]]
    ids: Sequence[int] = ()
    counts_as: str = ""
    """The key of the card whose copies this one shares, if not its own."""
    known: bool = True
    """False for the stand-in of a card that could not be identified."""

    def values(self, field: str) -> Sequence[Value]:
        """A field's values: none, one or several."""
        value = self.fields.get(field)
        return () if value is None else value if isinstance(value, list) else (value,)

    def number(self, field: str, default: int = 0) -> int:
        value = self.fields.get(field)
        return value if isinstance(value, int) else default

    def shown(self, field: str) -> str:
        return "/".join(map(str, self.values(field)))
