"""The whole layouts of game and format files: the core's keys, and those of the play models.

They are put together here because `formats` cannot import `simulate`. This module imports pydantic,
which is slow, so others refer to it only by name, and it loads when a file has to be validated.
"""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt, create_model

from deckcli.base.validation import TomlTable
from deckcli.effects.readers import READERS
from deckcli.formats.game_schema import CoreGameFile, DealingTable
from deckcli.formats.schema import CoreFormatFile
from deckcli.simulate.play_models import SetupKey, play_models

_FIRST_SETUP_KEYS = ("hand", "shields", "draw", "first_player_draws", "refill", "hand_limit")
"""Errors and `formats show` give keys in the layout's order. This keeps that of deckcli 1.0."""


def _setup_fields() -> dict[str, Any]:
    """Every key of `[setup]`, as `create_model` takes it. Each is valid in every game."""
    fields: dict[str, Any] = {}
    for name, field in DealingTable.model_fields.items():
        fields[name] = (field.annotation, field)
    for play_model in play_models().values():
        for key in play_model.setup_keys:
            fields[key.name] = _field_of(key)
    first_fields = {name: fields[name] for name in _FIRST_SETUP_KEYS if name in fields}
    return first_fields | fields


def _field_of(key: SetupKey) -> tuple[Any, Any]:
    annotation: Any = Annotated[StrictInt, Field(ge=key.minimum, le=key.maximum)]
    if key.kind == "numbers":
        annotation = list[annotation]
    default: Any = key.default
    if default is None:
        annotation = annotation | None
    elif key.kind == "numbers":
        default = list(default)
    return annotation, Field(default, description=key.description or None)


SetupTable = create_model("SetupTable", __base__=TomlTable, **_setup_fields())


# mypy cannot check the types below, which are built at run time.
class GameFile(CoreGameFile):
    setup: SetupTable = SetupTable()  # type: ignore[valid-type]
    play: Literal["", *play_models()] = ""  # type: ignore[valid-type]
    """The play model that `goldfish` uses."""
    text_reader: Literal["", *READERS] = ""  # type: ignore[valid-type]
    """The grammar that reads effects from the cards' text."""


class FormatFile(CoreFormatFile):
    """A deckcli format."""

    setup: SetupTable = SetupTable()  # type: ignore[valid-type]
