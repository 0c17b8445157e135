"""Applies an event to its lists. The event's format and date beat anything that a list says."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from deckcli.base.errors import DeckcliError
from deckcli.base.words import counted, did_you_mean, listed
from deckcli.decklists import submissions
from deckcli.events import lock, rulings
from deckcli.events.event import Event
from deckcli.events.intake import collect
from deckcli.events.players import Players
from deckcli.legality import Judge
from deckcli.legality.library import Library
from deckcli.legality.referee import Referee
from deckcli.model import Finding, Ruling, Submission, Verdict
from deckcli.rulesets import Rulebook
from deckcli.rulesets.finding import UnknownFormatError

Tracker = Callable[[Sequence[Submission]], Iterable[Submission]]


class DeckCheck:
    def __init__(self, event: Event, use_lock: bool = True) -> None:
        self.event = event
        self.library = library = Library([event.folder])
        try:
            ruleset = library.formats.find(event.format, event.folder)
        except UnknownFormatError as error:
            raise event.document.error(["format"], str(error)) from None
        if event.list_date and not ruleset.lists:
            raise event.document.error(["list_date"], f"{ruleset.id} has no dated lists")
        self.ruleset = ruleset = ruleset._replace(list_date=event.list_date or ruleset.list_date)
        self.lock = lock.apply_lock(event, ruleset, library) if use_lock and event.lock_path.exists() else None
        in_force = (self.lock and self.lock.in_force) or library.in_force(ruleset, event.day)
        self.book = Rulebook(library.layout(ruleset), event.day, in_force)
        self.referee = Referee(self.book, strict=True)
        self._judge = Judge(event.day, library)
        self._judge.appoint(self.referee)

    def run(
        self, names: Sequence[str] = (), changed: bool = False, track: Tracker = iter, keep_decks: bool = True
    ) -> list[Verdict]:
        """The verdicts on all lists, or on those named. With `changed`, the names are any files that a push changed."""
        found = collect(self.event)
        chosen = {name: self.named(name, found) for name in names}
        if changed and (not any(chosen.values()) or any(name.endswith((".toml", ".lock")) for name in names)):
            chosen = {}
        elif not changed:  # a player may try a list that has not been sent in
            chosen |= {name: [submissions.single(name)] for name in names if not chosen[name] and os.path.isfile(name)}
        everyone = {s.source: s for s in (*found, *(s for group in chosen.values() for s in group))}
        verdicts = [self._verdict(submission, keep_decks) for submission in track(list(everyone.values()))]
        players = Players(self.event, verdicts[: len(found)])
        sources = {submission.source for group in chosen.values() for submission in group}
        for name in (name for name, group in chosen.items() if not group and not changed):
            if not (own := [v.source for v in verdicts[: len(found)] if players.is_from(v, name)]):
                raise DeckcliError(f'the event has no list or player "{name}"{did_you_mean(name, everyone)}')
            sources.update(own)
        by_deck: dict[str, list[Ruling]] = {}
        for ruling in self.event.rulings:
            by_deck.setdefault(ruling.deck, []).append(ruling)
        for index, verdict in enumerate(verdicts):
            if index < len(found) and (more := list(players.findings(verdict))):
                verdicts[index] = verdict = verdict._replace(findings=[*more, *verdict.findings])
            if verdict.source in by_deck:
                verdicts[index] = rulings.ruled(verdict, everyone[verdict.source], by_deck[verdict.source])
        if chosen:
            return [verdict for verdict in verdicts if verdict.source in sources]
        return [*verdicts, *players.without_lists(self.ruleset.id)]

    def named(self, name: str, found: Sequence[Submission]) -> list[Submission]:
        """The lists at a path, or inside it, from the current folder or from the event's."""
        for path in (Path(os.path.relpath(name or ".", self.event.folder)).as_posix(), name.replace("\\", "/")):
            inside = (f"{path}/", f"{path}#") if path != "." else ""
            if matching := [s for s in found if s.source == path or s.source.startswith(inside)]:
                return matching
        return []

    def _verdict(self, submission: Submission, keep_deck: bool) -> Verdict:
        verdict = self._judge.check(submission, self.ruleset)
        more = list(self._remarks(verdict)) if self.lock or "format" in verdict.headers else None
        findings = [*verdict.findings, *more] if more else verdict.findings
        deck = verdict.deck if keep_deck else None
        return verdict._replace(findings=findings, deck=deck, format_from="event", within=submission.within)

    def _remarks(self, verdict: Verdict) -> Iterator[Finding]:
        if verdict.headers.get("format", self.ruleset.id).lower() != self.ruleset.id.lower():
            yield Finding("reading", "note", f"the list names another format; the event's, {self.ruleset.id}, applies")
        if not self.lock or not verdict.deck:
            return
        if late := lock.unlocked({entry.card: None for entry in verdict.deck.entries}, self.book.layout.catalogue):
            message = f"the lock lacks {counted(len(late), 'card')}, looked up in the catalogue: {listed(late, most=3)}"
            yield Finding("not-in-lock", "note", message, late, fix="run `deckcli event lock`")
        if self.lock.rules_changed:
            message = f"the rules of {self.ruleset.id} have changed since the event was locked"
            yield Finding("old-lock", "note", message, fix="run `deckcli event lock`")
