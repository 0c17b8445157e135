"""The verdicts on decks and events."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli.api.arguments import (
    DateLike,
    DeckLike,
    FormatLike,
    PathLike,
    as_list,
    find_format,
    parse_date,
    submission_of,
)
from deckcli.events.event import find_event
from deckcli.model import Deck, Verdict
from deckcli.services import check as check_service
from deckcli.services import events as event_service
from deckcli.services.workspace import Workspace


class EventVerdicts(NamedTuple):
    verdicts: Sequence[Verdict]
    warnings: Sequence[str]


def check(deck: DeckLike, format: FormatLike = None, date: DateLike = None) -> Verdict:
    """The verdict on a deck, a file or a `ydke://` URL."""
    return check_all([deck], format, date)[0]


def check_all(
    decks: Iterable[DeckLike], format: FormatLike = None, date: DateLike = None
) -> list[Verdict]:
    """The verdicts on many decks, in order, with the cards and the format loaded once."""
    workspace = Workspace(parse_date(date))
    chosen_format = find_format(workspace, format)
    verdicts = []
    for deck in decks:
        if isinstance(deck, Deck):
            verdicts.append(check_service.check_deck(workspace, deck, chosen_format))
        else:
            verdicts.append(workspace.checker.check(submission_of(deck), chosen_format))
    return verdicts


def check_event(path: PathLike | None = None, names: Sequence[str] = ()) -> EventVerdicts:
    """The verdicts on an event's decklists: all, or those named by file or by player."""
    event = find_event(None if path is None else Path(path))
    results = event_service.check_event(event, as_list(names))
    return EventVerdicts(verdicts=results.verdicts, warnings=results.warnings)
