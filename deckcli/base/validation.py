"""The slow half of `documents`: parse TOML, run pydantic, and put its errors in plain words."""

import pkgutil
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, ValidationError

from deckcli.base import limits, places
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean

FILE_VERSION = 1
_MOST_PROBLEMS = 20


def _supported(version: int) -> int:
    if version > FILE_VERSION:
        raise ValueError(
            f"this file is version {version}, from a newer deckcli; upgrade deckcli to read it"
        )
    return version


Count = Annotated[StrictInt, Field(ge=0, le=limits.COUNT)]
Identifier = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$")]


class Table(BaseModel):
    """A TOML table in which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class File(Table):
    version: Annotated[StrictInt, Field(ge=1), AfterValidator(_supported)] = FILE_VERSION
    """The version of the file's layout."""


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        line = re.search(r"at line (\d+)", cause)
        raise DeckcliError(
            f"{places.shown(path)}{f':{line[1]}' if line else ''}: not valid TOML: {cause}"
        ) from None


def validate(path: Path, text: str, schema: str) -> Document:
    return validate_data(Document(path, text, parse_toml(path, text)), pkgutil.resolve_name(schema))


def validate_data(raw: Document, model: type[BaseModel]) -> Document:
    try:
        checked = model.model_validate(raw.data)
    except ValidationError as error:
        problems = list(dict.fromkeys(_problems(raw, model, error)))
        raise DeckcliError("\n".join(problems[:_MOST_PROBLEMS])) from None
    return raw._replace(data=checked.model_dump(mode="json", exclude_unset=True, by_alias=True))


def _problems(raw: Document, model: type[BaseModel], error: ValidationError) -> Iterator[str]:
    for problem in error.errors():
        key = [part for part in problem["loc"] if part != "[key]"]
        if problem["type"] == "extra_forbidden":
            yield raw.describe(key, "unknown key" + did_you_mean(str(key[-1]), _keys_of(model)))
        elif problem["type"] == "missing":
            yield raw.describe(key, "this key is required")
        elif problem["type"] in ("model_type", "dict_type"):
            yield raw.describe(key, "should be a table")
        else:
            yield raw.describe(
                key, problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
            )


def _keys_of(annotation: Any) -> Iterator[str]:
    """Every key that the schema knows, at any depth."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from _keys_of(field.annotation)
    for argument in get_args(annotation):
        yield from _keys_of(argument)
