"""The sentence that opens a goldfish report: the chance of the goal, or which deck is better."""

from deckcli.services.goldfish import GoldfishResults
from deckcli.simulate.play_comparison import Comparison, Lead
from deckcli.simulate.play_results import GOAL

_NO_COMPARISON = "Neither deck is called better, as these games have no goal and are never won."


def headline(results: GoldfishResults) -> str:
    """Empty for one deck with no goal."""
    if results.difference is not None:
        comparison = results.difference.comparison
        return _comparison_sentence(comparison, results) if comparison else _NO_COMPARISON
    if results.conditions.goal is None:
        return ""
    turns = results.decks[0].turns
    share = turns[-1][GOAL.name]
    return (
        f"The goal is met by turn {len(turns)} in {share.mean:.1%} of games "
        f"(+/-{share.margin:.1%})."
    )


def _comparison_sentence(comparison: Comparison, results: GoldfishResults) -> str:
    verb = "meets the goal" if comparison.measure == GOAL else "wins"
    names = {}
    shares = {}
    for letter, deck in zip("AB", results.decks, strict=True):
        names[letter] = f"{letter} ({deck.pile.deck.source})"
        shares[letter] = deck.turns[-1][comparison.measure.name].mean
    last_turn = len(results.decks[0].turns)

    def more_often(leader: str) -> str:
        other = "A" if leader == "B" else "B"
        return (
            f"{verb} by turn {last_turn} in {shares[leader]:.1%} of games against "
            f"{shares[other]:.1%} (a lead of {_points(comparison.by_last_turn)})"
        )

    sooner = f"{_turns(comparison.sooner)} sooner on average"
    if min(shares.values()) < 1:
        sooner += f" (a miss counts as turn {last_turn + 1})"
    surer_deck = comparison.by_last_turn.leader
    faster_deck = comparison.sooner.leader
    if surer_deck and faster_deck and surer_deck != faster_deck:
        return (
            f"Neither deck is better in every way: {names[faster_deck]} {verb} {sooner}, "
            f"but {names[surer_deck]} {more_often(surer_deck)}."
        )
    if surer_deck and faster_deck:
        return f"{names[surer_deck]} is better: it {more_often(surer_deck)}, and {sooner}."
    if surer_deck:
        return f"{names[surer_deck]} is better: it {more_often(surer_deck)}."
    if faster_deck:
        example = _at_the_middle_turn(faster_deck, comparison, results)
        return f"{names[faster_deck]} is better: it {verb} {sooner}{example}."
    return (
        f"Neither deck is clearly better: A {verb} by turn {last_turn} in {shares['A']:.1%} of "
        f"games and B in {shares['B']:.1%}, and any difference, in that or in speed, could be luck."
    )


def _at_the_middle_turn(leader: str, comparison: Comparison, results: GoldfishResults) -> str:
    """The turn by which half of all the games are there, which the gap plays no part in picking."""
    decks = results.decks if leader == "A" else results.decks[::-1]
    ahead, behind = ([turn[comparison.measure.name].mean for turn in deck.turns] for deck in decks)
    row = min(range(len(ahead)), key=lambda row: abs(ahead[row] + behind[row] - 1))
    if ahead[row] <= behind[row]:
        return ""
    return f", and by turn {row + 1} in {ahead[row]:.1%} of games against {behind[row]:.1%}"


def _points(lead: Lead) -> str:
    return f"{_with_margin(100 * lead.amount.mean, 100 * lead.amount.margin, decimals=1)} points"


def _turns(lead: Lead) -> str:
    return f"{_with_margin(lead.amount.mean, lead.amount.margin, decimals=2)} turns"


def _with_margin(value: float, margin: float, decimals: int) -> str:
    """A small lead or margin gets more decimals, so that it is not shown as 0."""
    size = abs(value)
    while 0 < size < 2 * 10**-decimals or 0 < margin < 10**-decimals / 2:
        decimals += 1
    return f"{size:.{decimals}f} +/-{margin:.{decimals}f}"
