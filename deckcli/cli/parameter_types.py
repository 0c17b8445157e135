"""The kinds of value that options take."""

import re
from collections.abc import Collection
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from deckcli.base.words import did_you_mean

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_SPAN = r"(?P<least>[0-9]{1,4})(?:(?P<to>-|\.\.|\+)(?P<most>[0-9]{1,4})?)?"


class ReportRequest(NamedTuple):
    """A kind of report, and the file to write it to instead of stdout."""

    kind: str
    file: Path | None


class ReportType(click.ParamType[ReportRequest]):
    name = "KIND[=FILE]"

    def __init__(self, kinds: Collection[str]) -> None:
        self._kinds = kinds

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> ReportRequest:
        kind, _, file = str(value).partition("=")
        if kind not in self._kinds:
            hint = did_you_mean(kind, self._kinds) or f"; the kinds are {', '.join(self._kinds)}"
            self.fail(f'there is no report "{kind}"{hint}', param, ctx)
        return ReportRequest(kind, Path(file) if file else None)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        return [CompletionItem(kind) for kind in self._kinds if kind.startswith(incomplete)]


class DateType(click.ParamType[date]):
    name = "YYYY-MM-DD"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            return date.fromisoformat(str(value))
        except ValueError:
            self.fail(f'"{value}" is not a date such as 2026-05-18', param, ctx)


class RangeType(click.ParamType[tuple[int, int | None]]):
    """`40`, `40-60` or `40-`, as the least and the most. None is no upper end."""

    name = "N[-M]"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int | None]:
        match = re.fullmatch(_SPAN, str(value).strip())
        if not match:
            self.fail(f'"{value}" is not a number or a range, such as 40 or 40-60', param, ctx)
        least = int(match["least"])
        if not match["to"]:
            return least, least
        if not match["most"]:
            return least, None
        most = int(match["most"])
        if most < least:
            self.fail(f'"{value}" runs backwards', param, ctx)
        return least, most


class PairType(click.ParamType[tuple[str, Any]]):
    """`NAME=VALUE`."""

    def __init__(self, name_label: str, value_type: click.ParamType[Any]) -> None:
        value_label = "N" if value_type is click.INT else value_type.name
        self.name = f"{name_label}={value_label}"
        self._value_type = value_type

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, Any]:
        name, equals, value_text = str(value).rpartition("=")
        if not equals or not name.strip():
            self.fail(f'"{value}" should be {self.name}', param, ctx)
        return name.strip(), self._value_type.convert(value_text.strip(), param, ctx)
