"""Gives the verdict on any number of decks, in any formats, on one day."""

from datetime import date

from deckcli.base.errors import UnreadableError
from deckcli.base.memo import Memo
from deckcli.formats import FormatOnDate
from deckcli.formats.deck_reader import DeckReader, NoGameError, OpenedDeck
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.format_checker import FormatChecker
from deckcli.legality.other_formats import OtherFormats
from deckcli.model import Finding, Format, Submission, Verdict

_NOTICE_DAYS = 30
"""How long before a past ban list took effect it counts as announced."""


class DeckChecker:
    def __init__(self, reader: DeckReader, day: date) -> None:
        self.reader = reader
        self.formats = reader.formats
        self.day = day
        self._format_checkers = Memo(self._new_format_checker)
        self._other_formats_by_game = Memo(self._new_other_formats)

    def format_checker(self, format: Format) -> FormatChecker:
        return self._format_checkers[format]

    def use_format_checker(self, format_checker: FormatChecker) -> None:
        """Check its format with this one from now on. An event brings its own."""
        self._format_checkers[format_checker.format_on_date.format] = format_checker

    def check(self, submission: Submission, format: Format | None = None) -> Verdict:
        """A decklist that cannot be read is `unverified`, not an error."""
        try:
            return self.verdict(self.reader.open(submission, format))
        except UnreadableError as error:
            return unreadable_verdict(submission, format, error)

    def verdict(self, opened: OpenedDeck) -> Verdict:
        deck_counts = DeckCounts(opened.deck)
        verdict = self._format_checkers[opened.format].check_counts(deck_counts)
        if opened.format_from == "option":
            return verdict

        legal_in: list[str] = []
        fails_in_a_guess = opened.format_from == "guess" and verdict.verdict == "illegal"
        if fails_in_a_guess and not deck_counts.unknown:
            other_formats = self._other_formats_by_game[opened.deck.game.id]
            legal_in = other_formats.allowing(deck_counts, opened.format)
        return verdict._replace(format_from=opened.format_from, legal_in=legal_in)

    def other_formats_allowing(self, opened: OpenedDeck) -> list[str]:
        """The ids of the formats, besides the one that it was read in, where a deck is legal."""
        if not all(entry.card.known for entry in opened.deck.entries):
            return []  # which spares loading any of them
        other_formats = self._other_formats_by_game[opened.deck.game.id]
        return other_formats.allowing(DeckCounts(opened.deck), opened.format)

    def check_in_every_format(
        self, submission: Submission, format: Format | None = None
    ) -> list[Verdict]:
        """A verdict for each format of the deck's game."""
        try:
            opened = self.reader.open(submission, format)
        except UnreadableError as error:
            return [unreadable_verdict(submission, format, error)]

        formats = self.formats.of_game(opened.deck.game)
        if opened.format not in formats:
            formats.append(opened.format)
        verdicts = []
        for other in formats:
            format_checker = self.format_checker(other)
            deck = self.reader.reread(submission, opened.deck.decklist, other)
            verdicts.append(format_checker.check(deck))
        return verdicts

    def _new_format_checker(self, format: Format) -> FormatChecker:
        format_on_date = self.formats.on_date(format, self.day)
        return FormatChecker(format_on_date, announced=self._announced(format_on_date))

    def _announced(self, format_on_date: FormatOnDate) -> FormatOnDate | None:
        """The format under its next ban list, if players could know that list on the day."""
        format = format_on_date.format
        lookup = format_on_date.ban_list_lookup
        if not lookup or not lookup.following or format.list_date:
            return None
        first_day = lookup.following.effective
        if first_day > date.today() or (first_day - self.day).days <= _NOTICE_DAYS:
            return self.formats.on_date(format, first_day)
        return None

    def _new_other_formats(self, game_id: str) -> OtherFormats:
        formats = self.formats.of_game(self.formats.games.get(game_id), skip_broken=True)
        card_pools = [self.formats.card_pool(format) for format in formats]
        return OtherFormats(card_pools, self.format_checker)


def unreadable_verdict(
    submission: Submission, format: Format | None, error: UnreadableError
) -> Verdict:
    return Verdict(
        source=submission.source,
        format=format.id if format else None,
        findings=[_unreadable_finding(error)],
        headers=submission.headers,
    )


def _unreadable_finding(error: UnreadableError) -> Finding:
    if isinstance(error, NoGameError) and error.decklist.card_lines:
        names = [card_line.readings[-1].name for card_line in error.decklist.card_lines]
        return Finding(
            rule="unknown-card",
            severity="unverified",
            message=error.cause,
            cards=list(dict.fromkeys(names)),
            lines=list(dict.fromkeys(error.decklist.line_numbers)),
        )
    lines = [error.line] if error.line else []
    return Finding(rule="unreadable", severity="unverified", message=error.cause, lines=lines)
