"""Checks a change to an event's repository, such as a pull request, by the rules of its base."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from deckcli.base import places
from deckcli.base.errors import DeckcliError
from deckcli.events import touched_players
from deckcli.events.base_copy import BaseCopy, copy_of_base, without_copy_path
from deckcli.events.event import FILE_NAME, Event, SetupError, find_event
from deckcli.events.event_checker import EventChecker
from deckcli.events.git import Repository
from deckcli.events.protected_files import ProtectedFiles, protected_file_finding
from deckcli.events.touched_players import SentDecklist
from deckcli.legality.batches import Kept
from deckcli.legality.results import CheckResults, is_missing
from deckcli.model import Container, Finding, Verdict
from deckcli.services.workspace import Workspace

_WHOLE_CHANGE = "this change"
"""What reports give as the source of a finding that is about no one file."""


def check_change(event_path: Path | None, base_ref: str, *, kept: Kept = "deck") -> CheckResults:
    """The verdicts on the decklists that have changed since the branch left `base_ref`.

    If none has, all are given. What a player may not change gets a failing verdict of its own.
    """
    start = Path(os.path.abspath(event_path or "."))
    with copy_of_base(Repository(start), base_ref) as copy:
        event = _find_event_at_base(copy, start, looks_above=event_path is None)
        return _ChangeChecker(copy, event, kept).check()


def _find_event_at_base(copy: BaseCopy, start: Path, looks_above: bool) -> Event:
    """Only the base is searched: the change may have removed the file, or added a nearer one."""
    candidates = [start, start / FILE_NAME]
    if looks_above:
        candidates.extend(folder / FILE_NAME for folder in start.parents)
    for candidate in candidates:
        file = copy.counterpart(candidate)
        if file.is_relative_to(copy.folder) and file.is_file():
            return find_event(file)
    raise SetupError(
        f"{copy.ref} has no {FILE_NAME} at {places.short_path(start)}, or only a link; "
        "an organiser must put a new event there before changes can be checked against it"
    )


def _owner_key(verdict: Verdict) -> str:
    """A file that is nobody's stands for itself."""
    return verdict.owner.key if verdict.owner else verdict.source


class _ChangeChecker:
    def __init__(self, copy: BaseCopy, event: Event, kept: Kept) -> None:
        self._copy = copy
        self._event = event
        self._kept = kept
        self._workspace, self._checker = self._open()

    def check(self) -> CheckResults:
        players_paths, roles_by_path = self._sort_changed_paths()
        refusals = []
        for path, role in roles_by_path.items():
            source = self._event.source_name(self._copy.folder / path)
            refusals.append(self._refusal(source, protected_file_finding(role)))

        try:
            results = self._check_decklists(players_paths)
        except DeckcliError as error:
            if not refusals:
                raise
            # The decklists may have moved to where only the changed event.toml looks for them.
            cause = without_copy_path(str(error), self._copy.folder, self._copy.ref)
            results = self._results(refusals, is_partial=True)
            return results._replace(warnings=[f"no decklist was checked: {cause}"])
        results = results._replace(verdicts=[*refusals, *results.verdicts])
        return results._replace(warnings=self._checker.intake_warnings())

    def _sort_changed_paths(self) -> tuple[list[str], Mapping[str, str]]:
        """Those that a player may change, and the others with what each is."""
        copy = self._copy
        protected = ProtectedFiles(copy, self._event, self._checker.format)
        links = protected.links_at_base()
        if links:
            raise DeckcliError(f"{copy.ref}:{links[0]} is a link, and --base follows none")

        changed_paths = copy.committed_changes()
        for path in copy.uncommitted_paths:
            if not protected.is_in_home(path):  # where deckcli itself writes
                changed_paths.add(path)
        players_paths = []
        roles_by_path = {}
        for path in sorted(changed_paths):
            role = protected.role_of(path)
            if not role and copy.is_link_now(path):
                role = "a link"
            if role:
                roles_by_path[path] = role
            else:
                players_paths.append(path)
        return players_paths, roles_by_path

    def _check_decklists(self, paths: Sequence[str]) -> CheckResults:
        before = self._decklists_before(paths)
        self._copy.put_as_now(paths)
        self._workspace, self._checker = self._open()
        checker = self._checker
        verdicts = checker.check_all()
        set_aside = checker.set_aside
        after = touched_players.sent_decklists(checker, verdicts)
        touched = touched_players.touched_decklists(before, after)

        refusals = []
        owners = touched_players.distinct_owners(touched, before, after)
        if len(owners) > 1:
            finding = touched_players.several_players_finding(owners)
            refusal = self._refusal(_WHOLE_CHANGE, finding)
            refusals.append(refusal._replace(container=Container(file="")))

        if touched:
            keys = {decklist.owner.key for decklist in touched}
            verdicts = [verdict for verdict in verdicts if _owner_key(verdict) in keys]
            verdicts = self._with_removals(verdicts, before, after)
            set_aside = [decklist for decklist in set_aside if decklist.player.key in keys]
        elif not checker.submissions:  # nobody is missing before the first decklist is in
            verdicts = []
        strays = checker.check_strays([str(self._copy.folder / path) for path in paths])
        results = self._results([*refusals, *verdicts, *strays], is_partial=bool(touched))
        return results._replace(set_aside=set_aside)

    def _with_removals(
        self,
        verdicts: Sequence[Verdict],
        before: Sequence[SentDecklist],
        after: Sequence[SentDecklist],
    ) -> list[Verdict]:
        """A removal takes the place of the verdict that its player is missing."""
        removed = touched_players.removed_decklists(before, after, self._event.decks_per_player)
        keys = {decklist.owner.key for decklist in removed}
        kept = [each for each in verdicts if not (is_missing(each) and _owner_key(each) in keys)]
        format_id = self._checker.format.id
        return kept + [touched_players.removal_verdict(each, format_id) for each in removed]

    def _decklists_before(self, paths: Sequence[str]) -> list[SentDecklist]:
        self._copy.put_as_before(paths)
        _, checker = self._open()
        try:
            verdicts = checker.check_all()
        except DeckcliError:
            return []  # none could be read, so every decklist is new
        return touched_players.sent_decklists(checker, verdicts)

    def _open(self) -> tuple[Workspace, EventChecker]:
        """The event with the decklists that the copy has now."""
        workspace = Workspace(
            self._event.day,
            more_roots=[self._event.folder],
            current_folder=self._copy.counterpart(Path.cwd()),
        )
        checker = EventChecker(
            self._event,
            deck_checker=workspace.checker,
            catalogues=workspace.catalogues,
            use_lock=True,
            kept=self._kept,
        )
        return workspace, checker

    def _refusal(self, source: str, finding: Finding) -> Verdict:
        format_id = self._checker.format.id
        return Verdict(source=source, format=format_id, findings=[finding], format_from="event")

    def _results(self, verdicts: Sequence[Verdict], is_partial: bool) -> CheckResults:
        real_folder = self._copy.repository.top / self._copy.path_of(self._event.folder)
        return CheckResults(
            verdicts=verdicts,
            day=self._event.day,
            card_data=self._workspace.card_data(),
            title=self._event.name,
            folder=Path(os.path.relpath(real_folder)).as_posix(),
            is_event=True,
            is_partial=is_partial,
        )
