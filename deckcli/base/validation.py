"""The slow half of `documents`: parses TOML, runs pydantic, and puts its errors in plain words."""

import pkgutil
import re
import tomllib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, ValidationError

from deckcli.base import limits, places
from deckcli.base.documents import Document, KeyPath
from deckcli.base.errors import DeckcliError, file_and_line
from deckcli.base.words import did_you_mean

FILE_VERSION = 1
_INLINE_TABLE = r'\{\s*(?:["}]|[\w.-]+\s*=)'
"""Not the `{T}` of a card's text."""
_MOST_PROBLEMS = 20
_MOST_PROBLEMS_WORDED = 60
"""Some come out in the same words."""

CardCount = Annotated[StrictInt, Field(ge=0, le=limits.COUNT)]
Identifier = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$")]


def _refuse_newer(version: int) -> int:
    if version > FILE_VERSION:
        raise ValueError(
            f"this file is version {version}, from a newer deckcli; upgrade deckcli to read it"
        )
    return version


class TomlTable(BaseModel):
    """A TOML table in which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class VersionedFile(TomlTable):
    version: Annotated[StrictInt, Field(ge=1), AfterValidator(_refuse_newer)] = FILE_VERSION
    """The version of the file's layout."""


def refuse(faults: Sequence[tuple[KeyPath, str]]) -> None:
    """For a validator: raise any faults, each at its keys below the value that is validated."""
    errors: list[Any] = []
    for keys, problem in faults:
        context = {"error": ValueError(problem)}
        errors.append({"type": "value_error", "loc": tuple(keys), "input": None, "ctx": context})
    if errors:
        raise ValidationError.from_exception_data("faults", errors)


def check_value_count(path: Path, text: str) -> None:
    """Refuse TOML or JSON that would fill the memory once it is parsed."""
    tables = text.count("\n[") + sum(1 for _ in re.finditer(_INLINE_TABLE, text))
    values = text.count("=") + text.count(",") + text.count("[")
    if tables > limits.DATA_FILE_TABLES or values > limits.DATA_FILE_VALUES:
        raise DeckcliError(
            f"{places.short_path(path)}: the file has more than {limits.DATA_FILE_TABLES:,} "
            f"tables or {limits.DATA_FILE_VALUES:,} values; split it"
        )


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    check_value_count(path, text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        cause = "it is nested too deeply"
    except ValueError as error:
        cause = str(error)
    line_match = re.search(r"at line (\d+)", cause)
    line = int(line_match[1]) if line_match else None
    if line:
        cause += _hint_on_pasted_line(text.split("\n")[line - 1])
    raise DeckcliError(f"{file_and_line(places.short_path(path), line)}: not valid TOML: {cause}")


def _hint_on_pasted_line(line: str) -> str:
    """What a chat, a web page or a word processor leaves in a text, and is easy to overlook."""
    if line.lstrip().startswith("```"):
        return "; remove the ``` lines around the text"
    if "\N{NO-BREAK SPACE}" in line:
        return "; the line has a no-break space, so type its spaces again"
    if "\N{LEFT DOUBLE QUOTATION MARK}" in line:
        return '; the line has curly quotes, so type them again as "'
    return ""


def validate(path: Path, text: str, schema: str) -> Document:
    """`schema` names a pydantic model, as `module:Class`."""
    unchecked = Document(path, text, parse_toml(path, text))
    return validate_data(unchecked, pkgutil.resolve_name(schema))


def validate_data(unchecked: Document, model: type[BaseModel]) -> Document:
    try:
        checked = model.model_validate(unchecked.data)
    except ValidationError as error:
        raise DeckcliError("\n".join(_first_problems(unchecked, model, error))) from None
    data = checked.model_dump(mode="json", exclude_unset=True, by_alias=True)
    return unchecked._replace(data=data)


def _first_problems(
    document: Document, model: type[BaseModel], error: ValidationError
) -> list[str]:
    """Finding a problem's line takes a pass over the file, so only those shown are worded."""
    if error.error_count() > limits.DATA_FILE_TABLES:
        return [document.describe([], f"the file has {error.error_count():,} mistakes")]
    problems = islice(_problems(document, model, error), _MOST_PROBLEMS_WORDED)
    return list(dict.fromkeys(problems))[:_MOST_PROBLEMS]


def _problems(document: Document, model: type[BaseModel], error: ValidationError) -> Iterator[str]:
    for details in error.errors():
        key = [part for part in details["loc"] if part != "[key]"]
        if details["type"] == "extra_forbidden":
            problem = "unknown key" + did_you_mean(str(key[-1]), _known_keys(model, set()))
        elif details["type"] == "missing":
            problem = "this key is required"
        elif details["type"] in ("model_type", "dict_type"):
            problem = "should be a table"
        else:
            problem = details["msg"].removeprefix("Value error, ").removeprefix("Input ")
        yield document.describe(key, problem)


def _known_keys(annotation: Any, seen: set[type]) -> Iterator[str]:
    """Every key that the schema knows, at any depth. A table may hold tables of its own kind."""
    is_model = isinstance(annotation, type) and issubclass(annotation, BaseModel)
    if is_model and annotation not in seen:
        seen.add(annotation)
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from _known_keys(field.annotation, seen)
    for argument in get_args(annotation):
        yield from _known_keys(argument, seen)
