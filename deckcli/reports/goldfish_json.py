"""The JSON of `goldfish`."""

from collections.abc import Mapping
from typing import Any

from deckcli.reports.goldfish_headline import headline
from deckcli.services.goldfish import GoldfishConditions, GoldfishResults, GoldfishTraces
from deckcli.services.workspace import Workspace
from deckcli.simulate.goldfish import DeckFigures, GameTrace
from deckcli.simulate.play_comparison import Comparison, Lead
from deckcli.simulate.play_results import (
    GOAL,
    CardResult,
    CardResults,
    CopiesOdds,
    Estimate,
    TurnEstimates,
    WinTurns,
)


def results_json(results: GoldfishResults, workspace: Workspace) -> dict[str, Any]:
    data = _conditions_json(results.conditions)
    if results.difference is None:
        data.update(_deck_json(results.decks[0]))
    else:
        data["games"] = results.games
        data["decks"] = [_deck_json(figures) for figures in results.decks]
        data["difference"] = _turns_json(results.difference.turns)
        data["comparison"] = _comparison_json(results.difference.comparison)
        data["notes"] = results.notes
    data["summary"] = headline(results) or None
    data["card_data"] = workspace.card_data()
    return data


def traces_json(result: GoldfishTraces, workspace: Workspace) -> dict[str, Any]:
    data = _conditions_json(result.conditions)
    data["sources"] = [trace.pile.deck.source for trace in result.traces]
    data["traces"] = [_trace_json(trace) for trace in result.traces]
    data["notes"] = result.notes
    data["card_data"] = workspace.card_data()
    return data


def _conditions_json(conditions: GoldfishConditions) -> dict[str, Any]:
    return {
        "format": conditions.format_ids[0],
        "seed": conditions.options.seed,
        "second": conditions.options.going_second,
        "policy": conditions.policy,
        "with_effects": conditions.with_effects,
        "goal": conditions.goal,
        "hand": [card.name for card in conditions.hand],
    }


def _comparison_json(comparison: Comparison | None) -> dict[str, Any] | None:
    if comparison is None:
        return None
    return {
        "measure": comparison.measure.name,
        "better": comparison.better,
        "by_last_turn": _lead_json(comparison.by_last_turn),
        "turns_sooner": _lead_json(comparison.sooner),
    }


def _lead_json(lead: Lead) -> dict[str, Any]:
    return {
        "difference": lead.amount.mean,
        "interval": _interval_json(lead.amount),
        "leader": lead.leader,
    }


def _trace_json(trace: GameTrace) -> list[dict[str, Any]]:
    return [{"turn": step.turn, "action": step.action, "cards": step.cards} for step in trace.steps]


def _deck_json(figures: DeckFigures) -> dict[str, Any]:
    data: dict[str, Any] = {
        "source": figures.pile.deck.source,
        "format_from": figures.pile.format_from,
        "plan": figures.pile.plan,
        "legal_in": figures.pile.legal_in,
        "games": figures.games,
        "turns": _turns_json(figures.turns),
        "notes": figures.notes,
    }
    if GOAL in figures.measures:
        data["misses"] = [_miss_json(why, share) for why, share in figures.misses.items()]
    for extra in figures.summary.extras:
        match extra:
            case WinTurns():
                data["win_turns"] = _win_turns_json(extra)
            case CardResults():
                data["cards"] = [_card_json(card) for card in extra.cards]
            case CopiesOdds():
                data[extra.name] = {"mean": extra.mean, "odds": extra.odds}
    return data


def _turns_json(turns: TurnEstimates) -> list[dict[str, Any]]:
    return [_turn_json(turn, estimates) for turn, estimates in enumerate(turns, start=1)]


def _turn_json(turn: int, estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    """Its other keys are the names that the play model gives its measures."""
    data: dict[str, Any] = {"turn": turn}
    for name, estimate in estimates.items():
        data[name] = estimate.mean
    data["intervals"] = {name: _interval_json(estimate) for name, estimate in estimates.items()}
    return data


def _win_turns_json(win_turns: WinTurns) -> list[dict[str, Any]]:
    return [
        {"turn": turn, "share": share.mean, "intervals": {"share": _interval_json(share)}}
        for turn, share in win_turns.shares.items()
    ]


def _miss_json(reason: str, share: Estimate) -> dict[str, Any]:
    return {"reason": reason, "share": share.mean, "intervals": {"share": _interval_json(share)}}


def _card_json(card: CardResult) -> dict[str, Any]:
    on_curve = None
    intervals = {"cast": _interval_json(card.cast)}
    if card.on_curve is not None:
        on_curve = card.on_curve.mean
        intervals["on_curve"] = _interval_json(card.on_curve)
    return {
        "name": card.name,
        "cost": card.cost,
        "first_turn": card.first_turn,
        "cast": card.cast.mean,
        "on_curve": on_curve,
        "intervals": intervals,
        "unmodelled": card.unmodelled,
    }


def _interval_json(estimate: Estimate) -> list[float]:
    return [estimate.low, estimate.high]
