"""Finds the legal swaps that most raise the chance of a goal, by goldfish.

Importing this module loads numpy.
"""

from collections import Counter
from collections.abc import Sequence

from deckcli.base import limits, progress
from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words
from deckcli.services.changed_decks import ChangedDecks
from deckcli.services.dealing import DealtDeck, notes_on_declarations
from deckcli.services.game_goals import goal_in
from deckcli.services.goldfish import find_play_model
from deckcli.services.libraries import notes_on_shorthand, open_library
from deckcli.services.swap_pool import SwapPool, find_swap_pool
from deckcli.services.tuning_setup import (
    CardSwap,
    GoalSearch,
    TuneRequest,
    TuneResult,
    calculator_with,
    find_groups,
    notes_on_legality,
)
from deckcli.services.workspace import Workspace
from deckcli.simulate.deck_trials import DeckTrials, Layout, TrialRules
from deckcli.simulate.game_batch import DeckToPlay
from deckcli.simulate.odds.bounds import Doubt
from deckcli.simulate.odds.calculator import OddsCalculator
from deckcli.simulate.odds.compiling import StackCondition
from deckcli.simulate.odds.effects import PlaySummary
from deckcli.simulate.odds.odds_file import Question
from deckcli.simulate.odds.tuning import Proposal
from deckcli.simulate.play_goals import policy_for
from deckcli.simulate.play_results import Estimate
from deckcli.simulate.playable import require_goal_is_played, require_turns
from deckcli.simulate.swap_search import MeasuredSwap, StepResult, Swap, SwapSearch
from deckcli.simulate.unplayed import skipped_cards, why_not_played

_MOST_CARDS_NAMED = 8


def tune_for_goal(
    workspace: Workspace, deck: DealtDeck, goal: str, request: TuneRequest
) -> TuneResult:
    """`goal` may be the name of a question in the odds file."""
    _check_request(request)
    find_play_model(workspace, deck.pile)
    pool = find_swap_pool(workspace, deck, request)
    calculator = calculator_with(workspace, deck, pool.entries, request)
    question = _question_for(goal, calculator, request)
    condition = calculator.read(question.condition, in_whole_games=True)
    decks = _open_changed_decks(workspace, deck, calculator, condition, pool, request)

    first_layout = tuple(sorted(deck.pile.cards(), key=lambda card: card.key))
    model = decks.load_model(first_layout)
    require_goal_is_played(model, deck.pile)
    games = request.games or model.default_games
    rules = TrialRules(
        deck.pile, question.turn, question.second, request.seed, model.games_per_batch
    )
    trials = DeckTrials(rules, decks.load_model)
    search = SwapSearch(trials, first_layout, games, request.top)
    steps = _take_steps(search, decks, first_layout, request.steps)

    taken = [step for step in steps if step.winners]
    last = taken[-1] if taken else steps[0]
    path = [step.winners[0] for step in taken]
    earlier_swaps = [measured.swap for measured in path[:-1]]
    size = deck.pile.size
    proposals = [
        _proposal([*earlier_swaps, each.swap], each.chance, each.whole_gain, size)
        for each in last.winners
    ]
    notes = [
        *notes_on_declarations(workspace, deck.pile),
        *deck.pile.notes,
        *notes_on_shorthand(calculator.odds_file),
        *model.notes(),
        *calculator.groups.notes,
        *_notes_on_legality(calculator, decks, first_layout),
        *pool.notes,
        *_notes_on_search(decks, first_layout, trials),
    ]
    return TuneResult(
        format=deck.format,
        pile=deck.pile,
        question=question,
        cards_seen=min(deck.pile.cards_seen(question.turn, question.second), size),
        probability=last.chance_at_first.mean,
        proposals=proposals,
        ratios_tried=None,
        by_size=[],
        notes=notes,
        samples=games,
        side=request.side,
        play=PlaySummary(skipped=skipped_cards(deck.pile, decks.to_play.library)),
        doubt=condition.doubt.joined_with(Doubt(may_be_higher=True)),  # with better play
        goal_search=GoalSearch(
            steps=[_proposal([each.swap], each.chance, each.gain, size) for each in path],
            steps_wanted=request.steps,
            swaps=[_with_tags(each.swap, calculator) for each in path],
            candidates=len(decks.choices(first_layout).additions),
            has_legal_swaps=steps[0].has_legal_swaps,
            seed=request.seed,
            policy=decks.to_play.policy if decks.play_model.has_policies else None,
            warnings=_warnings_on_additions(decks, [*path, *last.winners]),
        ),
    )


def _check_request(request: TuneRequest) -> None:
    if request.vary or request.size:
        raise DeckcliError(
            "--vary and --size work out the odds of hands, and this condition needs whole games "
            "to be played; without them, swaps are tried"
        )
    if request.plays is not None:
        raise DeckcliError("--plays does not apply to whole games, where the player chooses")
    if request.steps > limits.TUNING_SWAPS:
        raise DeckcliError(f"up to {limits.TUNING_SWAPS} steps can be taken")
    if request.games and request.games > limits.TUNING_GAMES:
        raise DeckcliError(f"a swap can be measured on up to {limits.TUNING_GAMES:,} games")


def _question_for(goal: str, calculator: OddsCalculator, request: TuneRequest) -> Question:
    question = calculator.odds_file.question_for(goal)
    question = question.override(second=request.second, turn=request.turn)
    require_turns(question.turn)
    if request.turn is None and question.condition.strip() == "won" and question.turn == 1:
        raise DeckcliError("say by which turn the game is to be won, such as --turn 4")
    return question


def _open_changed_decks(
    workspace: Workspace,
    deck: DealtDeck,
    calculator: OddsCalculator,
    condition: StackCondition,
    pool: SwapPool,
    request: TuneRequest,
) -> ChangedDecks:
    goal = goal_in(deck.pile, condition)
    groups = calculator.groups
    kept = set(groups.copies_in(find_groups(request.keep, groups)))
    found_by_starters = groups.copies_in(groups.needed_by_starters(one_copy_goes=True))

    library = open_library(workspace, deck.pile, calculator.odds_file)
    for entry in progress.track(pool.entries, "Reading cards"):
        library.effects_of(entry.card)  # once here, and not again on every core
    # To take out a card that is not played in full would look better than it is.
    skipped = [each.card for each in skipped_cards(deck.pile, library)]
    policy = policy_for(goal, request.policy)
    return ChangedDecks(
        to_play=DeckToPlay(deck.pile, library, policy, goal=goal, only_goal=True),
        play_model=find_play_model(workspace, deck.pile),
        format_checker=workspace.checker.format_checker(deck.format),
        pool=pool,
        kept=frozenset(kept),
        never_cut=frozenset([*found_by_starters, *skipped]),
    )


def _take_steps(
    search: SwapSearch, decks: ChangedDecks, layout: Layout, count: int
) -> list[StepResult]:
    """Each goes on from the best swap of the one before, until none helps."""
    steps = []
    for _ in progress.track(range(count), "Steps"):
        step = search.step(layout, decks.choices(layout))
        steps.append(step)
        if not step.winners:
            break
        layout = step.winners[0].swap.applied_to(layout)
    return steps


def _proposal(swaps: Sequence[Swap], chance: Estimate, gain: Estimate, size: int) -> Proposal:
    net_changes = Counter(swap.card_in.name for swap in swaps)
    net_changes.subtract(swap.card_out.name for swap in swaps)
    increases = {name: change for name, change in net_changes.items() if change > 0}
    decreases = {name: change for name, change in net_changes.items() if change < 0}
    return Proposal(
        probability=chance.mean,
        gain=gain.mean,
        changes=increases | decreases,
        size=size,
        interval=(chance.low, chance.high),
        gain_interval=(gain.low, gain.high),
    )


def _with_tags(swap: Swap, calculator: OddsCalculator) -> CardSwap:
    tags = next(stack.tags for stack in calculator.pile.stacks if stack.card is swap.card_in)
    return CardSwap(swap.card_in, swap.card_out, tags)


def _notes_on_legality(
    calculator: OddsCalculator, decks: ChangedDecks, layout: Layout
) -> list[str]:
    errors = [error.message for error in decks.errors(layout)]
    return notes_on_legality(calculator.pile, errors, decks.format_checker)


def _notes_on_search(decks: ChangedDecks, layout: Layout, trials: DeckTrials) -> list[str]:
    notes = []
    if skipped_cards(decks.to_play.pile, decks.to_play.library):
        notes.append("no card that is not played in full is taken out")
    choices = decks.choices(layout)
    for offer in decks.pool.offers:
        swaps = [Swap(offer.card, cut) for cut in choices.cuts if cut is not offer.card]
        if swaps and not any(choices.is_legal(swap) for swap in swaps):
            error = decks.errors(swaps[0].applied_to(layout))[0]
            notes.append(f"{offer.card.name} cannot come in: {error.message}")
    reasons = list(dict.fromkeys(trials.refusals.values()))
    if reasons:
        notes.append(f"some swaps could not be played: {join_words(reasons, most=2)}")
    return notes


def _warnings_on_additions(decks: ChangedDecks, proposed: Sequence[MeasuredSwap]) -> list[str]:
    cards = dict.fromkeys(measured.swap.card_in for measured in proposed)
    names = [card.name for card in cards if why_not_played(card, decks.to_play.library)]
    if not names:
        return []
    return [
        f"some text of {join_words(names, most=_MOST_CARDS_NAMED)} is not played, so the true gain "
        "may be larger or smaller; `deckcli card NAME` shows which"
    ]
