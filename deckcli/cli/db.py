import sys
from pathlib import Path

import click

from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words, pluralize
from deckcli.cli import options
from deckcli.cli.output import complain, emit, emit_json, say
from deckcli.reports import catalogue
from deckcli.services.workspace import Workspace


@click.group()
def db() -> None:
    """Download, inspect and add to the card catalogue.

    \b
    Examples:
      deckcli db sync
      deckcli db status
    """


@db.command()
@click.option(
    "--from",
    "location",
    metavar="DIR_OR_URL",
    envvar="DECKCLI_MIRROR",
    show_envvar=True,
    help="A mirror to read.",
)
@click.option(
    "--save",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write a mirror here.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0.01, 3600),
    default=30,
    metavar="SECONDS",
    help="[default: 30]",
)
@options.report_option()
def sync(location: str | None, save: Path | None, timeout: float, report: str) -> None:
    """Download every card and dated list.

    Only what has changed is downloaded, and a source that fails leaves its previous data in place. The exit status
    is 1 if a source that is needed was lost.

    \b
    Examples:
      deckcli db sync
      deckcli db sync --save /media/stick/cards
      deckcli db sync --from /media/stick/cards
    """
    from deckcli.cards.sources import sync as syncing

    progress = _Progress()
    try:
        synced = syncing.sync(Workspace().games, location, save, timeout, progress.step)
    finally:
        progress.clear()
    for problem in synced.problems:
        complain(
            "error" if problem.needed else "warning",
            f"{problem.source}: {problem.cause}; {problem.cost}",
        )
    status = catalogue.status_data(Workspace())
    if report == "json":
        emit_json(
            built=synced.built,
            problems=[problem._asdict() for problem in synced.problems],
            **status,
        )
    else:
        emit(catalogue.status(status))
    raise SystemExit(1 if any(problem.needed for problem in synced.problems) else 0)


class _Progress:
    """One changing line on a terminal. In a log, a line for each source, and one for each series of lists."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._steps = 0
        self._last = ""

    def step(self, title: str) -> None:
        self._steps += 1
        series, is_list, _ = title.partition(" list ")
        if self._live:
            click.echo(f"\r\x1b[K[{self._steps}] {title}...", err=True, nl=False)
        elif series != self._last:
            click.echo(f"{series}{' lists' if is_list else ''}...", err=True)
        self._last = series

    def clear(self) -> None:
        if self._live:
            click.echo("\r\x1b[K", err=True, nl=False)


@db.command()
@options.report_option()
def status(report: str) -> None:
    """Say which cards and lists are here, and how old they are.

    \b
    Example:
      deckcli db status
    """
    workspace = Workspace()
    for store in (
        store for game in workspace.games for store in workspace.catalogues[game.id].stores
    ):
        store.verify()
    data = catalogue.status_data(workspace)
    if report == "json":
        emit_json(**data)
    else:
        emit(catalogue.status(data))


@db.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@options.game_option
@options.format_option("A format of the cards' game, instead of --game.")
@options.report_option()
def import_(file: Path, game_id: str | None, format_name: str | None, report: str) -> None:
    """Add your own cards from TOML, CSV, JSON or an EDOPro .cdb.

    They are kept as a cardset in deckcli's home folder, and survive a sync. Importing a card again updates it.

    \b
    Example:
      deckcli db import cards.csv --game dm
    """
    from deckcli.cards.sources.importing import store_cards
    from deckcli.cards.sources.own_cards import read_own_cards

    workspace = Workspace()
    cards = read_own_cards(file, workspace.find_games(game_id, format_name))
    if not cards.records:
        raise DeckcliError(f"{file} holds no cards")
    path, records, remarks = store_cards(cards.records, file, workspace.catalogues[cards.game.id])
    warnings = [*cards.warnings, *remarks]
    workspace = Workspace()
    card_pool = workspace.formats.card_pool(workspace.formats.default(cards.game))
    if outside := [
        record.key
        for record in records
        if not card_pool.contains(card_pool.catalogue.card(record.key))
    ]:
        warnings.append(
            f'{card_pool.format.id} does not admit {join_words(outside, most=3)}; a format with drop = ["pool"] does'
        )
    for warning in warnings:
        complain("warning", warning)
    if report == "json":
        emit_json(
            game=cards.game.id,
            cards=[record.key for record in records],
            file=str(path),
            warnings=warnings,
        )
    else:
        say(f"Imported {pluralize(len(records), f'{cards.game.name} card')} to {path}")
