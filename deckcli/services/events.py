"""Applies an event to its lists. The event's format and date beat anything that a list says."""

import os
import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from deckcli.base import files
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import did_you_mean, join_words, pluralize
from deckcli.decklists import submissions
from deckcli.events import lock, rulings
from deckcli.events.event import Event
from deckcli.events.intake import collect
from deckcli.events.players import Players
from deckcli.formats import FormatOnDate
from deckcli.formats.registry import UnknownFormatError
from deckcli.legality.format_checker import FormatChecker
from deckcli.model import Finding, Ruling, Submission, Verdict
from deckcli.services.workspace import Workspace

Tracker = Callable[[Sequence[Submission]], Iterable[Submission]]

_PLAYER_LINE = re.compile(r"(?im)^#? *player *: *(\S.{0,199})")


class DeckCheck:
    def __init__(self, event: Event, use_lock: bool = True) -> None:
        self.event = event
        self.workspace = workspace = Workspace(event.day, more_roots=[event.folder])
        try:
            format = workspace.formats.find(event.format, event.folder)
        except UnknownFormatError as error:
            raise event.document.error(["format"], str(error)) from None
        if event.list_date and not format.ban_list_series:
            raise event.document.error(["list_date"], f"{format.id} has no dated lists")
        self.format = format = format._replace(list_date=event.list_date or format.list_date)
        self.lock = (
            lock.apply_lock(event, format, workspace.catalogues)
            if use_lock and event.lock_path.exists()
            else None
        )
        ban_list_lookup = (
            self.lock and self.lock.ban_list_lookup
        ) or workspace.formats.ban_list_lookup(format, event.day)
        self.format_on_date = FormatOnDate(
            workspace.formats.card_pool(format), event.day, ban_list_lookup
        )
        self.format_checker = FormatChecker(self.format_on_date, strict=True)
        self._checker = workspace.checker
        self._checker.use_format_checker(self.format_checker)

    @cached_property
    def lists(self) -> dict[str, Submission]:
        return {
            submission.source: submission
            for submission in collect(self.event, self.format_on_date.card_pool.heading_reader)
        }

    def run(
        self,
        names: Sequence[str] = (),
        changed: bool = False,
        track: Tracker = iter,
        keep_decks: bool = True,
    ) -> list[Verdict]:
        """The verdicts on all lists, or on those named. With `changed`, the names are any files that a push changed."""
        verdicts, players = self._all(track, keep_decks)
        chosen = {source for name in names for source in self._at(name)}
        if not names or (changed and (not chosen or any(map(self._affects_all, names)))):
            return verdicts
        others = [] if changed else [name for name in dict.fromkeys(names) if not self._at(name)]
        unsent = []
        for name in others:
            if os.path.isfile(name):  # a player may try a list that has not been sent in
                trial = submissions.single(name)._replace(source=self.event.relative(name))
                unsent.append(self._verdict(trial, keep_decks))
            elif sources := players.sources_of(name):
                chosen.update(sources)
            else:
                hint = did_you_mean(name, [*self.lists, *players.known()])
                raise DeckcliError(f'the event has no list or player "{name}"{hint}')
        return [*(verdict for verdict in verdicts if verdict.source in chosen), *unsent]

    def _all(self, track: Tracker, keep_decks: bool) -> tuple[list[Verdict], Players]:
        """Even one list's verdict needs the others: its player may have sent two."""
        verdicts = [
            self._verdict(submission, keep_decks) for submission in track(list(self.lists.values()))
        ]
        players = Players(self.event, verdicts)
        by_deck: dict[str, list[Ruling]] = {}
        for ruling in self.event.rulings:
            by_deck.setdefault(ruling.deck, []).append(ruling)
        for index, submission in enumerate(self.lists.values()):
            verdicts[index] = players.applied(verdicts[index])
            if by_deck and (own := by_deck.get(rulings.subject(submission))):
                verdicts[index] = rulings.ruled(verdicts[index], submission, own)
        return [*verdicts, *players.without_lists(self.format.id)], players

    def idle_rulings(self) -> list[str]:
        """The lists that have a ruling, and that the event does not have."""
        subjects = set(map(rulings.subject, self.lists.values())) if self.event.rulings else ()
        return list(
            {ruling.deck: None for ruling in self.event.rulings if ruling.deck not in subjects}
        )

    def _at(self, name: str) -> Sequence[str]:
        """The lists at a path, or inside it, from the current folder or from the event's."""
        return self._places.get(self.event.relative(name or ".")) or self._places.get(
            name.replace("\\", "/"), ()
        )

    @cached_property
    def _places(self) -> dict[str, list[str]]:
        places = {".": list(self.lists)}
        for source in self.lists:
            for end in re.finditer(r"[/#]|\Z", source):
                places.setdefault(source[: end.start()], []).append(source)
        return places

    def _affects_all(self, name: str) -> bool:
        roster = self.event.roster
        is_roster = isinstance(roster, str) and self.event.relative(name) == os.path.normpath(
            roster
        )
        return is_roster or name.endswith((".toml", ".lock"))

    def _verdict(self, submission: Submission, keep_deck: bool) -> Verdict:
        verdict = self._checker.check(submission, self.format)
        if (
            not verdict.deck and not verdict.player
        ):  # a list that cannot be read may still say whose it is
            with suppress(UnreadableError):
                if line := _PLAYER_LINE.search(files.decode(submission.read_bytes())):
                    verdict = verdict._replace(
                        headers={**verdict.headers, "player": line[1].strip()}
                    )
        more = (
            list(self._remarks(verdict))
            if self.lock or self.event.require or "format" in verdict.headers
            else None
        )
        findings = [*verdict.findings, *more] if more else verdict.findings
        deck = verdict.deck if keep_deck else None
        if deck:  # nothing reads the mentions from here on, and a large event has millions
            deck = deck._replace(
                line_numbers=array("I", deck.line_numbers),
                decklist=deck.decklist._replace(card_lines=(), line_numbers=()),
            )
        return verdict._replace(
            findings=findings, deck=deck, format_from="event", container=submission.container
        )

    def _remarks(self, verdict: Verdict) -> Iterator[Finding]:
        for key in self.event.require:
            if verdict.deck and not verdict.headers.get(key):
                fix = f'add a line "# {key}: ..." to the list'
                yield Finding(
                    "missing-detail", "unverified", f"the list does not state its {key}", fix=fix
                )
        if verdict.headers.get("format", self.format.id).lower() != self.format.id.lower():
            yield Finding(
                "reading",
                "note",
                f"the list names another format; the event's, {self.format.id}, applies",
            )
        if not self.lock or not verdict.deck:
            return
        if late := lock.unlocked(
            {entry.card: None for entry in verdict.deck.entries},
            self.format_on_date.card_pool.catalogue,
        ):
            message = f"the lock lacks {pluralize(len(late), 'card')}, looked up in the catalogue: {join_words(late, most=3)}"
            yield Finding("not-in-lock", "note", message, late, fix="run `deckcli event lock`")
        if self.lock.rules_changed:
            message = f"the rules of {self.format.id} have changed since the event was locked"
            yield Finding("old-lock", "note", message, fix="run `deckcli event lock`")
