"""Plays a deck's first turns against an opponent who does nothing, alone or beside another deck.

Importing this module loads numpy.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.decklists import submissions
from deckcli.model import Card
from deckcli.services.dealing import DealtDeck, notes_on_declarations, open_draw_pile
from deckcli.services.libraries import notes_on_shorthand, open_library
from deckcli.services.named_cards import find_hand
from deckcli.services.workspace import Workspace
from deckcli.simulate.game_batch import DeckToPlay
from deckcli.simulate.goldfish import (
    DeckDifference,
    DeckFigures,
    GameTrace,
    GoldfishOptions,
    PlayedDeck,
    Simulation,
)
from deckcli.simulate.odds.odds_file import OddsFile, load_odds_file
from deckcli.simulate.pile import DrawPile
from deckcli.simulate.play_goals import policy_for
from deckcli.simulate.play_models import PlayModelInfo, Policy
from deckcli.simulate.playable import play_model_for, require_goal_is_played

if TYPE_CHECKING:
    from deckcli.services.game_goals import DeckGoal


class GoldfishRequest(NamedTuple):
    games: int | None = None
    """By default the play model's, like `turns`."""
    turns: int | None = None
    second: bool | None = None
    """By default the player goes first, unless the goal is a question that says otherwise."""
    policy: Policy = "curve"
    seed: int = 0
    with_effects: bool = True
    goal: str | None = None
    """A condition, or the name of a question in the odds file."""
    hand: Sequence[str] = ()
    """The names of cards that are in every opening hand."""
    groups: Mapping[str, str | Sequence[str]] = {}
    """Groups by name, each a query or the names of cards. They win over those of the odds file."""
    questions_file: Path | None = None
    """An odds file to read instead of those beside the deck."""


class GoldfishConditions(NamedTuple):
    """How the games are played."""

    options: GoldfishOptions
    format_ids: Sequence[str]
    """Each deck's format."""
    policy: Policy
    has_policies: bool
    """Whether the policy matters in this game."""
    with_effects: bool
    goal: str | None
    hand: Sequence[Card]


class GoldfishResults(NamedTuple):
    conditions: GoldfishConditions
    games: int
    """Fewer than were asked for, if the play was interrupted."""
    decks: Sequence[DeckFigures]
    difference: DeckDifference | None
    """None unless there are two decks."""
    notes: Sequence[str]
    was_interrupted: bool


class GoldfishTraces(NamedTuple):
    conditions: GoldfishConditions
    traces: Sequence[GameTrace]
    notes: Sequence[str]


def open_decks(
    workspace: Workspace, sources: Sequence[str], format_name: str | None
) -> list[DealtDeck]:
    """The decks in files, on stdin (`-`) or in `ydke://` URLs."""
    decks = []
    for source in sources:
        submission = submissions.from_argument(source)
        decks.append(open_draw_pile(workspace, submission, workspace.find_format(format_name)))
    return decks


def play_deck(workspace: Workspace, deck: DealtDeck, request: GoldfishRequest) -> DeckFigures:
    """Play all the games of one deck. An interrupt is not caught."""
    simulation, _ = _prepare(workspace, [deck], request)
    simulation.play()
    return simulation.figures()[0]


def play_decks(
    workspace: Workspace, decks: Sequence[DealtDeck], request: GoldfishRequest
) -> GoldfishResults:
    """Play one deck, or two on the same shuffles.

    An interrupt ends the play early, with the results of the games that are finished. If there
    are none yet, it is raised again.
    """
    simulation, conditions = _prepare(workspace, decks, request)
    was_interrupted = False
    try:
        simulation.play()
    except KeyboardInterrupt:
        if not simulation.games_played:
            raise
        was_interrupted = True
    figures = simulation.figures()
    return GoldfishResults(
        conditions=conditions,
        games=simulation.games_played,
        decks=figures,
        difference=simulation.difference(),
        notes=_merge_notes(figures[0].notes, figures[-1].notes),
        was_interrupted=was_interrupted,
    )


def trace_decks(
    workspace: Workspace, decks: Sequence[DealtDeck], request: GoldfishRequest
) -> GoldfishTraces:
    """Play one game of each deck on the same shuffle, and record every step."""
    simulation, conditions = _prepare(workspace, decks, request)
    traces = simulation.traces()
    return GoldfishTraces(conditions, traces, _merge_notes(traces[0].notes, traces[-1].notes))


def find_play_model(workspace: Workspace, pile: DrawPile) -> PlayModelInfo:
    """Raises `DeckcliError` unless the deck can be played."""
    return play_model_for(pile, workspace.catalogues[pile.deck.game.id].missing_card_advice)


def _prepare(
    workspace: Workspace, decks: Sequence[DealtDeck], request: GoldfishRequest
) -> tuple[Simulation, GoldfishConditions]:
    piles = [deck.pile for deck in decks]
    if len({pile.deck.game.id for pile in piles}) > 1:
        raise DeckcliError("the two decks are for different games")
    infos = [find_play_model(workspace, pile) for pile in piles]
    odds_files = [_odds_file(pile, piles, request) for pile in piles]
    request = _with_named_question(request, odds_files[0])
    second = bool(request.second)
    hands = [find_hand(workspace, deck, request.hand, second=second) for deck in decks]
    goals = _read_goals(workspace, piles, odds_files, request.goal)

    played_decks = []
    for pile, odds_file, goal in zip(piles, odds_files, goals, strict=True):
        pile.require_cards(len(request.hand))
        to_play = DeckToPlay(
            pile=pile,
            library=open_library(workspace, pile, odds_file),
            policy=request.policy,
            with_effects=request.with_effects,
            goal=goal.goal if goal else None,
        )
        model = infos[0].load(to_play)
        notes = [*notes_on_declarations(workspace, pile), *pile.notes]
        notes.extend(notes_on_shorthand(odds_file))
        if goal:
            require_goal_is_played(model, pile)
            notes.extend(goal.notes)
        played_decks.append(PlayedDeck(pile._replace(notes=notes), model))

    options = GoldfishOptions(request.games, request.turns, second, request.seed)
    conditions = GoldfishConditions(
        options=options,
        format_ids=[deck.format.id for deck in decks],
        policy=policy_for(goals[0].goal if goals[0] else None, request.policy),
        has_policies=infos[0].has_policies,
        with_effects=request.with_effects,
        goal=request.goal,
        hand=hands[0],
    )
    return Simulation(played_decks, options, hands[0]), conditions


def _odds_file(pile: DrawPile, all_piles: Sequence[DrawPile], request: GoldfishRequest) -> OddsFile:
    """The deck's own file wins over that of the other deck, and the request over both."""
    if request.goal is None and not request.with_effects:
        return OddsFile()
    sources = [each.deck.source for each in all_piles if each is not pile]
    odds_file = load_odds_file([*sources, pile.deck.source], request.questions_file)
    return odds_file.overlaid_with(OddsFile(groups=request.groups))


def _with_named_question(request: GoldfishRequest, odds_file: OddsFile) -> GoldfishRequest:
    """A goal that is a question brings its side and any later turn, unless the request has them."""
    question = odds_file.questions.get(request.goal or "")
    if question is None:
        return request
    if request.turns is None and question.turn > 1:
        request = request._replace(turns=question.turn)
    if request.second is None:
        request = request._replace(second=question.second)
    return request._replace(goal=question.condition)


def _read_goals(
    workspace: Workspace,
    piles: Sequence[DrawPile],
    odds_files: Sequence[OddsFile],
    text: str | None,
) -> "Sequence[DeckGoal | None]":
    if text is None:
        return [None] * len(piles)
    from deckcli.services.game_goals import GoalReader  # most runs have no condition to read

    readers = [GoalReader(workspace, *each) for each in zip(piles, odds_files, strict=True)]
    if len(readers) == 1:
        return [readers[0].read(text)]
    first, second = readers
    return [first.read(text, compared_with=second), second.read(text, compared_with=first)]


def _merge_notes(first: Sequence[str], second: Sequence[str]) -> list[str]:
    """A note that holds for only one of two decks gets that deck's letter."""
    notes = []
    for note in first:
        notes.append(note if note in second else f"A: {note}")
    for note in second:
        if note not in first:
            notes.append(f"B: {note}")
    return notes
