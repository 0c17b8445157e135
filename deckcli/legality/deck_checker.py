"""Takes a submission all the way: read it, find its format, resolve its cards, and give the verdict."""

from datetime import date
from typing import Literal, NamedTuple

from deckcli import decklists
from deckcli.base import files
from deckcli.base.errors import UnreadableError
from deckcli.base.memo import Memo
from deckcli.formats.guessing import Guesser
from deckcli.formats.registry import UnknownFormatError
from deckcli.legality.deck_counts import Tally
from deckcli.legality.format_checker import Referee
from deckcli.legality.other_formats import Rivals
from deckcli.model import Deck, Decklist, Finding, Ruleset, Submission, Verdict
from deckcli.services.workspace import Library

_ANY_GAME = decklists.Dialect()


class Opened(NamedTuple):
    """A deck with the format that it was read in."""

    deck: Deck
    ruleset: Ruleset
    format_from: Literal["option", "header", "guess"]


class NoGameError(UnreadableError):
    """No game has any of a list's cards, so no format can be guessed."""

    def __init__(self, decklist: Decklist) -> None:
        unknown = "no game at hand has any of this list's cards; name its format with -f, or run `deckcli db sync`"
        super().__init__(unknown if decklist.mentions else "the list has no cards; name its format with -f")
        self.decklist = decklist


class Judge:
    """Checks any number of decks on one day."""

    def __init__(self, day: date | None = None, library: Library | None = None) -> None:
        self.day = day or date.today()
        self.library = library or Library()
        self._guesser = Guesser(self.library)
        self._referees: dict[int, Referee] = {}
        self._rivals = Memo(self._rivals_in)

    def referee(self, ruleset: Ruleset) -> Referee:
        if id(ruleset) not in self._referees:  # the referee keeps its ruleset alive, so the id stays unique
            self._referees[id(ruleset)] = self.library.referee(ruleset, self.day)
        return self._referees[id(ruleset)]

    def appoint(self, referee: Referee) -> None:
        """Have this referee judge its format, in place of the usual one."""
        self._referees[id(referee.book.ruleset)] = referee

    def open(self, submission: Submission, ruleset: Ruleset | None = None) -> Opened:
        """Read a deck in the given format, else the one its header names, else the likeliest."""
        text = files.decode(submission.fetch())
        decklist = decklists.parse(text, self.library.layout(ruleset).dialect if ruleset else _ANY_GAME)
        if ruleset:
            return Opened(self._resolve(submission, decklist, ruleset), ruleset, "option")
        ruleset, format_from = self._format_of(decklist)
        deck = self._reread(submission, decklist, ruleset)
        if format_from == "guess" and (better := self._guesser.better_format(deck)):
            return Opened(self._reread(submission, decklist, better), better, format_from)
        return Opened(deck, ruleset, format_from)

    def read(self, submission: Submission, ruleset: Ruleset | None = None) -> Opened:
        """Like `open`, for a command that cannot go on without the deck."""
        try:
            return self.open(submission, ruleset)
        except UnreadableError as error:
            raise error.at(submission.source) from None

    def is_blank(self, submission: Submission) -> bool:
        """Whether a list has neither a card nor anything else to tell its game by."""
        try:
            self.open(submission)
        except NoGameError as error:
            return not error.decklist.mentions
        except UnreadableError:
            return not submission.fetch().strip()
        return False

    def check(self, submission: Submission, ruleset: Ruleset | None = None) -> Verdict:
        try:
            return self.verdict(self.open(submission, ruleset))
        except UnreadableError as error:
            return unreadable(submission, ruleset, error)

    def verdict(self, opened: Opened) -> Verdict:
        tally = Tally(opened.deck)
        verdict = self.referee(opened.ruleset).judge_tally(tally)
        if opened.format_from == "option":
            return verdict
        fails = opened.format_from == "guess" and verdict.verdict == "illegal" and not tally.unknown
        legal_in = list(self._rivals[opened.deck.game.id].allowing(tally, opened.ruleset)) if fails else ()
        return verdict._replace(format_from=opened.format_from, legal_in=legal_in)

    def check_everywhere(self, submission: Submission, ruleset: Ruleset | None = None) -> list[Verdict]:
        """A verdict for each format of the deck's game."""
        try:
            deck, ruleset, _ = self.open(submission, ruleset)
        except UnreadableError as error:
            return [unreadable(submission, ruleset, error)]
        formats = self.library.formats.of_game(deck.game)
        formats += [] if any(other is ruleset for other in formats) else [ruleset]
        return [self.referee(other).judge(self._reread(submission, deck.decklist, other)) for other in formats]

    def _resolve(self, submission: Submission, decklist: Decklist, ruleset: Ruleset) -> Deck:
        if submission.headers:
            decklist = decklist._replace(headers={**decklist.headers, **submission.headers})
        return self.library.layout(ruleset).resolver.resolve(submission.source, decklist)

    def _reread(self, submission: Submission, decklist: Decklist, ruleset: Ruleset) -> Deck:
        """A list that was parsed for another format, or for none, in this one."""
        if not decklist.plain:
            decklist = decklists.parse(decklist.text, self.library.layout(ruleset).dialect)
        return self._resolve(submission, decklist, ruleset)

    def _format_of(self, decklist: Decklist) -> tuple[Ruleset, Literal["header", "guess"]]:
        if named := decklist.headers.get("format"):
            try:
                return self.library.formats.by_id(named), "header"
            except UnknownFormatError as error:
                lines = enumerate(decklist.text.lower().split("\n"), 1)
                raise UnreadableError(str(error), next((n for n, line in lines if "format" in line), None)) from None
        if game := self._guesser.game(decklist):
            return self.library.formats.default(game), "guess"
        for line, mention in zip(decklist.lines, decklist.mentions, strict=True):
            if mention.problem:
                raise UnreadableError(mention.problem, line)
        raise NoGameError(decklist)

    def _rivals_in(self, game: str) -> Rivals:
        formats = self.library.formats.of_game(self.library.games.get(game), skip_broken=True)
        return Rivals(list(map(self.library.layout, formats)), self.referee)


def unreadable(submission: Submission, ruleset: Ruleset | None, error: UnreadableError) -> Verdict:
    finding = Finding("unreadable", "unverified", error.cause, lines=[error.line] if error.line else [])
    if isinstance(error, NoGameError) and error.decklist.mentions:
        names = list({mention.readings[-1].name: None for mention in error.decklist.mentions})
        finding = finding._replace(rule="unknown-card", cards=names, lines=list(dict.fromkeys(error.decklist.lines)))
    return Verdict(submission.source, ruleset.id if ruleset else None, [finding], headers=submission.headers)
