"""deckcli as a library. What docs/python.md describes is public and stays working; every other module is private."""

import datetime
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from deckcli.base.errors import DeckcliError
from deckcli.decklists import submissions
from deckcli.model import Deck, Finding, Format, Submission, Verdict
from deckcli.services.dealing import open_draw_pile
from deckcli.services.odds import OddsRequest, calculate_odds
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.odds_file import Question
from deckcli.simulate.odds.solving import Odds

if TYPE_CHECKING:
    from deckcli.simulate.goldfish import DeckFigures

__all__ = [
    "Deck",
    "DeckcliError",
    "Finding",
    "Format",
    "Odds",
    "Verdict",
    "check",
    "check_all",
    "goldfish",
    "load_format",
    "odds",
    "parse_deck",
    "read_deck",
]

FormatLike = Format | str | os.PathLike[str] | None
DeckLike = Deck | str | os.PathLike[str]


def load_format(id_or_path: str | os.PathLike[str]) -> Format:
    """A format with its parents merged in."""
    workspace = Workspace()
    return workspace.checker.format_checker(
        workspace.formats.find(os.fspath(id_or_path))
    ).format_on_date.format


def read_deck(path: str | os.PathLike[str], format: FormatLike = None) -> Deck:
    """The deck in a file of any syntax, or in a `ydke://` URL."""
    return _read(_submission(path), format)


def parse_deck(text: str, format: FormatLike = None, source: str = "<text>") -> Deck:
    """The deck in a text of any syntax."""
    return _read(submissions.of_text(source, text), format)


def check(
    deck: DeckLike, format: FormatLike = None, date: datetime.date | str | None = None
) -> Verdict:
    """The verdict on a deck, a file or a `ydke://` URL: in the given format, else its header's, else the likeliest."""
    return check_all([deck], format, date)[0]


def check_all(
    decks: Iterable[DeckLike], format: FormatLike = None, date: datetime.date | str | None = None
) -> list[Verdict]:
    """The verdicts on many decks, in order, with the cards and the format loaded once."""
    workspace = Workspace(_day(date))
    return [
        workspace.checker.check(_submission(deck), _ruleset(workspace, format, deck))
        for deck in decks
    ]


def odds(
    deck: DeckLike,
    condition: str,
    format: FormatLike = None,
    *,
    second: bool = False,
    turn: int = 1,
    groups: Mapping[str, str | Sequence[str]] | None = None,
    effects: bool = False,
    sample: int = 0,
    seed: int = 0,
) -> Odds:
    """The odds that the cards seen by a turn meet a condition. `groups` defines names by a query or by cards."""
    if turn < 1 or sample < 0 or seed < 0:
        raise DeckcliError("`turn` starts at 1, and `sample` and `seed` cannot be negative")
    workspace = Workspace()
    dealt_deck = open_draw_pile(workspace, _submission(deck), _ruleset(workspace, format, deck))
    question = Question(condition, second=second, turn=turn)
    request = OddsRequest(groups=groups or {}, play_effects=effects, samples=sample, seed=seed)
    return calculate_odds(workspace, dealt_deck, question, request).answer.odds


def goldfish(
    deck: DeckLike,
    format: FormatLike = None,
    *,
    games: int = 100_000,
    turns: int = 10,
    second: bool = False,
    policy: Literal["curve", "race"] = "curve",
    seed: int = 0,
) -> "DeckFigures":
    """Play a deck's first turns against an opponent who does nothing."""
    # numpy takes longer to load than a check takes.
    from deckcli.services.goldfish import play_deck
    from deckcli.simulate.goldfish import GoldfishOptions

    if min(games, turns) < 1 or seed < 0 or policy not in ("curve", "race"):
        raise DeckcliError(
            '`games` and `turns` start at 1, `seed` at 0, and `policy` is "curve" or "race"'
        )
    workspace = Workspace()
    dealt = open_draw_pile(workspace, _submission(deck), _ruleset(workspace, format, deck))
    options = GoldfishOptions(
        games=games, turns=turns, going_second=second, policy=policy, seed=seed
    )
    return play_deck(dealt, options)


def _submission(deck: DeckLike) -> Submission:
    if isinstance(deck, Deck):
        return submissions.of_text(deck.source, deck.decklist.text)
    return submissions.single(os.fspath(deck))


def _read(submission: Submission, format: FormatLike) -> Deck:
    workspace = Workspace()
    format = _ruleset(workspace, format)
    return workspace.reader.read(submission, format).deck._replace(
        format_path=format.path if format else None
    )


def _ruleset(workspace: Workspace, format: FormatLike, deck: DeckLike = "") -> Format | None:
    if format is None and isinstance(deck, Deck):
        format = deck.format_path
    if format is None:
        return None
    return workspace.formats.find(os.fspath(format.path if isinstance(format, Format) else format))


def _day(date: datetime.date | str | None) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(str(date)[:10]) if date else None
    except ValueError:
        raise DeckcliError(f'"{date}" is not a date such as 2026-05-18') from None
