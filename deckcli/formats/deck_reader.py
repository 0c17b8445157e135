"""Reads a submission as a deck: parses it, finds its format, and looks its cards up."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from deckcli import decklists
from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.cards.catalogue import Catalogue
from deckcli.decklists import submissions
from deckcli.decklists.headings import is_usual_header
from deckcli.formats.guessing import FormatGuesser
from deckcli.formats.registry import FormatRegistry, UnknownFormatError
from deckcli.model import Deck, Decklist, Format, FormatOrigin, Submission

_HEADINGS_OF_ANY_GAME = decklists.HeadingReader()


class OpenedDeck(NamedTuple):
    """A deck with the format that it was read in."""

    deck: Deck
    format: Format
    format_from: FormatOrigin


class NoGameError(UnreadableError):
    """No game has any of a decklist's cards, so no format can be guessed."""

    def __init__(self, decklist: Decklist, catalogues: Sequence[Catalogue]) -> None:
        cause = "none of this decklist's cards is known in any game; name its format with -f"
        if not decklist.card_lines:
            cause = "the decklist has no cards; name its format with -f"
        elif all(catalogue.complete for catalogue in catalogues):
            # However old the last sync is, a whole deck of newer cards is not likely.
            cause += ", and add any cards of your own with `deckcli db import`"
        else:
            cause += ", or run `deckcli db sync`"
        super().__init__(cause)
        self.decklist = decklist


class DeckReader:
    def __init__(self, formats: FormatRegistry) -> None:
        self.formats = formats
        self._guesser = FormatGuesser(formats)

    def open(self, submission: Submission, format: Format | None = None) -> OpenedDeck:
        """Read a deck in the given format, else the one that its header names, else the likeliest.

        Raises `UnreadableError`, which a batch turns into one deck's finding.
        """
        data = submission.read_bytes()
        if len(data) > limits.DIFFERENT_LINES:
            _check_line_count(data.splitlines())
        if format is None:
            decklist = decklists.parse_file(data, _HEADINGS_OF_ANY_GAME)
            return self._open_in_own_format(submission, decklist)
        decklist = decklists.parse_file(data, self.formats.card_pool(format).heading_reader)
        return OpenedDeck(self._resolve(submission, decklist, format), format, "option")

    def read(self, submission: Submission, format: Format | None = None) -> OpenedDeck:
        """Like `open`, for a job that cannot go on without the deck: the error names the file."""
        try:
            return self.open(submission, format)
        except UnreadableError as error:
            raise error.at(submission.source) from None

    def reread(self, submission: Submission, decklist: Decklist, format: Format) -> Deck:
        """Read in this format a decklist that was parsed for another, or for none."""
        if not decklist.ids_only:
            heading_reader = self.formats.card_pool(format).heading_reader
            decklist = decklists.parse_again(decklist, heading_reader)
        return self._resolve(submission, decklist, format)

    def reopen(self, deck: Deck, format: Format | None = None) -> OpenedDeck:
        """Take up a deck that another workspace has read, by default in the same format.

        Its lines are looked up again, as each catalogue has its own card objects. Its text is
        parsed again only for another format, where other words may be headings.
        """
        is_same_format = format is None or format.path == deck.format_path
        format_from = "option" if format else deck.format_from
        if format is None:
            format = self.formats.find(str(deck.format_path))
        submission = submissions.from_text(deck.source, deck.text)
        if is_same_format:
            deck = self._resolve(submission, deck.decklist, format)
        else:
            deck = self.reread(submission, deck.decklist, format)
        return OpenedDeck(deck, format, format_from)

    def is_blank(self, submission: Submission) -> bool:
        """Whether a decklist has neither a card nor anything else to tell its game by."""
        try:
            self.open(submission)
        except NoGameError as error:
            return not error.decklist.card_lines
        except UnreadableError:
            return not submission.read_bytes().strip()
        return False

    def _open_in_own_format(self, submission: Submission, decklist: Decklist) -> OpenedDeck:
        if decklist.headers.get("format"):
            format = self._format_in_header(decklist)
            return OpenedDeck(self.reread(submission, decklist, format), format, "header")

        format = self._default_format_of_game(decklist)
        deck = self.reread(submission, decklist, format)
        likelier_format = self._guesser.better_format(deck)
        if likelier_format:
            format = likelier_format
            deck = self.reread(submission, decklist, format)
        return OpenedDeck(deck, format, "guess")

    def _format_in_header(self, decklist: Decklist) -> Format:
        try:
            return self.formats.by_id(decklist.headers["format"])
        except UnknownFormatError as error:
            raise UnreadableError(str(error), _format_header_line(decklist)) from None

    def _default_format_of_game(self, decklist: Decklist) -> Format:
        game = self._guesser.guess_game(decklist)
        if game:
            return self.formats.default(game)
        for line, card_line in zip(decklist.line_numbers, decklist.card_lines, strict=True):
            if card_line.problem:
                raise UnreadableError(card_line.problem, line)
        catalogues = [self.formats.catalogues[game.id] for game in self.formats.games]
        raise NoGameError(decklist, catalogues)

    def _without_cards_as_headers(self, decklist: Decklist, format: Format) -> Decklist:
        """A `.ydk` is parsed before its game is known, when a name may pass for a header."""
        if all(map(is_usual_header, decklist.headers)):
            return decklist
        heading_reader = self.formats.card_pool(format).heading_reader
        headers = {}
        for key, value in decklist.headers.items():
            if is_usual_header(key) or not heading_reader.is_card(f"{key}: {value}"):
                headers[key] = value
        return decklist._replace(headers=headers)

    def _resolve(self, submission: Submission, decklist: Decklist, format: Format) -> Deck:
        if decklist.headers:
            decklist = self._without_cards_as_headers(decklist, format)
        if len(decklist.card_lines) > limits.DIFFERENT_LINES:  # a deck code has them on one line
            _check_line_count(decklist.card_lines)
        if submission.headers:
            decklist = decklist._replace(headers={**decklist.headers, **submission.headers})
        return self.formats.card_pool(format).resolver.resolve(submission.source, decklist)


def _check_line_count(lines: Iterable[Hashable]) -> None:
    if len(set(lines)) > limits.DIFFERENT_LINES:
        raise UnreadableError(
            f"the decklist has more than the limit of {limits.DIFFERENT_LINES:,} different lines"
        )


def _format_header_line(decklist: Decklist) -> int | None:
    for number, line in enumerate(decklist.text.lower().split("\n"), 1):
        if "format" in line:
            return number
    return None
