"""A judge enters a decklist for a player, or corrects one, on the record."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli.base import files, locks
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import pluralize, quoted
from deckcli.decklists import submissions
from deckcli.events import entries
from deckcli.events.event import Event, find_event
from deckcli.events.event_checker import EventChecker, NoSuchNameError
from deckcli.model import Correction, Submission, Verdict
from deckcli.services.events import open_event

_EVERY_DECKLIST = "all"


class RecordedEntry(NamedTuple):
    verdict: Verdict
    """On the decklist that was entered."""
    correction: Correction
    replaced: Sequence[str]
    """The decklists that counted until now, and no longer do."""
    event_file: Path
    card_data: Sequence[Mapping[str, object]]


def record_entry(
    event: Event, player: str, file: str, correction: Correction, *, is_new_player: bool = False
) -> RecordedEntry:
    """`player` is a name, an id or one of their decklists. `file` is as for `check`."""
    decklist = _decklist_text(file, event)
    with locks.changing(event.document.path):
        event = find_event(event.document.path)
        _, checker = open_event(event, kept="nothing")
        verdicts_before = checker.check_all()
        own_verdicts = _verdicts_of(player, checker, verdicts_before, is_new_player)
        sent = [checker.submissions.get(verdict.source) for verdict in own_verdicts]
        replaces = _source_to_replace(correction.replaces, [each for each in sent if each], event)
        correction = correction._replace(replaces=replaces)
        entries.append_entry(event, decklist, _headers(player, own_verdicts, event), correction)
        event = find_event(event.document.path)

    *_, entered = entries.judges_submissions(event)
    workspace, checker = open_event(event, kept="nothing")
    verdicts = {verdict.source: verdict for verdict in checker.check_all()}
    gone = [each.source for each in verdicts_before if each.source not in verdicts]
    replaced = [source for source in gone if source in checker.submissions]
    return RecordedEntry(
        verdict=verdicts[entered.source],
        correction=correction,
        replaced=replaced,
        event_file=event.document.path,
        card_data=workspace.card_data(),
    )


def _decklist_text(file: str, event: Event) -> str:
    """A file that cannot be read must not take the place of one that can."""
    submission = submissions.from_argument(file)
    try:
        text = files.decode(submission.read_bytes())
    except UnreadableError as error:
        raise error.at(submission.source) from None
    workspace, checker = open_event(event)
    opened = workspace.reader.read(submissions.from_text(submission.source, text), checker.format)
    if not opened.deck.entries:
        raise DeckcliError(f"{submission.source}: the decklist has no cards")
    return text


def _verdicts_of(
    player: str, checker: EventChecker, verdicts: Sequence[Verdict], is_new_player: bool
) -> list[Verdict]:
    """A slip in a name must not make a second player, so a new one has to be asked for."""
    try:
        named = checker.check_named([player])
    except NoSuchNameError as error:
        if is_new_player:
            return []
        raise DeckcliError(f"{error}\nfor a player who is new to the event, add --new") from None
    if is_new_player:
        raise DeckcliError(f"the event already has {quoted(player)}; leave out --new")

    keys = {verdict.owner.key for verdict in named if verdict.owner}
    if len(keys) != 1:
        players = pluralize(len(keys), "player")
        raise DeckcliError(f"{quoted(player)} matches {players}; give an id or a decklist instead")
    return [each for each in verdicts if each.owner and each.owner.key in keys]


def _source_to_replace(name: str, counting: Sequence[Submission], event: Event) -> str:
    """Empty for all that the player has sent. `counting` are their decklists that count now."""
    sources = [submission.source for submission in counting]
    if name:
        for source in (name, event.source_name(name)):
            if source in sources:
                return source
    if name == _EVERY_DECKLIST:
        return ""

    if name:
        problem = f"{quoted(name)} is not one of the player's decklists that count"
    elif event.decks_per_player > 1 and any(not each.correction for each in counting):
        problem = f'give --replaces the decklist that this corrects, or "{_EVERY_DECKLIST}"'
    else:
        return ""
    raise DeckcliError("\n".join([problem, *sources]))


def _headers(player: str, own_verdicts: Sequence[Verdict], event: Event) -> dict[str, str]:
    """What tells the player apart, and the details that their own decklist stated."""
    if not own_verdicts:
        return {"player": player}
    latest = own_verdicts[-1]
    owner = latest.owner
    if not owner or not owner.name:
        raise DeckcliError(
            f"{latest.source} does not say whose it is; "
            'add a line "# player: ..." to it, or a roster that has its name'
        )
    headers = {detail: latest.headers.get(detail, "") for detail in event.required_details}
    known = {"player": owner.name, "player id": owner.id, "email": owner.email, "team": owner.team}
    headers.update({key: value for key, value in known.items() if value})
    return {key: value for key, value in headers.items() if value}
