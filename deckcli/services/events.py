"""The jobs of a tournament: create an event, check it, lock it, record a ruling and survey it.

These take an `Event` (see `events.event.find_event`) instead of a `Workspace`. Each job makes its
own workspace, because an event sets the day, adds a folder of formats and may bring its own cards.
"""

import os
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckcli.base import files
from deckcli.base.errors import DeckcliError
from deckcli.base.words import pluralize
from deckcli.events import rulings
from deckcli.events.event import FILE_NAME, Event, EventSettings, find_event, parse_event
from deckcli.events.event_checker import EventChecker
from deckcli.events.metagame import Metagame, survey_decks
from deckcli.events.players import no_lists_note
from deckcli.legality.batches import Kept
from deckcli.legality.results import CheckResults, is_missing
from deckcli.legality.rules import data_freshness
from deckcli.model import Card, Deck, Game, Outcome, Ruling, Verdict
from deckcli.services.workspace import Workspace

_MOST_CHOICES_SHOWN = 9


class CreatedEvent(NamedTuple):
    event_file: Path
    workflow_file: Path
    code_owners_file: Path | None
    written: Sequence[Path]
    """Those files, and the empty ones that keep a place for the decklists."""
    warnings: Sequence[str]
    notes: Sequence[str]


class WrittenLock(NamedTuple):
    path: Path
    card_count: int
    list_date: date | None
    """The date of the ban list in the lock, if the format has dated ban lists."""
    day: date
    card_data: Sequence[Mapping[str, object]]
    warnings: Sequence[str]


class RecordedRuling(NamedTuple):
    ruling: Ruling
    source: str
    """What reports call the decklist that was ruled on."""
    event_file: Path
    warnings: Sequence[str]


class EventSurvey(NamedTuple):
    results: CheckResults
    metagame: Metagame
    game: Game


def create_event(
    folder: Path,
    settings: EventSettings,
    *,
    install_url: str | None = None,
    code_owners: Sequence[str] = (),
    overwrite: bool = False,
) -> CreatedEvent:
    """Write `event.toml`, and a GitHub workflow that installs deckcli from `install_url`."""
    from deckcli.events import scaffold

    event_file = folder / FILE_NAME
    event_text = scaffold.event_text(folder, settings)
    # Opening the event first means that nothing is written if a setting is wrong.
    event = parse_event(event_file, event_text)
    checker = _event_checker(_workspace(event), event, use_lock=False)

    install_url = install_url or scaffold.own_install_url()
    workflow_file = scaffold.workflow_path(folder)
    texts = {event_file: event_text, workflow_file: scaffold.workflow_text(folder, install_url)}
    for path in texts:
        files.refuse_overwrite(path, force=overwrite)
    code_owners_file = None
    if code_owners:
        from deckcli.events.code_owners import code_owners_path, code_owners_text

        code_owners_file = code_owners_path(folder)
        texts[code_owners_file] = code_owners_text(event, code_owners)
    for decklist_path in event.decklist_paths:
        placeholder = scaffold.placeholder_path(folder, decklist_path)
        if placeholder:
            texts[placeholder] = ""
    for path, text in texts.items():
        files.write(path, text)

    notes = []
    if not install_url:
        notes.append(
            "on GitHub, set the repository variable DECKCLI_SOURCE "
            "to the git URL that you installed from"
        )
    if code_owners:
        notes.append(
            'CODEOWNERS binds only where the branch has "Require review from Code Owners" set'
        )
    return CreatedEvent(
        event_file=event_file,
        workflow_file=workflow_file,
        code_owners_file=code_owners_file,
        written=list(texts),
        warnings=_old_data_warnings(checker),
        notes=notes,
    )


def check_event(
    event: Event,
    names: Sequence[str] = (),
    *,
    changed_files: Sequence[str] = (),
    kept: Kept = "deck",
) -> CheckResults:
    """The verdicts on all of an event's decklists, or on some.

    `names` are files, folders or players. Without them, `changed_files` may give the files that a
    push changed, to check only the decklists that it affects.
    """
    workspace = _workspace(event)
    checker = _event_checker(workspace, event, kept=kept)
    if names:
        verdicts = checker.check_named(names)
    elif changed_files:
        verdicts = checker.check_changed(changed_files)
    else:
        verdicts = checker.check_all()

    notes = []
    if not checker.submissions and not names:  # nobody is missing before the first list is in
        verdicts = [verdict for verdict in verdicts if not is_missing(verdict)]
        notes.append(no_lists_note(event))
    warnings = checker.intake_warnings()
    for label in rulings.labels_without_decklist(event, checker.submissions.values()):
        warnings.append(f"{FILE_NAME} has a ruling on {label}, which is not among the decklists")
    results = _check_results(workspace, event, verdicts)
    return results._replace(
        is_partial=checker.is_partial, set_aside=checker.set_aside, warnings=warnings, notes=notes
    )


def lock_event(event: Event) -> WrittenLock:
    """Write `event.lock`, from the catalogue and the ban lists as they are now."""
    from deckcli.base import locks

    # Without turns, a slow run could write its older decklists over a later run's.
    with locks.changing(event.lock_path):
        return _write_event_lock(find_event(event.document.path))


def _write_event_lock(event: Event) -> WrittenLock:
    from deckcli.events.consulted_cards import RecordingCatalogue
    from deckcli.events.lock_writing import write_lock
    from deckcli.events.pools import PlayerPools

    unlocked = _event_checker(_workspace(event), event, use_lock=False, kept="nothing")
    catalogue = RecordingCatalogue(unlocked.format_on_date.card_pool.catalogue)
    workspace = _workspace(event)
    workspace.catalogues[catalogue.game.id] = catalogue
    checker = _event_checker(workspace, event, use_lock=False)
    catalogue.forget()  # the cards of the ban list
    format_on_date = checker.format_on_date
    unlocked.refuse_no_decklists()
    # Only the decklists that count are opened, as every card that is looked up is locked.
    counted = unlocked.counted_submissions()
    decks = _readable_decks(checker.check_each_alone(counted))
    if event.pools:
        PlayerPools(event, format_on_date.card_pool, players=()).read_all()
    unknown_cards = _unknown_cards(decks)
    has_all_cards = format_on_date.card_pool.catalogue.complete
    if unknown_cards and not has_all_cards and event.lock_path.exists():
        raise DeckcliError(
            "a new lock could lose cards that the existing one has; run `deckcli db sync` first"
        )
    card_count = write_lock(event, format_on_date, decks)

    warnings = _old_data_warnings(checker)
    if unknown_cards:
        cards = pluralize(len(unknown_cards), "unknown card")
        warnings.append(f"{cards} could not be locked; `deckcli event check` names them")
    return WrittenLock(
        path=event.lock_path,
        card_count=card_count,
        list_date=format_on_date.list_date,
        day=event.day,
        card_data=workspace.card_data(),
        warnings=warnings,
    )


def record_ruling(
    event: Event, name: str, *, outcome: Outcome, reason: str, judge: str = ""
) -> RecordedRuling:
    """Add a judge's ruling to `event.toml`. `name` is the decklist's file, or its player."""
    checker = _event_checker(_workspace(event), event, kept="nothing")
    verdict = _find_one_verdict(checker, name)
    submission = checker.submissions[verdict.source]
    ruling = rulings.new_ruling(submission, verdict, outcome=outcome, reason=reason, judge=judge)
    rulings.append_to_event_file(event, ruling)
    warnings = rulings.blind_spot_warnings(verdict) if outcome == "legal" else []
    return RecordedRuling(ruling, submission.source, event.document.path, warnings)


def survey_event(event: Event, *, name_cards: bool = True) -> EventSurvey:
    """What the players brought. `name_cards=False` leaves out the most played cards."""
    workspace = _workspace(event)
    checker = _event_checker(workspace, event)
    checker.refuse_no_decklists()
    verdicts = checker.check_all()
    results = _check_results(workspace, event, verdicts)
    results = results._replace(set_aside=checker.set_aside)
    game = checker.format.game
    metagame = survey_decks(_readable_decks(verdicts), workspace.catalogues[game.id])
    if not name_cards:
        metagame = metagame._replace(most_played={})
    return EventSurvey(results=results, metagame=metagame, game=game)


def open_event(event: Event, *, kept: Kept = "deck") -> tuple[Workspace, EventChecker]:
    """For the jobs of other modules: an event's own workspace, and its checker."""
    workspace = _workspace(event)
    return workspace, _event_checker(workspace, event, kept=kept)


def _workspace(event: Event) -> Workspace:
    return Workspace(event.day, more_roots=[event.folder])


def _event_checker(
    workspace: Workspace,
    event: Event,
    *,
    use_lock: bool = True,
    kept: Kept = "deck",
) -> EventChecker:
    return EventChecker(
        event,
        deck_checker=workspace.checker,
        catalogues=workspace.catalogues,
        use_lock=use_lock,
        kept=kept,
    )


def _check_results(workspace: Workspace, event: Event, verdicts: Sequence[Verdict]) -> CheckResults:
    return CheckResults(
        verdicts=verdicts,
        day=event.day,
        card_data=workspace.card_data(),
        title=event.name,
        folder=Path(os.path.relpath(event.folder)).as_posix(),
        is_event=True,
    )


def _old_data_warnings(checker: EventChecker) -> list[str]:
    warnings = []
    for finding in data_freshness.findings(checker.format_on_date, strict=True):
        if finding.severity != "note":
            warnings.append(f"every deck will be unverified: {finding.message}\nfix: {finding.fix}")
    return warnings


def _readable_decks(verdicts: Sequence[Verdict]) -> list[Deck]:
    return [verdict.deck for verdict in verdicts if verdict.deck]


def _unknown_cards(decks: Sequence[Deck]) -> set[Card]:
    cards = set()
    for deck in decks:
        for entry in deck.entries:
            if not entry.card.known:
                cards.add(entry.card)
    return cards


def _find_one_verdict(checker: EventChecker, name: str) -> Verdict:
    named = {verdict.source: verdict for verdict in checker.check_named([name])}
    # An absent player and a file outside the event have verdicts too, but cannot be ruled on.
    sources = [source for source in named if source in checker.submissions]
    if len(sources) != 1:
        decklists = pluralize(len(sources), "decklist")
        problem = f'"{name}" matches {decklists} of the event; a ruling needs exactly one'
        raise DeckcliError("\n".join([problem, *sources[:_MOST_CHOICES_SHOWN]]))
    return named[sources[0]]
