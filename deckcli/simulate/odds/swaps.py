"""The best ways to swap one card of the Main Deck for another."""

from typing import NamedTuple

from deckcli.base import limits, progress
from deckcli.simulate.odds.calculator import ROUNDING_ERROR
from deckcli.simulate.odds.tuning import Proposal, Tuner


class _Swap(NamedTuple):
    probability: float
    stack_in: int
    stacks_out: list[int]
    """The stacks of one class, so the odds are the same whichever of them loses a copy."""


def best_swaps(tuner: Tuner, top: int) -> list[Proposal]:
    """The best single swaps that help, or that make an illegal deck legal."""
    is_legal_now = not tuner.errors(tuner.copies_now)
    best_first = sorted(_all_swaps(tuner), key=lambda swap: swap.probability, reverse=True)

    proposals: list[Proposal] = []
    for swap in progress.track(best_first, "Checking swaps"):
        helps = swap.probability > tuner.odds_now + ROUNDING_ERROR
        if len(proposals) == top or (is_legal_now and not helps):
            break
        if tuner.decks_checked > limits.DECKS_CHECKED_BY_TUNE:
            tuner.note_unchecked_changes()
            break
        proposal = _legal_proposal(tuner, swap)
        if proposal:
            proposals.append(proposal)
    return proposals


def _all_swaps(tuner: Tuner) -> list[_Swap]:
    free_stacks = [
        stack for stack in range(len(tuner.copies_now)) if stack not in tuner.kept_stacks
    ]
    stacks_in = [stack for stack in free_stacks if tuner.room_for(stack, wanted=1)]
    class_of_stack = tuner.condition.class_of_stack
    classes_in = {class_of_stack[stack] for stack in stacks_in}
    classes_out = {class_of_stack[stack] for stack in free_stacks if tuner.copies_now[stack]}
    tuner.require_time_for(decks=len(classes_in) * len(classes_out))

    swaps = []
    for stack_in in progress.track(stacks_in, "Trying swaps"):
        stacks_out_by_class: dict[int, list[int]] = {}
        for stack_out in free_stacks:
            if stack_out != stack_in and tuner.copies_now[stack_out]:
                card_class = class_of_stack[stack_out]
                stacks_out_by_class.setdefault(card_class, []).append(stack_out)
        for stacks_out in stacks_out_by_class.values():
            probability = tuner.odds(tuner.copies_after(adding=stack_in, removing=stacks_out[0]))
            swaps.append(_Swap(probability, stack_in, stacks_out))
    return swaps


def _legal_proposal(tuner: Tuner, swap: _Swap) -> Proposal | None:
    """The swap with the last card that can legally go out, and the others as alternatives."""
    legal_stacks_out = []
    for stack_out in swap.stacks_out:
        if not tuner.errors(tuner.copies_after(adding=swap.stack_in, removing=stack_out)):
            legal_stacks_out.append(stack_out)
    if not legal_stacks_out:
        return None

    chosen_stack = legal_stacks_out.pop()
    copies = tuner.copies_after(adding=swap.stack_in, removing=chosen_stack)
    alike = [tuner.pile.stacks[stack].card.name for stack in legal_stacks_out]
    return tuner.propose(copies, swap.probability)._replace(alike=alike)
