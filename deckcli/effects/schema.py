"""The layout of effects in a file, as pydantic models that are made from `language`'s classes.

A key that is added there is known here, with its docstring.
"""

import ast
import inspect
from dataclasses import MISSING, fields, is_dataclass
from functools import cache, partial
from itertools import chain, pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, ForwardRef, Literal, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    StrictBool,
    StrictInt,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    create_model,
    model_validator,
)

from deckcli.base import limits
from deckcli.base.validation import TomlTable, refuse
from deckcli.base.words import did_you_mean, join_words, quoted
from deckcli.cards.catalogue.cardsets import CardsetFile
from deckcli.effects import language
from deckcli.effects.checking import faults_of
from deckcli.effects.tables import effects_from_tables, key_of, types_by_field

_CLASSES: dict[str, type] = dict(inspect.getmembers(language, is_dataclass))


class _LanguageTable(TomlTable):
    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, table: Any) -> Any:
        """The hint is one of this table's own keys, as many keys are known only elsewhere."""
        if isinstance(table, dict):
            known = [key_of(name) for name in cls.model_fields]
            unknown = [key for key in table if key not in known]
            refuse([([key], f"unknown key{_hint(key, known, 'keys')}") for key in unknown])
        return table


class _ItemOrList:
    """Tells editors that a list of one item may be written as that item."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        as_list = handler(schema)
        return {"anyOf": [as_list["items"], as_list]}


def _hint(word: str, choices: list[str], noun: str) -> str:
    return did_you_mean(word, choices) or f"; the {noun} here are {join_words(choices)}"


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _list_of(item_type: Any) -> Any:
    return Annotated[list[item_type], BeforeValidator(_as_list), _ItemOrList()]


def _alternatives(annotation: Any) -> list[Any]:
    """TOML has no None: such a key is left out."""
    if get_origin(annotation) in (Union, UnionType):
        return [each for each in get_args(annotation) if each is not NoneType]
    return [annotation]


def _written_type(annotation: Any, key: str) -> Any:
    """The type that a file has for a type of the language."""
    if get_origin(annotation) is tuple:
        return _list_of(_written_type(get_args(annotation)[0], key))
    alternatives = _alternatives(annotation)
    if alternatives[0] in _CLASSES.values():
        return ForwardRef(alternatives[0].__name__)

    least = -limits.EFFECT_NUMBER if key.startswith("add_") else 0
    number = Annotated[StrictInt, Field(ge=least, le=limits.EFFECT_NUMBER)]
    strict_types = {int: number, bool: StrictBool}
    any_of = Union[*(strict_types.get(each, each) for each in alternatives)]  # type: ignore[valid-type]
    return Annotated[any_of, WrapValidator(partial(_in_one_message, alternatives, least))]


def _in_one_message(
    alternatives: list[Any], least: int, value: Any, validate: ValidatorFunctionWrapHandler
) -> Any:
    """pydantic would give a message for each of the alternatives."""
    try:
        return validate(value)
    except ValidationError:
        pass
    words = [word for each in alternatives for word in get_args(each)]
    if isinstance(value, str) and all(get_origin(each) is Literal for each in alternatives):
        raise ValueError(f"{quoted(value)} is not known{_hint(value, words, 'words')}")
    kinds = {
        int: f"a whole number from {least:,} to {limits.EFFECT_NUMBER:,}",
        bool: "true or false",
        str: "text",
    }
    allowed = [kinds[each] for each in alternatives if each in kinds]
    allowed.extend(quoted(word) for word in words)
    raise ValueError(f"should be {join_words(allowed, 'or')}")


def _docstrings_by_field() -> dict[tuple[str, str], str]:
    """By class and field. Python keeps them only in the source."""
    docstrings = {}
    for class_node in ast.parse(inspect.getsource(language)).body:
        if not isinstance(class_node, ast.ClassDef):
            continue
        for node, following in pairwise(class_node.body):
            if isinstance(node, ast.AnnAssign) and isinstance(following, ast.Expr):
                text = ast.literal_eval(following.value)
                docstrings[class_node.name, ast.unparse(node.target)] = " ".join(text.split())
    return docstrings


def _models() -> dict[str, type[BaseModel]]:
    docstrings = _docstrings_by_field()
    models: dict[str, type[BaseModel]] = {}
    for class_name, language_class in _CLASSES.items():
        definitions: dict[str, Any] = {}
        for field in fields(language_class):
            key = key_of(field.name)
            info = Field(alias=key, description=docstrings.get((class_name, field.name)))
            annotation = _written_type(types_by_field(language_class)[field.name], key)
            default = ... if field.default is MISSING else field.default
            definitions[field.name] = (Annotated[annotation, info], default)
        models[class_name] = create_model(class_name, __base__=_LanguageTable, **definitions)
    for model in models.values():
        model.model_rebuild(_types_namespace=models)
    return models


def _check_depth(written: Any) -> Any:
    level = [written]
    for _ in range(limits.NESTING):
        tables = [each.values() for each in level if isinstance(each, dict)]
        lists = [each for each in level if isinstance(each, list)]
        level = list(chain(*tables, *lists))
    if level:
        raise ValueError(f"the effect is nested more than {limits.NESTING} deep")
    return written


def _check_sense(table: BaseModel) -> BaseModel:
    [effect] = effects_from_tables([table.model_dump(exclude_unset=True, by_alias=True)])
    refuse(list(faults_of(effect)))
    return table


_EffectTable: Any = _models()["Effect"]
EffectList: Any = _list_of(
    Annotated[_EffectTable, BeforeValidator(_check_depth), AfterValidator(_check_sense)]
)
"""All the effects of one card."""


@cache
def effect_list_adapter() -> TypeAdapter[Any]:
    return TypeAdapter(EffectList)


class EffectsOfFile(BaseModel):
    """The `effects` of an odds file or a cardset."""

    model_config = ConfigDict(extra="ignore", use_attribute_docstrings=True, defer_build=True)

    effects: dict[str, EffectList] = {}
    """By card name. They replace all that is read from the card's text."""


class CardsetWithEffects(CardsetFile):
    # `cards` cannot import this package, so its own layout leaves the effects open.
    effects: dict[str, EffectList] = {}
    """What cards do, by name. They replace all that is read from the card's text."""
