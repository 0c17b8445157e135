"""`search` and `card`."""

import re
from datetime import date
from pathlib import Path

import click
from click.core import ParameterSource

from deckcli.base.errors import DeckcliError
from deckcli.builder.searching import PLAYED
from deckcli.cli import options
from deckcli.cli.output import emit, emit_json, print_remark, terminal_width, text_width
from deckcli.reports import cards as cards_report
from deckcli.reports import search as search_report
from deckcli.services.card_lookup import look_up_card
from deckcli.services.search import FilterError, search_cards
from deckcli.services.workspace import Workspace

_RANGE_EXAMPLES = "3, 2-4 or >=5"
_NEGATED_TERM = r"-(?!-|n\d+$).."
"""A dash and at least two more characters, as in `-toon`, but neither `--legal` nor `-n10`."""


class _SearchCommand(click.Command):
    """Reads `-toon` as a negated term of the query, where click would read it as options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        option_names = self._option_names()
        arguments: list[str] = []
        for argument in args:
            previous = arguments[-1] if arguments else ""
            # The value of --legal is optional, and a format's name never starts with a dash.
            is_option_value = previous in option_names and previous != "--legal"
            if is_option_value or not re.match(_NEGATED_TERM, argument):
                arguments.append(argument)
                continue
            if previous == "--legal":
                arguments[-1] = "--legal="  # or it would take the term for its format
            arguments.append(f" {argument}")  # the space hides the dash from click
        return super().parse_args(ctx, arguments)

    def _option_names(self) -> set[str]:
        names = set()
        for parameter in self.params:
            if isinstance(parameter, click.Option):
                names.update(parameter.opts)
        return names


@click.command(cls=_SearchCommand)
@click.argument("words", nargs=-1, metavar="[QUERY]...", shell_complete=options.complete_cards)
@options.game_option
@options.format_option("The format to show each card's status in. [default: the game's]")
@click.option(
    "--legal",
    metavar="[FORMAT]",
    is_flag=False,
    flag_value="",
    shell_complete=options.complete_formats,
    help="Only cards that are legal in FORMAT, else in the format of -f, else in the game's.",
)
@click.option(
    "--civilization",
    "--civ",
    multiple=True,
    help="Only this civilization; repeat it for any of several.",
)
@click.option("--cost", multiple=True, metavar="RANGE", help=f"Only this cost: {_RANGE_EXAMPLES}.")
@click.option("--type", multiple=True, help="Only this type, such as spell or tuner.")
@click.option("--race", multiple=True, help="Only this race.")
@click.option("--attribute", multiple=True, help="Only this Attribute.")
@click.option(
    "--level", multiple=True, metavar="RANGE", help=f"Only this Level: {_RANGE_EXAMPLES}."
)
@click.option("--set", multiple=True, help="Only this set, by code or name.")
@click.option("--text", multiple=True, help="Only cards whose text has this.")
@click.option(
    "--owned",
    metavar="COLLECTION",
    callback=options.not_empty,
    help="Only the cards in this collection, with their copies.",
)
@click.option(
    "--sort",
    default="name",
    metavar="FIELD",
    help="Sort by a field; -atk for the largest first, or played for the format's commonly played "
    "cards first. [default: played in a table, name in JSON]",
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
    owned: str | None,
    sort: str,
    limit: int,
    day: date | None,
    report: str,
    output: Path | None,
    **filters: tuple[str, ...],
) -> None:
    """Find cards.

    Plain words match a card's name. Test other fields with field:value, or compare them with =, !=,
    <, <=, > and >=. is:GROUP matches a group, such as is:tuner. A card must match every term,
    unless "or" is between them. Put - before a term to exclude it, and group terms in parentheses.

    points, is:banned, is:limited and is:semi-limited go by the format's list on --date.

    Every game that has the query's fields is searched, unless -g, -f or --legal names one.

    \b
    Examples:
      deckcli search "civ:water cost<=3 -is:evolution"
      deckcli search dragon --level 7-8 --legal ygo-edison --sort -atk
    """
    sort_source = click.get_current_context().get_parameter_source("sort")
    if report == "text" and sort_source is ParameterSource.DEFAULT:
        sort = PLAYED  # JSON keeps the order that scripts were promised

    workspace = Workspace(day)
    query_text = " ".join(word.strip() for word in words)
    try:
        result = search_cards(
            workspace,
            query_text,
            game_id=game_id,
            format_name=legal or format_name,
            filters=filters,
            legal_only=legal is not None,  # it is "" if --legal names no format
            sort=sort,
            limit=limit or None,
            owned=owned,
        )
    except FilterError as error:
        raise click.UsageError(str(error)) from None

    for note in result.notes:
        print_remark("note", note)
    if report == "json":
        emit_json(search_report.search_json(result, workspace), output)
    else:
        emit(search_report.search_text(result, terminal_width(output)), output)


@click.command()
@click.argument(
    "words", nargs=-1, required=True, metavar="NAME", shell_complete=options.complete_cards
)
@options.game_option
@options.format_option("A format to show the card's status in, besides the game's own formats.")
@click.option(
    "--questions",
    "questions_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="An odds file, whose effects replace those that deckcli has.",
)
@options.date_option
@options.result_options("toml")
def card(
    words: tuple[str, ...],
    game_id: str | None,
    format_name: str | None,
    questions_file: Path | None,
    day: date | None,
    report: str,
    output: Path | None,
) -> None:
    """Show a whole card, which of its effects are played, and its status in every format.

    NAME may also be a nickname, a part of a name, a passcode or a set number. --report toml prints
    the card's effects, to correct and keep in an odds file or a cardset.

    \b
    Example:
      deckcli card "Pot of Greed"
    """
    # A search does without these.
    from deckcli.reports.card_effects import effects_as_toml
    from deckcli.services.card_effects import explain_cards

    workspace = Workspace(day)
    lookup = look_up_card(workspace, " ".join(words), game_id=game_id, format_name=format_name)
    explained = explain_cards(workspace, lookup.cards, questions_file)
    if report == "toml" and not explained:
        key, game = lookup.cards[0].card.key, lookup.cards[0].game
        raise DeckcliError(f"{key} has no declared effects, and none are read for {game.name}")

    doubts = [doubt for each in explained.values() for doubt in each.doubts]
    lookup = lookup._replace(notes=[*lookup.notes, *doubts])
    for note in lookup.notes:
        print_remark("note", note)
    if report == "json":
        emit_json(cards_report.lookup_json(lookup, explained, workspace), output)
    elif report == "toml":
        emit(effects_as_toml(explained), output, data=True)
    else:
        emit(cards_report.lookup_text(lookup, explained, text_width(output)), output)
