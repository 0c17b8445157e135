"""The `formats` commands that make files: new, import, export and schema."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TypeVar

import click

from deckcli.base.files import refuse_overwrite
from deckcli.cli import options
from deckcli.cli.output import emit, emit_json, print_remark
from deckcli.cli.parameter_types import PairType, RangeType
from deckcli.reports import formats as formats_report
from deckcli.services.json_schemas import FILE_KINDS, json_schema
from deckcli.services.lflists import choose_lflists, export_format, import_format
from deckcli.services.new_formats import (
    FormatChoices,
    NewFormatFile,
    ZoneSizeRange,
    default_path,
    find_saved_formats,
    new_format,
)
from deckcli.services.workspace import Workspace

T = TypeVar("T")
_MinAndMax = tuple[int, int | None]

_STDOUT = Path("-")

_file_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write, or - for stdout.",
)
_parent_option = click.option(
    "--extends",
    "--parent",
    metavar="ID_OR_PATH",
    shell_complete=options.complete_formats,
    help="The format to start from.",
)


@click.command()
@click.argument("target", metavar="ID_OR_PATH")
@_parent_option
@click.option("-g", "--game", "game_id", help="The game, for a format that extends none.")
@click.option("--name", help="The format's name, for people.")
@click.option("--main", type=RangeType(), help="The Main Deck's size: 40, 40-60 or 40-.")
@click.option("--extra", type=RangeType(), help="The Extra Deck's size.")
@click.option("--side", type=RangeType(), help="The Side Deck's size.")
@click.option(
    "--size",
    multiple=True,
    type=PairType("ZONE", RangeType()),
    help="Any other zone's size.",
)
@click.option("--copies", type=click.IntRange(0), help="Copies allowed of a card.")
@click.option("--pool", metavar="QUERY", help="Narrow the card pool.")
@click.option("--ban", multiple=True, metavar="CARD", help="Ban a card.")
@click.option("--limit", multiple=True, type=PairType("CARD", click.INT), help="Limit a card.")
@click.option(
    "--points", multiple=True, type=PairType("CARD", click.INT), help="Give a card points."
)
@click.option("--point-cap", type=click.IntRange(0), help="The most points that a deck may have.")
@click.option(
    "--max-civilizations",
    "--civilizations",
    type=click.IntRange(1),
    help="The most civilizations that a deck may have.",
)
@_file_option
@options.force_option
@options.report_option()
def new(
    target: str,
    extends: str | None,
    game_id: str | None,
    name: str | None,
    main: _MinAndMax | None,
    extra: _MinAndMax | None,
    side: _MinAndMax | None,
    size: Sequence[tuple[str, _MinAndMax]],
    copies: int | None,
    pool: str | None,
    ban: Sequence[str],
    limit: Sequence[tuple[str, int]],
    points: Sequence[tuple[str, int]],
    point_cap: int | None,
    max_civilizations: int | None,
    output: Path | None,
    force: bool,
    report: str,
) -> None:
    """Write a format file from flags.

    Given an id, it writes formats/ID.toml, which -f then finds by that id. Repeat --ban, --limit
    and --points as needed.

    \b
    Example:
      deckcli formats new friday --extends dm-01-12 --max-civilizations 2 \\
          --ban "Bolshack Dragon" --limit "Terror Pit=1"
    """
    if not extends and not game_id:
        raise click.UsageError("say what the format starts from, with --extends ID or --game GAME")
    limits_by_card = _values_by_name("--limit", limit)
    points_by_card = _values_by_name("--points", points)
    zone_sizes = {}
    for zone_id, min_and_max in (("main", main), ("extra", extra), ("side", side)):
        if min_and_max:
            zone_sizes[zone_id] = ZoneSizeRange(*min_and_max)
    for zone_id, min_and_max in _values_by_name("--size", size).items():
        zone_sizes[zone_id] = ZoneSizeRange(*min_and_max)
    path = _destination(target, output)

    workspace = Workspace()
    choices = FormatChoices(
        parent=workspace.find_format(extends),
        game_id=game_id,
        name=name,
        zone_sizes=zone_sizes,
        copies=copies,
        pool_query=pool,
        banned=ban,
        limits=limits_by_card,
        points=points_by_card,
        point_cap=point_cap,
        max_civilizations=max_civilizations,
    )
    _emit_format_file(new_format(workspace, path, choices), output, force=force)
    if output != _STDOUT:
        _report_saved([path], report)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--list", "list_name", metavar="NAME", help="Import only the ban list of this name.")
@click.option("--id", "format_id", help="The new format's id. [default: from the ban list's name]")
@_parent_option
@_file_option
@options.force_option
@options.report_option()
def import_(
    file: Path,
    list_name: str | None,
    format_id: str | None,
    extends: str | None,
    output: Path | None,
    force: bool,
    report: str,
) -> None:
    """Make formats from EDOPro's lflist.conf.

    Each ban list in FILE becomes a format in formats/ID.toml. The format has this ban list in
    place of its parent's, and keeps its parent's deck sizes.

    \b
    Example:
      deckcli formats import league.lflist.conf --id league
    """
    chosen = choose_lflists(file, name=list_name, format_id=format_id, only_one=bool(output))
    workspace = Workspace()
    parent = workspace.find_format(extends)
    paths = []
    for choice in chosen:
        path = _destination(choice.format_id, output)
        format_file = import_format(workspace, choice.lflist, path, parent=parent)
        _emit_format_file(format_file, output, force=force)
        paths.append(path)
    if output != _STDOUT:
        _report_saved(paths, report)


@click.command()
@click.argument("format_name", metavar="ID_OR_PATH", shell_complete=options.complete_formats)
@options.date_option
@click.option(
    "--whitelist",
    is_flag=True,
    help="Name every card of the pool, as is always done for a small pool.",
)
@options.output_option
@options.report_option()
def export(
    format_name: str, day: date | None, whitelist: bool, output: Path | None, report: str
) -> None:
    """Write a format as EDOPro's lflist.conf, and say what that cannot express.

    \b
    Example:
      deckcli formats export ygo-tcg -o tcg.lflist.conf
    """
    workspace = Workspace(day)
    exported = export_format(workspace, workspace.formats.find(format_name), whitelist=whitelist)
    for warning in exported.warnings:
        print_remark("warning", warning)
    # A JSON report goes to stdout, and never takes the ban list's place in a file.
    saved_to = None if output == _STDOUT else output
    if saved_to or report == "text":
        emit(exported.text, saved_to, data=True)
    if report == "json":
        emit_json(formats_report.export_json(exported, saved_to, workspace))


@click.command()
@click.argument("kind", type=click.Choice(list(FILE_KINDS)), default="format")
@options.output_option
@click.option("--report", type=click.Choice(["json"]), expose_value=False, hidden=True)
def schema(kind: str, output: Path | None) -> None:
    """Print the JSON Schema of a kind of file, for editors.

    \b
    Example:
      deckcli formats schema -o format.schema.json
    """
    emit(formats_report.schema_text(json_schema(kind)), output)


def _values_by_name(flag: str, pairs: Sequence[tuple[str, T]]) -> dict[str, T]:
    values: dict[str, T] = {}
    for name, value in pairs:
        if values.get(name, value) != value:
            raise click.UsageError(
                f"{flag} is given twice for the same name, with different values"
            )
        values[name] = value
    return values


def _destination(format_name: str, output: Path | None) -> Path:
    """Where the new file belongs. Even one for stdout needs a place, to name its parent from."""
    if output and output != _STDOUT:
        return output
    starts_like_an_id = re.match(r"\w", Path(format_name).name)
    if not starts_like_an_id:
        raise click.UsageError(f'"{format_name}" cannot be a format\'s id')
    return default_path(format_name)


def _emit_format_file(format_file: NewFormatFile, output: Path | None, force: bool) -> None:
    for warning in format_file.warnings:
        print_remark("warning", warning)
    if output == _STDOUT:
        emit(format_file.text, data=True)
        return
    refuse_overwrite(format_file.path, force)
    emit(format_file.text, format_file.path, data=True)


def _report_saved(paths: Sequence[Path], report: str) -> None:
    saved_formats = find_saved_formats(Workspace(), paths)
    if report == "json":
        emit_json(formats_report.saved_json(saved_formats))
    else:
        emit(formats_report.saved_text(saved_formats))
