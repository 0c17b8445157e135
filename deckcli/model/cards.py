"""A card, whichever game it is from."""

from collections.abc import Mapping, Sequence

from deckcli.model.shared_values import shared_value

Value = str | int


@shared_value
class Card:
    """One card, whatever its artwork.

    A catalogue hands out one object for each card, so cards compare by identity.
    """

    key: str
    """Unique in its game: the name, and a variant where names are shared, as in `Grit (Skill)`."""
    name: str
    fields: Mapping[str, Value | list[Value]]
    ids: Sequence[int] = ()
    counts_as: str = ""
    """The key of the card whose copies this one shares, if not its own."""
    known: bool = True
    """False for a card that could not be identified, which has only the name that was written."""

    def values(self, field: str) -> Sequence[Value]:
        """A field's values: none, one or several."""
        value = self.fields.get(field)
        if value is None:
            return ()
        if isinstance(value, list):
            return value
        return (value,)

    def number(self, field: str, default: int = 0) -> int:
        value = self.fields.get(field)
        return value if isinstance(value, int) else default

    def value_text(self, field: str) -> str:
        """A field's values as people read them: `Fire/Nature`."""
        return "/".join(str(value) for value in self.values(field))
