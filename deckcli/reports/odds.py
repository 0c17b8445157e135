"""Describes odds, sample hands and tuning."""

from collections.abc import Sequence
from typing import Any

from deckcli.base.words import join_words, pluralize
from deckcli.reports.page import Block, Page, Remarks, Table
from deckcli.reports.style import bar
from deckcli.simulate.odds import exact
from deckcli.simulate.odds.calculator import Answer, Odds
from deckcli.simulate.odds.odds_file import Question
from deckcli.simulate.odds.tuning import Proposal
from deckcli.simulate.pile import DrawPile, Hand

_MOST_COPIES_SHOWN = 3


def percent(share: float, decimals: int = 2) -> str:
    """Never 0% or 100% unless it is so."""
    step = 10 ** -(decimals + 2)
    if 0 < share < step / 2 or 1 - step / 2 < share < 1 - 1e-12:
        return f"<{step:.{decimals}%}" if share < 0.5 else f">{1 - step:.{decimals}%}"
    return f"{share:.{decimals}%}"


def points(difference: float) -> str:
    return f"{100 * difference:+z.2f}"


def situation(question: Question, pile: DrawPile, seen: int) -> str:
    when = f"going {'second' if question.second else 'first'}" + (
        f", by turn {question.turn}" if question.turn > 1 else ""
    )
    return f"{when}, {seen} of {pile.size} cards"


def odds_data(odds: Odds) -> dict[str, Any]:
    sampled = {"interval": odds.interval, "samples": odds.samples} if odds.interval else {}
    return {"probability": odds.probability, "method": odds.method, **sampled}


def answer_data(answer: Answer) -> dict[str, Any]:
    question = answer.question
    turns = [
        {"turn": turn, "first": first and odds_data(first), "second": second and odds_data(second)}
        for turn, (first, second) in enumerate(answer.turns, 1)
    ]
    return {
        **odds_data(answer.odds),
        "source": answer.pile.deck.source,
        **question._asdict(),
        "name": question.name or None,
        "min": question.min or None,
        "falls_short": answer.falls_short,
        "cards_seen": answer.seen,
        "deck_size": answer.pile.size,
        "turns": turns,
        "effects": [effect.name for effect in answer.effects],
        "notes": answer.notes,
    }


def answer_page(answer: Answer, format_id: str) -> Page:
    odds = answer.odds
    rows = [
        (turn, *_cells(first), *_cells(second))
        for turn, (first, second) in enumerate(answer.turns, 1)
    ]
    # A chart of fixed widths. Loading tabulate would take longer than the answer does.
    chart = [
        "{:>4}  {:>8}  {:<20}  {:>8}  {}".format(*row).rstrip()
        for row in [("Turn", "First", "", "Second", ""), *rows]
    ]
    title = f"{percent(odds.probability, 2 if odds.interval else 4)}  {answer.question.condition}"
    subtitle = (
        f"{situation(answer.question, answer.pile, answer.seen)}, in {format_id}; {_how(odds)}"
    )
    return Page(title, [Remarks("", chart)], subtitle, _notes([answer]))


def comparison_page(answers: Sequence[Answer]) -> Page:
    before, after = answers
    rows = []
    for turn, pairs in enumerate(zip(before.turns, after.turns, strict=False), 1):
        row: list[object] = [turn]
        for old, new in zip(*pairs, strict=True):
            row += [
                _cells(old)[0],
                _cells(new)[0],
                points(new.probability - old.probability) if old and new else "",
            ]
        rows.append(row)
    decks = [
        (
            letter,
            a.pile.deck.source,
            *_cells(a.odds),
            f"{situation(a.question, a.pile, a.seen)}; {_how(a.odds)}",
        )
        for letter, a in zip("AB", answers, strict=True)
    ]
    headers = ["Turn", "A first", "B first", "B - A", "A second", "B second", "B - A"]
    title = f"{points(after.odds.probability - before.odds.probability)} points from A to B  {before.question.condition}"
    return Page(
        title,
        [Table("", [], decks, left=(0, 1, 3, 4)), Table("", headers, rows, left=())],
        notes=_notes(answers),
    )


def overview_data(
    pile: DrawPile, groups: Sequence[tuple[str, int]], seen: int
) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "copies": n,
            "odds": exact.distribution(n, pile.size, seen, _MOST_COPIES_SHOWN),
        }
        for name, n in groups
    ]


def overview_page(
    pile: DrawPile,
    groups: Sequence[dict[str, Any]],
    answers: Sequence[Answer],
    subtitle: str,
    notes: Sequence[str],
) -> Page:
    def row(group: dict[str, Any]) -> list[object]:
        some = 1 - group["odds"][0]
        return [
            group["name"],
            group["copies"],
            *(percent(odds, 1) for odds in (*group["odds"], some)),
            bar(some, 16),
        ]

    asked = [
        (a.question.name, situation(a.question, pile, a.seen), *_cells(a.odds)) for a in answers
    ]
    blocks = [
        Table(
            "",
            ["Group", "Copies", "0", "1", "2", "3+", "Any", ""],
            list(map(row, groups)),
            left=(0, 7),
        ),
        Table("", ["Question", "When", "Odds", ""], asked, left=(0, 1, 3)),
    ]
    return Page(pile.deck.name, blocks, subtitle, list(dict.fromkeys([*notes, *_notes(answers)])))


def _how(odds: Odds) -> str:
    if not odds.interval:
        return "exact"
    return f"sampled from {pluralize(odds.samples, 'hand')}, 95% interval {' to '.join(map(percent, odds.interval))}"


def _cells(odds: Odds | None) -> tuple[str, str]:
    return (
        ("~" * bool(odds.interval) + percent(odds.probability), bar(odds.probability, 20))
        if odds
        else ("", "")
    )


def _notes(answers: Sequence[Answer]) -> list[str]:
    modelled = list({effect.in_words(): None for answer in answers for effect in answer.effects})
    notes = [f"modelled: {join_words(modelled)}"] if modelled else []
    if any(odds and odds.interval for answer in answers for pair in answer.turns for odds in pair):
        notes.append("~ marks a sampled figure; --report json has each interval")
    return list(dict.fromkeys([*notes, *(note for answer in answers for note in answer.notes)]))


def hand_data(hand: Hand) -> dict[str, Any]:
    shields, opening, *draws = (
        [card.name for card in cards] for cards in (hand.shields, hand.opening, *hand.draws)
    )
    return {"hand": opening, "shields": shields, "draws": draws}


def hands_page(pile: DrawPile, hands: Sequence[Hand], subtitle: str) -> Page:
    tags = {stack.card: ", ".join(stack.tags) for stack in pile.stacks}
    curve = pile.deck.game.display.curve
    blocks: list[Block] = []
    for number, hand in enumerate(hands, 1):
        parts = {"Hand": hand.opening, "Shields": hand.shields} | {
            f"Turn {n}": cards for n, cards in enumerate(hand.draws, 1)
        }
        rows = [
            (
                "" if index else part,
                card.name,
                card.value_text(curve) and f"{curve} {card.value_text(curve)}",
                tags[card],
            )
            for part, cards in parts.items()
            for index, card in enumerate(cards)
        ]
        blocks.append(
            Table(f"Deal {number}" if len(hands) > 1 else "", [], rows, left=(0, 1, 2, 3))
        )
    return Page(pile.deck.name, blocks, subtitle, pile.notes)


def proposal_data(proposal: Proposal, now: float, zone: str) -> dict[str, Any]:
    """Its `changes` have the shape of those of an edit."""
    came, went = (
        {name: sign * n for name, n in proposal.changes.items() if sign * n > 0} for sign in (1, -1)
    )
    changes = {
        "before": proposal.size - sum(proposal.changes.values()),
        "after": proposal.size,
        "in": came,
        "out": went,
    }
    gain = proposal.probability - now if proposal.changes else 0.0
    return {**proposal._asdict(), "changes": {zone: changes}, "gain": gain}


def swaps_blocks(proposals: Sequence[Proposal], now: float) -> list[Block]:
    def row(proposal: Proposal) -> list[str]:
        coming, going = (*proposal.changes, "", "")[:2]
        alike = f" (or {pluralize(len(proposal.alike), 'other')} like it)" if proposal.alike else ""
        return [
            percent(proposal.probability),
            points(proposal.probability - now),
            coming,
            going + alike,
        ]

    if not proposals:
        return [
            Remarks(
                "",
                [
                    "No legal single swap helps. Offer other cards with --with, or other sizes with --size."
                ],
            )
        ]
    return [
        Table(
            "Best single swaps",
            ["Odds", "Gain", "In", "Out"],
            list(map(row, proposals)),
            left=(2, 3),
        )
    ]


def ratios_blocks(
    overall: Sequence[Proposal], by_size: Sequence[Proposal], ratios: int, now: float
) -> list[Block]:
    def table(title: str, proposals: Sequence[Proposal]) -> Table:
        rows = [
            (percent(p.probability), points(p.probability - now), p.size, *p.counts.values())
            for p in proposals
        ]
        return Table(title, ["Odds", "Gain", "Size", *overall[0].counts], rows, left=())

    if not overall:
        return [Remarks("", ["No list in these ranges is legal."])]
    changes = [f"{change:+} {name}" for name, change in overall[0].changes.items()] or [
        "None: the deck is the best already."
    ]
    sizes = [table("Best at each size", by_size[:8])] if len(by_size) > 1 else []
    return [
        table(f"Best of {pluralize(ratios, 'ratio')}", overall),
        *sizes,
        Remarks("Changes for the best", changes),
    ]
