"""The layout of the file of groups and questions that lies beside a deck."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, WrapValidator

from deckcli.base.validation import TomlTable, VersionedFile
from deckcli.effects.schema import EffectList, effect_list_adapter
from deckcli.formats.game_schema import EffectTable
from deckcli.formats.schema import CardName
from deckcli.simulate.odds.odds_file import parse_share


class QuestionTable(TomlTable):
    condition: str
    second: StrictBool = False
    turn: Annotated[StrictInt, Field(ge=1, le=999)] = 1
    min: Annotated[float, BeforeValidator(parse_share, json_schema_input_type=str | float)] = 0
    """The least odds that will do, such as "85%"."""


def _as_table(question: Any) -> Any:
    """A question may be written as its condition alone."""
    if isinstance(question, str):
        return {"condition": question}
    return question


def _in_either_form(written: Any, _: object) -> Any:
    """Tried as both, a mistake would get the messages of both."""
    is_shorthand = isinstance(written, dict) and not written.keys() & {"when", "do"}
    if is_shorthand:
        return EffectTable.model_validate(written)
    return effect_list_adapter().validate_python(written)


class OddsFileSchema(VersionedFile):
    groups: dict[str, str | list[CardName]] = {}
    """A query, or cards."""
    questions: dict[str, Annotated[QuestionTable, BeforeValidator(_as_table)]] = {}
    effects: dict[str, Annotated[EffectTable | EffectList, WrapValidator(_in_either_form)]] = {}
    """What cards do, by name: effects, or the shorthand for a draw or dig card."""
