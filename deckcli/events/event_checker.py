"""Gives the verdicts on an event's decklists.

The event's format and date override anything that a decklist says.
"""

import os
from collections.abc import Sequence
from functools import cached_property

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean
from deckcli.cards.catalogue import Catalogue
from deckcli.decklists import submissions
from deckcli.decklists.headings import EMAIL_KEYS, PLAYER_ID_KEYS
from deckcli.events import loose_cards
from deckcli.events.event import Event
from deckcli.events.intake import Intake, collect_submissions, intake_warnings
from deckcli.events.lock import EventLock, apply_lock, lock_notes
from deckcli.events.player_findings import missing_detail
from deckcli.events.players import Players
from deckcli.events.row_rulings import rulings_by_source
from deckcli.events.rulings import apply_rulings
from deckcli.events.selection import SourceFinder, affects_every_decklist
from deckcli.events.stated_player import stated_headers
from deckcli.formats import FormatOnDate, FormatRegistry
from deckcli.formats.registry import UnknownFormatError
from deckcli.legality import DeckChecker
from deckcli.legality.batches import Batch, Kept
from deckcli.legality.format_checker import FormatChecker
from deckcli.model import Finding, Format, Player, Restrictions, SetAside, Submission, Verdict


class NoSuchNameError(DeckcliError):
    """A name is that of no decklist, folder or player of the event."""


class EventChecker:
    def __init__(
        self,
        event: Event,
        *,
        deck_checker: DeckChecker,
        catalogues: dict[str, Catalogue],
        use_lock: bool,
        kept: Kept,
    ) -> None:
        """`deck_checker` and `catalogues` are changed to suit the event, so must not be shared."""
        self._event = event
        self._deck_checker = deck_checker
        self._kept: Kept = "deck" if event.looks_across_decks else kept
        self.is_partial = False
        """Whether a check has given only some of the event's verdicts."""
        self.set_aside: Sequence[SetAside] = ()
        """The late and superseded decklists of the players whom the last check was about."""
        self._player_warnings: Sequence[str] = ()

        formats = deck_checker.formats
        self.format = _find_format(event, formats)
        self._lock: EventLock | None = None
        if use_lock and event.lock_path.exists():
            self._lock = apply_lock(event, self.format, catalogues)
        if event.aliases:
            from deckcli.events.aliases import apply_aliases

            apply_aliases(event, self.format, catalogues[self.format.game.id])
        self.format_on_date = self._find_format_on_date(formats)
        deck_checker.use_format_checker(FormatChecker(self.format_on_date, strict=True))

    def _find_format_on_date(self, formats: FormatRegistry) -> FormatOnDate:
        day = self._event.day
        if self._lock and self._lock.ban_list_lookup:
            ban_list_lookup = self._lock.ban_list_lookup
            return FormatOnDate(formats.card_pool(self.format), day, ban_list_lookup)
        return formats.on_date(self.format, day)

    @cached_property
    def _intake(self) -> Intake:
        return collect_submissions(self._event, self.format_on_date.card_pool.heading_reader)

    @property
    def submissions(self) -> dict[str, Submission]:
        """The event's decklists, by source, with those that do not count."""
        return self._intake.submissions

    def intake_doubts(self, source: str) -> Sequence[Finding]:
        """What is in doubt about how a decklist came in, such as another one in its row."""
        answer = self._intake.answers.get(source)
        return [*self._intake.doubts.get(source, ()), *(answer.doubts if answer else ())]

    def intake_warnings(self) -> list[str]:
        return [*intake_warnings(self._event, self._intake), *self._player_warnings]

    def refuse_no_decklists(self) -> None:
        if not self.submissions:
            raise DeckcliError(f"there are no decklists in {', '.join(self._event.decklist_paths)}")

    def counted_submissions(self) -> list[Submission]:
        """The decklists that are neither late nor superseded."""
        sent = list(self.submissions.values())
        if not self._intake.answers and not any(submission.correction for submission in sent):
            return sent
        _verdicts, players = self._check_with_players()
        return [submission for submission in sent if submission.source not in players.set_aside]

    def check_all(self) -> list[Verdict]:
        """A verdict on each decklist that counts, and on each player who is missing."""
        verdicts, _players = self._check_with_players()
        return verdicts

    def check_changed(self, changed_files: Sequence[str]) -> list[Verdict]:
        """The verdicts on the decklists among the files that a push changed.

        If there are none, or if one of the files affects every decklist, all verdicts are given.
        """
        verdicts, players = self._check_with_players()
        finder = SourceFinder(self._event, self.submissions)
        sources = {source for file in changed_files for source in finder.sources_at(file)}
        affects_all = any(affects_every_decklist(self._event, file) for file in changed_files)
        if sources and not affects_all:
            verdicts = self._select(verdicts, sources, players)
        return [*verdicts, *self.check_strays(changed_files)]

    def check_strays(self, changed_files: Sequence[str]) -> list[Verdict]:
        """A verdict on each of these files that seems to be a decklist, but is not the event's."""
        from deckcli.events.outside_lists import verdict_on_stray_file

        finder = SourceFinder(self._event, self.submissions)
        others = [file for file in dict.fromkeys(changed_files) if not finder.sources_at(file)]
        verdicts = [verdict_on_stray_file(self._event, file, self.format.id) for file in others]
        return [verdict for verdict in verdicts if verdict]

    def check_named(self, names: Sequence[str]) -> list[Verdict]:
        """The verdicts on these files, folders or players. A player may go by an id or address."""
        verdicts, players = self._check_with_players()
        finder = SourceFinder(self._event, self.submissions)
        sources: set[str] = set()
        trial_verdicts = []
        for name in dict.fromkeys(names):
            if finder.sources_at(name):
                players.refuse_only_superseded(finder.sources_at(name))
                sources.update(finder.sources_at(name))
            elif os.path.isfile(name):
                trial_verdicts.append(self._check_trial(name))
            elif players.sources_of(name):
                sources.update(players.sources_of(name))
            else:
                hint = did_you_mean(name, [*self.submissions, *players.names()])
                raise NoSuchNameError(f'the event has no decklist or player "{name}"{hint}')
        named_verdicts = self._select(verdicts, sources, players)
        self.is_partial |= bool(trial_verdicts)
        return named_verdicts + trial_verdicts

    def _select(
        self, verdicts: list[Verdict], sources: set[str], players: Players
    ) -> list[Verdict]:
        """A late decklist has no verdict, but its player may be missing for it."""
        self.set_aside = [each for each in self.set_aside if each.source in sources]
        keys = {each.player.key for each in self.set_aside}
        sources = sources.union(players.absentee_sources(keys))
        selected = [verdict for verdict in verdicts if verdict.source in sources]
        self.is_partial = len(selected) < len(verdicts)
        return selected

    def _check_trial(self, path: str) -> Verdict:
        """A player may try a decklist that has not been sent in."""
        submission = submissions.from_argument(path)._replace(source=self._event.source_name(path))
        verdict = self.check_alone(submission)
        return verdict._replace(owner=Player(key=f"/trial/{path}", name=verdict.player))

    def _check_with_players(self) -> tuple[list[Verdict], Players]:
        """Checks every decklist. Even one verdict needs them all: its player may have sent two."""
        all_submissions = list(self.submissions.values())
        verdicts = self.check_each_alone(all_submissions)
        players = Players(self._event, self._intake, verdicts)
        self._player_warnings = players.warnings()
        self.set_aside = list(players.set_aside.values())
        counted = [each for each in all_submissions if each.source not in players.set_aside]
        verdicts = [verdict for verdict in verdicts if verdict.source not in players.set_aside]
        rulings = rulings_by_source(self._event.rulings, counted)

        # The verdicts are replaced in place, so that a large event's are not in memory twice.
        for index, verdict in enumerate(verdicts):
            verdicts[index] = players.complete_verdict(verdict)
        if self._event.looks_across_decks:
            from deckcli.events.across_decks import with_findings_across_decks

            verdicts = with_findings_across_decks(verdicts, self._event, self.format_on_date)
        for index, submission in enumerate(counted):
            if submission.source in rulings:
                verdict = verdicts[index]
                verdicts[index] = apply_rulings(verdict, submission, rulings[submission.source])
            if players.is_from_nobody(submission.source):
                verdicts[index] = verdicts[index]._replace(owner=None)
        verdicts.extend(players.absentee_verdicts(self.format.id))
        return verdicts, players

    def check_each_alone(self, decklists: Sequence[Submission]) -> list[Verdict]:
        def check_one(submission: Submission) -> list[Verdict]:
            return [self.check_alone(submission)]

        return Batch(decklists, check_one, self._deck_checker.formats, self._kept).verdicts()

    def check_alone(self, submission: Submission) -> Verdict:
        """The verdict on a decklist by itself, before players and rulings are considered."""
        verdict = self._deck_checker.check(submission, self.format)
        if not verdict.deck:  # it may still say whose it is
            verdict = verdict._replace(headers={**stated_headers(submission), **verdict.headers})
        verdict = self._with_loose_cards_doubted(verdict)

        findings = verdict.findings
        event_findings = self._event_findings(verdict)
        if submission.correction:
            from deckcli.events.entries import entry_note

            event_findings.append(entry_note(submission.correction))
        if event_findings:
            findings = [*findings, *event_findings]
        return verdict._replace(
            findings=findings, format_from="event", container=submission.container
        )

    def _with_loose_cards_doubted(self, verdict: Verdict) -> Verdict:
        card_pool = self.format_on_date.card_pool
        for zone in loose_cards.empty_one_card_zones(verdict, card_pool):
            answer = self._intake.answers.get(verdict.source)
            if answer:
                verdict = loose_cards.with_doubt_of_zone(verdict, zone, answer, card_pool)
        return verdict

    def _event_findings(self, verdict: Verdict) -> list[Finding]:
        findings = []
        for detail in self._event.required_details:
            if verdict.deck and not _states(verdict, detail):
                findings.append(missing_detail(detail))

        stated_format = verdict.headers.get("format")
        if stated_format is not None and stated_format.lower() != self.format.id.lower():
            message = f"the decklist names another format; the event uses {self.format.id}"
            findings.append(Finding(rule="reading", severity="note", message=message))

        if self._lock and verdict.deck:
            findings.extend(lock_notes(self._lock, verdict.deck, self.format_on_date))
        return findings


def _find_format(event: Event, formats: FormatRegistry) -> Format:
    try:
        format = formats.find(event.format_name, event.folder)
    except UnknownFormatError as error:
        raise event.document.error(["format"], str(error)) from None
    if event.list_date and not format.ban_list_series:
        raise event.document.error(["list_date"], f"{format.id} has no dated ban lists")
    if event.already_released:
        exceptions = Restrictions(already_released=event.already_released, document=event.document)
        format = format._replace(own_lists=[*format.own_lists, exceptions])
    return format._replace(list_date=event.list_date or format.list_date)


def _states(verdict: Verdict, detail: str) -> bool:
    """`Konami ID: 0101` states a player id."""
    for synonyms in (PLAYER_ID_KEYS, EMAIL_KEYS):
        if detail in synonyms:
            return any(verdict.headers.get(key) for key in synonyms)
    return bool(verdict.headers.get(detail))
