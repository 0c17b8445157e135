"""The `formats` commands that write and lint files."""

import json
import os
import pkgutil
import re
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import click

from deckcli.base import files, places
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import fold, join_words, pluralize, printable, quoted
from deckcli.cli import options
from deckcli.cli.output import basis, complain, emit, emit_json, emit_product, say
from deckcli.formats import exchange, lflist, linting
from deckcli.model import Format
from deckcli.reports.style import marked
from deckcli.services.workspace import Workspace

_SCHEMAS = {
    "format": "deckcli.formats.schema:FormatFile",
    "list": "deckcli.formats.schema:ListFile",
    "game": "deckcli.formats.game_schema:GameFile",
    "cardset": "deckcli.cards.catalogue.cardsets:CardsetFile",
}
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
@click.option("-g", "--game", help="The game, for a format that extends none.")
@click.option("--name", help="The format's name, for people.")
@click.option("--main", type=options.Span(), help="The Main Deck's size: 40, 40-60 or 40-.")
@click.option("--extra", type=options.Span(), help="The Extra Deck's size.")
@click.option("--side", type=options.Span(), help="The Side Deck's size.")
@click.option(
    "--size",
    multiple=True,
    type=options.Pair("ZONE", options.Span()),
    help="Any other zone's size.",
)
@click.option("--copies", type=click.IntRange(0), help="Copies allowed of a card.")
@click.option("--pool", metavar="QUERY", help="Narrow the card pool.")
@click.option("--ban", multiple=True, metavar="CARD", help="Ban a card.")
@click.option("--limit", multiple=True, type=options.Pair("CARD", click.INT), help="Limit a card.")
@click.option(
    "--points", multiple=True, type=options.Pair("CARD", click.INT), help="Give a card points."
)
@click.option("--point-cap", type=click.IntRange(0), help="The most points that a deck may have.")
@click.option(
    "--max-civilizations",
    "--civilizations",
    type=click.IntRange(1),
    help="The most that a deck may have.",
)
@_file_option
@options.force_option
@options.report_option()
def new(
    target: str, extends: str | None, output: Path | None, force: bool, report: str, **flags: Any
) -> None:
    """Write a format file from flags.

    An id is written to formats/ID.toml, where it is found by that id. Repeat --ban, --limit and --points as needed.

    \b
    Example:
      deckcli formats new friday --extends dm-01-12 --max-civilizations 2 \\
          --ban "Bolshack Dragon" --limit "Terror Pit=1"
    """
    if not extends and not flags["game"]:
        raise click.UsageError("say what the format starts from, with --extends ID or --game GAME")
    for option in ("limit", "points", "size"):
        if len(dict(flags[option])) < len(set(flags[option])):
            raise click.UsageError(f"--{option} gives one name two values")
    workspace = Workspace()
    path = _destination(target, output)
    parent = workspace.formats.find(extends) if extends else None
    sizes = {zone: flags[zone] for zone in ("main", "extra", "side") if flags[zone]} | dict(
        flags["size"]
    )
    resized = [zone for zone in parent.zones.values() if zone.id in sizes] if parent else []
    dropped = [
        f"zones.{zone.id}.max"
        for zone in resized
        if zone.max is not None and sizes[zone.id][1] is None
    ]
    dropped += [f"zones.{zone.id}.sizes" for zone in resized if zone.sizes]
    rules: dict[str, Any] = {}
    if flags["max_civilizations"]:
        rules["civilizations"] = {
            "kind": "distinct",
            "field": "civilization",
            "max": flags["max_civilizations"],
        }
    if flags["point_cap"] is not None:
        inherited = (rule.id for rule in (parent.rules if parent else ()) if rule.kind == "points")
        rules[next(inherited, "points")] = {"kind": "points", "max": flags["point_cap"]}
    entries = {
        "banned": list(flags["ban"]),
        "limits": dict(flags["limit"]),
        "points": dict(flags["points"]),
    }
    data = {
        "name": flags["name"] or path.stem,
        "game": flags["game"],
        "extends": parent and _reference(parent, path, workspace),
        "drop": dropped,
        "copies": flags["copies"],
        "pool": flags["pool"],
        "zones": {
            zone: _given({"min": least, "max": most}) for zone, (least, most) in sizes.items()
        },
        "list": {key: value for key, value in entries.items() if value},
        "rules": rules,
    }
    _report_written([_write(_given(data), path, output, force, workspace)], output, report)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--list", "wanted", metavar="NAME", help="Import only the list of this name.")
@click.option("--id", "format_id", help="The new format's id. [default: from the list's name]")
@_parent_option
@_file_option
@options.force_option
@options.report_option()
def import_(
    file: Path,
    wanted: str | None,
    format_id: str | None,
    extends: str | None,
    output: Path | None,
    force: bool,
    report: str,
) -> None:
    """Make formats from EDOPro's lflist.conf.

    Each list in FILE is written to formats/ID.toml. It replaces its parent's list and keeps its parent's sizes.

    \b
    Example:
      deckcli formats import league.lflist.conf --id league
    """
    try:
        every = lflist.parse(files.read_text(file))
    except UnreadableError as error:
        raise error.at(file) from None
    chosen = [found for found in every if not wanted or fold(found.name) == fold(wanted)]
    ids = [
        format_id or "-".join(re.findall(r"[^\W_]+", found.name.lower()))[:60] or "imported"
        for found in chosen
    ]
    if len(set(ids)) < len(ids) and not format_id:
        raise DeckcliError(
            f"two lists in {file} would both be named {quoted(max(ids, key=ids.count))}; rename one"
        )
    if not chosen or (len(chosen) > 1 and (output or format_id)):
        raise DeckcliError(
            f"pick one list with --list; {file} has {join_words([quoted(one.name) for one in every])}"
        )
    workspace = Workspace()
    parent = workspace.formats.find(extends) if extends else None
    written = []
    for found, new_id in zip(chosen, ids, strict=True):
        path = _destination(new_id, output)
        data, warnings = exchange.import_list(found, workspace.formats, parent)
        for warning in warnings:
            complain("warning", warning)
        data |= {"extends": _reference(parent, path, workspace)} if parent else {}
        written.append(_write(data, path, output, force, workspace))
    _report_written(written, output, report)


@click.command()
@click.argument("format_name", metavar="ID_OR_PATH", shell_complete=options.complete_formats)
@options.date_option
@click.option(
    "--whitelist",
    is_flag=True,
    help="Name every legal card, even where the pool is nearly the whole game.",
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
    workspace = Workspace()
    format_on_date = workspace.formats.on_date(
        workspace.formats.find(format_name), day or date.today()
    )
    found, names, warnings = exchange.export_list(format_on_date, workspace.formats, whitelist)
    for warning in warnings:
        complain("warning", warning)
    text = lflist.write(found, names)
    emit_product(
        text,
        output,
        report,
        format=format_on_date.format.id,
        warnings=warnings,
        **basis(workspace, day),
    )


@click.command()
@click.argument(
    "names", nargs=-1, metavar="[ID_OR_PATH]...", shell_complete=options.complete_formats
)
@options.report_option()
def lint(names: tuple[str, ...], report: str) -> None:
    """Find mistakes in format files: by default, in every one that can be found.

    The exit status is 1 if there is an error.

    \b
    Example:
      deckcli formats lint formats/friday.toml
    """
    workspace = Workspace()
    paths = [path for name in names for path in _files_named(name, workspace)]
    paths = paths or [
        *workspace.formats.files,
        *(path for path in workspace.games.paths if not places.is_bundled(path)),
    ]
    remarks = list(
        dict.fromkeys(remark for path in paths for remark in linting.lint(path, workspace.formats))
    )
    errors = sum(remark.severity == "error" for remark in remarks)
    if report == "json":
        emit_json(
            files=list(map(places.shown, paths)), problems=[remark._asdict() for remark in remarks]
        )
    else:
        for severity, message in remarks:
            emit(
                f"{marked(severity)}: "
                + "".join(f"{printable(line)}\n" for line in message.split("\n"))
            )
        say(
            f"{pluralize(len(paths), 'file')}: {pluralize(errors, 'error')}, {pluralize(len(remarks) - errors, 'warning')}"
        )
    raise SystemExit(1 if errors else 0)


@click.command()
@click.argument("kind", type=click.Choice(list(_SCHEMAS)), default="format")
@options.output_option
@click.option("--report", type=click.Choice(["json"]), expose_value=False, hidden=True)
def schema(kind: str, output: Path | None) -> None:
    """Print the JSON Schema of a kind of file, for editors.

    \b
    Example:
      deckcli formats schema -o format.schema.json
    """
    described = pkgutil.resolve_name(_SCHEMAS[kind]).model_json_schema()
    emit(
        json.dumps(
            {"$schema": "https://json-schema.org/draft/2020-12/schema", **described}, indent=2
        )
        + "\n",
        output,
    )


def _given(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


def _files_named(name: str, workspace: Workspace) -> list[Path]:
    if os.path.isdir(name) and name.lower() not in workspace.formats.paths:
        return [
            path
            for path in sorted(Path(name).absolute().rglob("*.toml"))
            if not {"lists", "cardsets"} & set(path.parts[-3:])
        ]
    return [workspace.formats.locate(name)]


def _destination(target: str, output: Path | None) -> Path:
    if output and str(output) != "-":
        return output
    if not re.match(r"\w", Path(target).name):
        raise click.UsageError(f'"{target}" cannot be a format\'s id')
    return (
        Path(target)
        if target.endswith(".toml")
        else Path("" if "/" in target else "formats", f"{target}.toml")
    )


def _reference(parent: Format, path: Path, workspace: Workspace) -> str:
    """How a file at `path` names its parent."""
    if workspace.formats.has_id(parent):
        return parent.id
    return Path(os.path.relpath(parent.path, path.absolute().parent)).as_posix()


def _write(
    data: Mapping[str, Any], path: Path, output: Path | None, force: bool, workspace: Workspace
) -> Path:
    text, unconfirmed = linting.format_text(data, path, workspace.formats)
    for message in unconfirmed:
        complain("warning", f"could not confirm {message}")
    if str(output) != "-":
        options.refuse_overwrite(path, force)
    emit(text, output or path, data=True)
    return path


def _report_written(paths: Sequence[Path], output: Path | None, report: str) -> None:
    if str(output) == "-":
        return
    known = Workspace().formats.paths
    names = [
        path.stem if known.get(path.stem.lower()) == path.absolute() else str(path)
        for path in paths
    ]
    if report == "json":
        emit_json(written=list(map(str, paths)), formats=names)
    else:
        for path, name in zip(paths, names, strict=True):
            say(f"Wrote {path}. Use it with: deckcli check DECK -f {name}")
