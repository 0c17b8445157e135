"""Work on roles and odds, which is done on other threads so that no key waits for it."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.builder.draft import Draft
from deckcli.model import Format
from deckcli.services.dealing import draw_pile_of
from deckcli.services.labels import label_cards
from deckcli.services.odds import OddsRequest, open_calculator
from deckcli.services.opening import Opening, find_opening
from deckcli.services.search import search_cards
from deckcli.services.workspace import Workspace

LabelsByKey = Mapping[str, Sequence[str]]
"""Tags, groups and roles by card key, as the other thread has its own card objects."""


class Analysis(NamedTuple):
    draft: Draft
    labels: LabelsByKey
    opening: Opening | None = None
    problems: Sequence[str] = ()


class Analyser:
    """Of the drafts that come while it is busy, it takes only the last."""

    def __init__(self, workspace: Workspace, deliver: Callable[[Analysis], object]) -> None:
        """`deliver` is called on the other thread."""
        self._main_workspace = workspace
        self._deliver = deliver
        self._lock = threading.Lock()
        self._waiting: Draft | None = None
        self._is_running = False

    def request(self, draft: Draft) -> None:
        with self._lock:
            self._waiting = draft
            if self._is_running:
                return
            self._is_running = True
        _start_thread(self._work)

    @cached_property
    def _workspace(self) -> Workspace:
        return _workspace_like(self._main_workspace)

    def _work(self) -> None:
        for draft in iter(self._take_waiting, None):
            try:
                analysis = analyse(self._workspace, draft)
            except DeckcliError as error:
                analysis = Analysis(draft, labels={}, problems=[str(error)])
            except Exception as error:  # a fault in the odds must not cost the player's edits
                analysis = Analysis(draft, labels={}, problems=[f"the odds failed: {error!r}"])
            with suppress(RuntimeError):  # the editor has closed
                self._deliver(analysis)

    def _take_waiting(self) -> Draft | None:
        with self._lock:
            draft = self._waiting
            self._waiting = None
            self._is_running = draft is not None
        return draft


def analyse(workspace: Workspace, draft: Draft) -> Analysis:
    format = workspace.formats.find(str(draft.format.path))
    deck = draw_pile_of(workspace.reader.reopen(draft.deck, format))
    calculator = open_calculator(workspace, deck, OddsRequest())
    labels = label_cards(calculator)
    # A row may have room for only one label, and the player's own words come first.
    roles = calculator.groups.role_names()
    labels_by_key = {
        card.key: sorted(names, key=roles.__contains__) for card, names in labels.by_card.items()
    }
    try:
        opening = find_opening(calculator)
    except DeckcliError as error:
        return Analysis(draft, labels_by_key, problems=labels.problems or [str(error)])
    return Analysis(draft, labels_by_key, opening, labels.problems)


def index_role(workspace: Workspace, format: Format, role: str, done: Callable[[], object]) -> None:
    """Fills the cache for a role, so that the editor's own searches for it are quick."""

    def work() -> None:
        with suppress(DeckcliError):  # the editor's own search shows it
            search_cards(
                _workspace_like(workspace), f"is:{role}", format_name=str(format.path), limit=0
            )
        with suppress(RuntimeError):  # the editor has closed
            done()

    _start_thread(work)


def _start_thread(work: Callable[[], None]) -> None:
    """Textual's own workers are waited for on quitting, and a daemon is not."""
    threading.Thread(target=work, daemon=True).start()


def _workspace_like(workspace: Workspace) -> Workspace:
    """A database connection and its caches are not safe to share between threads."""
    return Workspace(workspace.day, more_roots=list(workspace.games.roots))
