"""Odds, combos, tuning and goldfish."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, TypeVar, cast

from deckcli.api.arguments import (
    CardLines,
    DateLike,
    DeckLike,
    FormatLike,
    GroupDefinitions,
    PathLike,
    as_list,
    find_format,
    open_deck,
    parse_date,
    submission_of,
)
from deckcli.base.errors import DeckcliError
from deckcli.model import Deck
from deckcli.services.dealing import DealtDeck, draw_pile_of, open_draw_pile
from deckcli.services.odds import OddsRequest, calculate_odds, open_calculator
from deckcli.services.tune import tune_deck
from deckcli.services.tuning_setup import DEFAULT_TOP, TuneRequest, TuneResult
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.solving import Odds

if TYPE_CHECKING:
    from deckcli.reports.combos.summary import CombosSummary
    from deckcli.services.opening import Opening
    from deckcli.simulate.goldfish import DeckFigures


class _Default(int):
    """Shows as its value, but gives way to a question's or a play model's own.

    The same value from a caller does not.
    """


class _DefaultFalse(_Default):
    def __repr__(self) -> str:
        return "False"


_DEFAULT_SECOND = cast(bool, _DefaultFalse())
_DEFAULT_TURN = _Default(1)
_DEFAULT_TURNS = _Default(10)
_DEFAULT_GAMES = _Default(100_000)

_Number = TypeVar("_Number", bound=int)


def odds(
    deck: DeckLike,
    condition: str,
    format: FormatLike = None,
    *,
    second: bool = _DEFAULT_SECOND,
    turn: int = _DEFAULT_TURN,
    groups: GroupDefinitions | None = None,
    effects: bool = False,
    sample: int = 0,
    seed: int = 0,
) -> Odds:
    """The odds that the cards seen by a turn meet a condition, or a question of the odds file."""
    if turn < 1 or sample < 0 or seed < 0:
        raise DeckcliError("`turn` starts at 1, and `sample` and `seed` cannot be negative")
    workspace = Workspace()
    request = OddsRequest(
        second=_if_given(second),
        turn=_if_given(turn),
        groups=groups or {},
        play_effects=effects,
        samples=sample,
        seed=seed,
    )
    result = calculate_odds(workspace, _deal(workspace, deck, format), condition, request)
    skipped = tuple(each.card.name for each in result.answer.play.skipped)
    bound = result.answer.bound
    return result.answer.odds._replace(is_floor=bound == "at least", bound=bound, skipped=skipped)


def opening(
    deck: DeckLike, format: FormatLike = None, *, groups: GroupDefinitions | None = None
) -> "Opening | None":
    """The odds of opening starters and hand traps. None if the starters cannot be told."""
    from deckcli.services.opening import find_opening

    workspace = Workspace()
    request = OddsRequest(groups=groups or {})
    return find_opening(open_calculator(workspace, _deal(workspace, deck, format), request))


def combos(
    deck: DeckLike,
    format: FormatLike = None,
    *,
    hand: str | Sequence[str] = (),
    to: str | None = None,
    goal: str | None = None,
    second: bool = False,
    groups: GroupDefinitions | None = None,
) -> "CombosSummary":
    """What each card, or a hand, leads to on turn 1; or the hands that meet a goal."""
    from deckcli.reports.combos.summary import summary_of_goal, summary_of_reaches
    from deckcli.services.combos import CombosRequest, find_combos
    from deckcli.services.goal_combos import find_goal_combos

    if to is not None and goal is not None:
        raise DeckcliError("`to` and `goal` rule each other out")
    workspace = Workspace()
    dealt_deck = _deal(workspace, deck, format)
    odds_request = OddsRequest(second=second, groups=groups or {})
    request = CombosRequest(hand=as_list(hand), target=to, odds=odds_request)
    if goal is None:
        return summary_of_reaches(find_combos(workspace, dealt_deck, request))
    return summary_of_goal(find_goal_combos(workspace, dealt_deck, goal, request))


def tune(
    deck: DeckLike,
    condition: str | None = None,
    format: FormatLike = None,
    date: DateLike = None,
    *,
    vary: Mapping[str, tuple[int, int]] | None = None,
    size: tuple[int, int] | None = None,
    offer: CardLines = (),
    keep: Sequence[str] = (),
    top: int = DEFAULT_TOP,
    second: bool | None = None,
    turn: int | None = None,
    groups: GroupDefinitions | None = None,
    effects: bool = False,
    goal: str | None = None,
    pool: str | None = None,
    owned: PathLike | None = None,
    steps: int = 1,
    games: int | None = None,
    policy: Literal["curve", "race"] = "curve",
    seed: int = 0,
) -> TuneResult:
    """The legal changes that most improve the odds of a condition, or a goal's by goldfish."""
    wanted = condition if goal is None else goal
    if wanted is None or (condition is not None and goal is not None):
        raise DeckcliError("give either a `condition` or a `goal`")
    has_goal_arguments = (
        any(argument is not None for argument in (pool, owned, games))
        or steps != 1
        or policy != "curve"
        or seed != 0
    )
    if goal is None and has_goal_arguments:
        raise DeckcliError("`pool`, `owned`, `steps`, `games`, `policy` and `seed` need a `goal`")
    if seed < 0 or any(number is not None and number < 1 for number in (top, turn, steps, games)):
        raise DeckcliError("`top`, `turn`, `steps` and `games` start at 1, and `seed` at 0")
    _check_policy(policy)
    vary = vary or {}
    for least, most in [*vary.values(), size or (0, 0)]:
        if not 0 <= least <= most:
            raise DeckcliError(f"({least}, {most}) is not a range of counts, such as (9, 15)")

    workspace = Workspace(parse_date(date))
    request = TuneRequest(
        vary=vary,
        size=size,
        offered=as_list(offer),
        keep=as_list(keep),
        top=top,
        second=second,
        turn=turn,
        groups=groups or {},
        play_effects=effects,
        is_goal=goal is not None,
        pool=pool,
        owned=None if owned is None else os.fspath(owned),
        steps=steps,
        games=games,
        policy=policy,
        seed=seed,
    )
    return tune_deck(workspace, _deal(workspace, deck, format), wanted, request)


def goldfish(
    deck: DeckLike,
    format: FormatLike = None,
    *,
    games: int = _DEFAULT_GAMES,
    turns: int = _DEFAULT_TURNS,
    second: bool = _DEFAULT_SECOND,
    policy: Literal["curve", "race"] = "curve",
    seed: int = 0,
    effects: bool = True,
    goal: str | None = None,
    hand: str | Sequence[str] = (),
    groups: GroupDefinitions | None = None,
) -> "DeckFigures":
    """Play a deck's first turns against an opponent who does nothing."""
    # This loads numpy, which takes longer than a check does.
    from deckcli.services.goldfish import GoldfishRequest, play_deck

    if games < 1 or turns < 1 or seed < 0:
        raise DeckcliError("`games` and `turns` start at 1, and `seed` at 0")
    _check_policy(policy)
    request = GoldfishRequest(
        games=_if_given(games),
        turns=_if_given(turns),
        second=_if_given(second),
        policy=policy,
        seed=seed,
        with_effects=effects,
        goal=goal,
        hand=as_list(hand),
        groups=groups or {},
    )
    workspace = Workspace()
    return play_deck(workspace, _deal(workspace, deck, format), request)


def _check_policy(policy: str) -> None:
    if policy not in ("curve", "race"):
        raise DeckcliError('`policy` is "curve" or "race"')


def _if_given(argument: _Number) -> _Number | None:
    return None if isinstance(argument, _Default) else argument


def _deal(workspace: Workspace, deck: DeckLike, format: FormatLike) -> DealtDeck:
    if isinstance(deck, Deck):
        return draw_pile_of(open_deck(workspace, deck, format))
    return open_draw_pile(workspace, submission_of(deck), find_format(workspace, format))
