import re
from datetime import date
from pathlib import Path
from typing import Any

import click

from deckcli.base.words import join_words
from deckcli.builder import searching
from deckcli.builder.naming import unknown_name
from deckcli.cards import query
from deckcli.cli import options
from deckcli.cli.output import basis, complain, emit, emit_json
from deckcli.model import Game
from deckcli.reports import cards as described
from deckcli.services.workspace import Workspace

_NUMBER = "3, 2-4 or >=5"


class _Search(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`-toon` is a negated term, never `-o on`. A space before it hides it from click."""
        taking = {name for param in self.params for name in param.opts if name.startswith("-")}
        parsed: list[str] = []
        for argument in args:
            before = parsed[-1] if parsed else ""
            negated = re.match(r"-(?!-|n\d+$)..", argument) and (
                before not in taking or before == "--legal"
            )
            if negated and before == "--legal":
                parsed[-1] += "="
            parsed.append(f" {argument}" if negated else argument)
        return super().parse_args(ctx, parsed)


@click.command(cls=_Search)
@click.argument("words", nargs=-1, metavar="[QUERY]...", shell_complete=options.complete_cards)
@options.game_option
@options.format_option("The format whose status is shown. [default: the game's]")
@click.option(
    "--legal",
    metavar="[FORMAT]",
    is_flag=False,
    flag_value="",
    shell_complete=options.complete_formats,
    help="Only cards legal in it.",
)
@click.option(
    "--civilization",
    "--civ",
    multiple=True,
    help="Only this civilization; repeat it for any of several.",
)
@click.option("--cost", multiple=True, metavar="RANGE", help=f"Only this cost: {_NUMBER}.")
@click.option("--type", multiple=True, help="Only this type, such as spell or tuner.")
@click.option("--race", multiple=True, help="Only this race.")
@click.option("--attribute", multiple=True, help="Only this Attribute.")
@click.option("--level", multiple=True, metavar="RANGE", help=f"Only this Level: {_NUMBER}.")
@click.option("--set", multiple=True, help="Only this set, by code or name.")
@click.option("--text", multiple=True, help="Only cards whose text has this.")
@click.option(
    "--sort",
    default="name",
    show_default=True,
    metavar="FIELD",
    help="Sort by a field; -atk for the largest first.",
)
@click.option(
    "-n",
    "--limit",
    "--top",
    type=click.IntRange(0, 10**9),
    default=30,
    help="How many cards to show; 0 for all. [default: 30]",
)
@options.date_option
@options.result_options()
def search(
    words: tuple[str, ...],
    game_id: str | None,
    format_name: str | None,
    legal: str | None,
    sort: str,
    limit: int,
    day: date | None,
    report: str,
    output: Path | None,
    **filters: tuple[str, ...],
) -> None:
    """Find cards.

    Bare words match the name. field:value, =, !=, <, <=, >, >=, is:group, or, - for not and parentheses do the rest.
    Every game that has the query's fields is searched, unless one is named.

    \b
    Examples:
      deckcli search "civ:water cost<=3 -is:evolution"
      deckcli search dragon --level 7-8 --legal ygo-edison --sort -atk
    """
    workspace, format_name = Workspace(), legal or format_name
    results, text = [], " ".join(map(str.strip, words))
    for game, wanted in _queries(workspace.find_games(game_id, format_name), text, filters, sort):
        format_on_date = workspace.formats.on_date(
            workspace.formats.find(format_name) if format_name else workspace.formats.default(game),
            day or date.today(),
        )
        results.append(
            searching.search(format_on_date, wanted, legal is not None, sort, limit or None)
        )
        _warn_of_starter_cards(workspace, game, wanted)
    if report == "json":
        cards = [card for found in results for card in described.found_data(found)]
        emit_json(
            output,
            total=sum(found.total for found in results),
            cards=cards,
            **basis(workspace, day),
        )
    else:
        emit(
            "\n".join(described.found_text(found, sort) for found in results if found.total)
            or "No card matches.\n",
            output,
        )


def _queries(
    games: list[Game], text: str, filters: dict[str, tuple[str, ...]], sort: str
) -> list[tuple[Game, query.Query]]:
    """The query for each game that understands it. If none does, the error of the one that got furthest."""
    parsed, errors = [], []
    for game in games:
        terms = [
            " or ".join(_term(game, field, value) for value in values)
            for field, values in filters.items()
            if values
        ]
        try:
            parsed.append(
                (
                    game,
                    query.parse(
                        " ".join(f"({part})" for part in (text, *terms) if part) if terms else text,
                        game,
                    ),
                )
            )
        except query.QueryError as error:
            errors.append(error)
    if not parsed:
        flags = [name for name, values in filters.items() if values]
        if games[1:] and not any(game.fields.keys() >= set(flags) for game in games):
            raise click.UsageError(
                f"no game's cards have {join_words([f'--{name}' for name in flags])} together"
            )
        raise max(errors, key=lambda error: (error.position, "did you mean" in str(error)))
    return [
        (game, wanted)
        for game, wanted in parsed
        if sort.removeprefix("-") in ("name", *game.fields)
    ] or parsed[:1]


def _term(game: Game, field: str, value: str) -> str:
    if span := field in ("cost", "level") and re.fullmatch(r"(\d+)(?:-|\.\.)(\d+)", value):
        if int(span[1]) > int(span[2]):
            raise click.UsageError(f'--{field} "{value}" runs backwards')
        return f"{field}>={span[1]} {field}<={span[2]}"
    if field in ("cost", "level"):
        return field + "=" * value[:1].isdecimal() + value.replace(" ", "")
    also_by_name = (
        f" or product:{query.literal(value)}" if field == "set" and "product" in game.fields else ""
    )
    return f"{field}:{query.literal(value)}{also_by_name}"


def _warn_of_starter_cards(workspace: Workspace, game: Game, wanted: query.Query) -> None:
    catalogue = workspace.catalogues[game.id]
    if not catalogue.complete:
        omitted = {field for store in catalogue.stores for field in store.meta.get("omits", ())}
        lacking = "".join(
            f", and they have no {field}"
            for field in sorted(omitted & {term.field for term in wanted.terms()})[:1]
        )
        complain(
            "note",
            f"only the {game.name} starter cards were searched{lacking}; {catalogue.missing_card_advice}",
        )


@click.command()
@click.argument(
    "words", nargs=-1, required=True, metavar="NAME", shell_complete=options.complete_cards
)
@options.game_option
@options.format_option("A format to show the card's status in, with the game's others.")
@options.date_option
@options.result_options()
def card(
    words: tuple[str, ...],
    game_id: str | None,
    format_name: str | None,
    day: date | None,
    report: str,
    output: Path | None,
) -> None:
    """Show a whole card, and its status in every format.

    NAME may also be a passcode or a set number.

    \b
    Example:
      deckcli card "Pot of Greed"
    """
    workspace, name = Workspace(), " ".join(words)
    catalogues = [
        workspace.catalogues[game.id] for game in workspace.find_games(game_id, format_name)
    ]
    shown: list[Any] = []
    for catalogue in catalogues:
        if not (keys := catalogue.find(name).keys):
            continue
        formats = [
            *workspace.formats.of_game(catalogue.game, skip_broken=True),
            *([workspace.formats.find(format_name)] if format_name else []),
        ]
        books = [
            workspace.formats.on_date(format, day or date.today())
            for format in {r.id: r for r in formats}.values()
        ]
        for found in map(catalogue.card, keys):
            statuses = {
                format_on_date.format.id: format_on_date.status(found) for format_on_date in books
            }
            shown.append(
                {**described.card_data(found, books[0]), "statuses": statuses}
                if report == "json"
                else described.card_text(found, books)
            )
        if not catalogue.complete:
            complain("note", f"the starter cards have no text; {catalogue.missing_card_advice}")
    if not shown:
        raise unknown_name(name, catalogues)
    if report == "json":
        emit_json(output, cards=shown, **basis(workspace, day))
    else:
        emit("\n".join(shown), output)
