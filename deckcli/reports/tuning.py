"""The report of `tune`."""

from collections.abc import Sequence
from typing import Any

from deckcli.base.words import join_words, pluralize
from deckcli.builder.siding import side_zone
from deckcli.reports.goal_tuning import goal_tuning_page, swaps_title
from deckcli.reports.odds import (
    bound_text,
    limits_json,
    method_text,
    notes_on_effects,
    odds_json,
    percent,
    percentage_points,
    situation,
)
from deckcli.reports.page import Block, Page, TableBlock, TextBlock
from deckcli.services.tuning_setup import TuneResult
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.solving import Odds
from deckcli.simulate.odds.tuning import Proposal

_MOST_SIZES_SHOWN = 8
_MOST_CUTS_NAMED = 12
_NOTE_ON_THE_OPPONENT = (
    "the opponent does nothing, so cards that answer one look useless; keep them with --keep"
)


def tuning_page(result: TuneResult) -> Page:
    if result.goal_search:
        return goal_tuning_page(result, result.goal_search, _notes(result))
    if result.ratios_tried is None:
        blocks = _swap_blocks(result)
    else:
        blocks = _ratio_blocks(result, result.ratios_tried)
    when = situation(
        second=result.question.second,
        turn=result.question.turn,
        cards_seen=result.cards_seen,
        deck_size=result.pile.size,
    )
    bound = result.doubt.bound(result.probability)
    method = method_text(_odds_of(result.probability, result.samples), bound, result.play)
    notes = [*notes_on_effects(result.draw_cards, result.play.cards_played), *_notes(result)]
    if result.proposals and result.proposals[0].alike:
        notes.insert(0, _note_on_equal_cuts(result.proposals[0]))
    return Page(
        title=f"{bound_text(bound)}{percent(result.probability)} now  {result.question.condition}",
        blocks=blocks,
        subtitle=f"{when}, in {result.format.id}; {method}",
        notes=notes,
    )


def tuning_json(result: TuneResult, workspace: Workspace) -> dict[str, Any]:
    document = {
        "date": workspace.day,
        "card_data": workspace.card_data(),
        "second": result.question.second,
        "turn": result.question.turn,
        "source": result.pile.deck.source,
        "format": result.format.id,
        "format_from": result.pile.format_from,
        "legal_in": result.pile.legal_in,
        "side": result.side,
        "condition": result.question.condition,
        **odds_json(_odds_of(result.probability, result.samples)),
        "effects": [*(card.name for card in result.draw_cards), *result.play.cards_played],
        **limits_json(result.play, result.doubt.bound(result.probability)),
        "proposals": [_proposal_json(proposal, result) for proposal in result.proposals],
    }
    if result.ratios_tried is not None:
        document["ratios"] = result.ratios_tried
        document["by_size"] = [_proposal_json(proposal, result) for proposal in result.by_size]
    if result.goal_search:
        document["steps"] = [_proposal_json(step, result) for step in result.goal_search.steps]
        document["candidates"] = result.goal_search.candidates
        document["seed"] = result.goal_search.seed
        document["policy"] = result.goal_search.policy
    document["warnings"] = result.goal_search.warnings if result.goal_search else []
    document["notes"] = _notes(result)
    return document


def _notes(result: TuneResult) -> list[str]:
    notes = list(result.notes)
    if not result.proposals:
        return notes
    if result.goal_search:
        notes.append(_NOTE_ON_THE_OPPONENT)
    elif any(result.doubt):
        how = "differ" if result.doubt.may_be_lower else "be higher"
        notes.append(f"all these odds may {how}, so a true gain may be larger or smaller")
    return notes


def _note_on_equal_cuts(best: Proposal) -> str:
    """The card that the table shows is only the last of them, and may be one that a combo needs."""
    cuts = join_words([*best.cards_out, *best.alike], "or", most=_MOST_CUTS_NAMED)
    return (
        f"the best swap gains as much if it cuts {cuts}; "
        "the condition sees no other use of a card, so choose the one that the deck needs least"
    )


def _odds_of(probability: float, samples: int) -> Odds:
    if not samples:
        return Odds(probability)
    from deckcli.simulate.shuffling import share_interval  # it loads numpy

    return Odds(probability, share_interval(round(probability * samples), samples), samples)


def _proposal_json(proposal: Proposal, result: TuneResult) -> dict[str, Any]:
    """Its `changes` have the same shape as those of an edit."""
    zone_changes = {
        "before": proposal.size_before,
        "after": proposal.size,
        "in": proposal.cards_in,
        "out": proposal.cards_out,
    }
    changes = {result.format.game.main_zone: zone_changes}
    if result.side:
        zone_id = side_zone(result.format).id
        size = sum(result.pile.deck.cards(zone_id).values())
        changes[zone_id] = {
            "before": size,
            "after": size,
            "in": proposal.cards_out,
            "out": proposal.cards_in,
        }
    document = {
        **odds_json(_odds_of(proposal.probability, result.samples)),
        "changes": changes,
        "size": proposal.size,
        "counts": proposal.counts,
        "alike": proposal.alike,
        "gain": proposal.gain,
    }
    if proposal.gain_interval:
        document["gain_interval"] = proposal.gain_interval
    return document


def _swap_blocks(result: TuneResult) -> list[Block]:
    if not result.proposals and result.side:
        return [TextBlock("", ["No legal single swap with the Side Deck helps."])]
    if not result.proposals:
        advice = "Offer other cards with --with, or other sizes with --size."
        return [TextBlock("", [f"No legal single swap helps. {advice}"])]

    rows = []
    for proposal in result.proposals:
        card_in = ", ".join(proposal.cards_in)
        card_out = ", ".join(proposal.cards_out)
        if proposal.alike:
            card_out += f" (or {pluralize(len(proposal.alike), 'other')} like it)"
        gain = percentage_points(proposal.gain)
        rows.append([percent(proposal.probability), gain, card_in, card_out])
    headers = ["Odds", "Gain", "In", "Out"]
    return [TableBlock(title=swaps_title(result), headers=headers, rows=rows, text_columns=(2, 3))]


def _ratio_blocks(result: TuneResult, ratios_tried: int) -> list[Block]:
    if not result.proposals:
        return [TextBlock("", ["No legal deck was found in these ranges."])]

    title = f"Best of {pluralize(ratios_tried, 'ratio')}"
    blocks: list[Block] = [_ratio_table(title, result.proposals)]
    if len(result.by_size) > 1:
        blocks.append(_ratio_table("Best at each size", result.by_size[:_MOST_SIZES_SHOWN]))

    best = result.proposals[0]
    changes = [f"{change:+} {name}" for name, change in best.changes.items()]
    if not changes:
        changes = ["None: the deck has the best ratio already."]
        if best.gain:
            changes = ["No card comes or goes: only the tags of some copies change."]
    blocks.append(TextBlock("Changes to reach the best ratio", changes))
    return blocks


def _ratio_table(title: str, proposals: Sequence[Proposal]) -> TableBlock:
    group_names = list(proposals[0].counts)
    rows = []
    for proposal in proposals:
        row = [percent(proposal.probability), percentage_points(proposal.gain), proposal.size]
        row.extend(proposal.counts.values())
        rows.append(row)
    return TableBlock(
        title=title, headers=["Odds", "Gain", "Size", *group_names], rows=rows, text_columns=()
    )
