"""Describes goldfish runs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from deckcli.base.words import join_words, pluralize
from deckcli.reports.page import Bars, Block, Page, Plot, Remarks, Table
from deckcli.simulate.game_batch import Story
from deckcli.simulate.goldfish import Estimate, Goldfish, Run, share
from deckcli.simulate.odds import exact
from deckcli.simulate.pile import DrawPile

Turns = Sequence[Mapping[str, Estimate]]

_SHARES = {
    "played": "A play",
    "stuck": "Stuck",
    "won": "Won",
    "summoned": "Summon",
    "only_tribute": "Only Tribute",
    "no_monster": "No monster",
    "decked": "Decked out",
}
_MEANS = {"monsters": "On field", "atk": "Field ATK"}
_NO_EFFECTS = "no monster, Spell or Trap effect is played, so there is no turn of the win"
_MOST_TRIGGERS_SHOWN = 3
_LONGEST_CURVE = 12
_MANA_KEY = (
    "Mana and Hand are at the end of the turn. Wasted is mana not spent. Won is by that turn.",
    "Stuck: nothing was cast, and a card in hand lacked only its civilization.",
)
_TRIBUTES_KEY = (
    "Summon: a Normal Summon was made, which needs a free zone or a Tribute that gains ATK.",
    "The hand is counted after the draw, and the field at the end of the turn.",
)


def result_data(result: Goldfish) -> dict[str, Any]:
    data = {
        "source": result.pile.deck.source,
        "games": result.games,
        "turns": turns_data(result.turns),
        "notes": notes_on([result.pile]),
    }
    if not result.cards:
        return data
    cards = [
        {"name": c.card.name, "cost": c.card.number("cost"), "first_turn": c.first_turn}
        | _flat({"cast": c.cast, "on_curve": c.on_curve})
        | {"unmodelled": c.card.fields.get("unmodelled")}
        for c in result.cards
    ]
    triggers = dict(zip(("mean", "odds"), _triggers(result.pile), strict=True))
    wins = [
        {"turn": turn, **_flat({"share": estimate})} for turn, estimate in _wins(result).items()
    ]
    return data | {"win_turns": wins, "cards": cards, "shield_triggers": triggers}


def turns_data(turns: Turns) -> list[dict[str, Any]]:
    return [{"turn": turn, **_flat(measures)} for turn, measures in enumerate(turns, 1)]


def _flat(estimates: Mapping[str, Estimate | None]) -> dict[str, Any]:
    means = {name: estimate and estimate.mean for name, estimate in estimates.items()}
    return means | {
        "intervals": {name: estimate[1:] for name, estimate in estimates.items() if estimate}
    }


def subtitle(run: Run, games: int, format_id: str, policy: bool) -> str:
    how = (
        f"going {'second' if run.second else 'first'} in {format_id}"
        + f", {run.policy} policy" * policy
    )
    return f"{pluralize(games, 'game')} {how}; --seed {run.seed}"


def result_page(result: Goldfish, about: str) -> Page:
    turns = result.turns
    blocks: list[Block] = [_turns_table("", turns), _key(result)]
    if result.cards:
        wins = [
            (f"turn {turn}" if turn else "later", e.mean, _shown("won", e, True))
            for turn, e in _wins(result).items()
            if e.mean
        ]
        mean, odds = _triggers(result.pile)
        labels = [*map(str, range(_MOST_TRIGGERS_SHOWN)), f"{_MOST_TRIGGERS_SHOWN}+"]
        blocks += [
            _plot("Mana", {"": turns}, "mana", "spent", "hand"),
            _plot("Chances", {"": turns}, "played", "stuck", "won"),
            _curve(result.pile, "cost", "Mana curve"),
            Bars("Turn of the win", wins),
            Bars(
                f"Shield triggers among the shields: {mean:.2f} on average",
                [
                    (n, p, f"{p:.1%}")
                    for n, p in zip(labels, odds, strict=True)
                    if result.pile.setup.shields
                ],
            ),
            _cards_table(result),
        ]
    else:
        blocks += [
            _plot(
                "Chances",
                {"": turns},
                *(n for n in ("summoned", "only_tribute", "no_monster") if n in turns[0]),
            ),
            _curve(result.pile, "level", "Levels"),
            Bars(
                "Field ATK",
                [
                    (f"turn {turn}", m["atk"].mean, f"{m['atk'].mean:,.0f}")
                    for turn, m in enumerate(turns, 1)
                ],
            ),
        ]
    return Page(result.pile.deck.name, blocks, about, notes_on([result.pile]))


def comparison_page(results: Sequence[Goldfish], difference: Turns, about: str) -> Page:
    decks = {
        f"{letter}: {result.pile.deck.source}": result.turns
        for letter, result in zip("AB", results, strict=True)
    }
    names = ("spent", "won") if results[0].cards else ("summoned", "atk")
    blocks: list[Block] = [
        *(_plot(_title(name), decks, name) for name in names),
        *(_turns_table(label, turns) for label, turns in decks.items()),
        _turns_table("B - A, on the same shuffles", difference, signed=True),
        _key(results[0]),
    ]
    piles = [result.pile for result in results]
    return Page(title(piles), blocks, about, notes_on(piles))


def title(piles: Sequence[DrawPile]) -> str:
    names = [pile.deck.name for pile in piles]
    return " compared with ".join(
        names if len(set(names)) == len(names) else (pile.deck.source for pile in piles)
    )


def notes_on(piles: Sequence[DrawPile]) -> list[str]:
    """A note that holds for only one of two decks has its letter."""
    first, last = _notes(piles[0]), _notes(piles[-1])
    return [
        *(note if note in last else f"A: {note}" for note in first),
        *(f"B: {note}" for note in last if note not in first),
    ]


def _key(result: Goldfish) -> Remarks:
    return Remarks("", _MANA_KEY if result.cards else _TRIBUTES_KEY)


def story_data(story: Story) -> list[dict[str, Any]]:
    return [{"turn": turn, "action": action, "cards": cards} for turn, action, cards in story]


def story_blocks(story: Story, prefix: str = "") -> Iterator[Block]:
    for turn in dict.fromkeys(step[0] for step in story):
        lines = [
            f"  {action}: {'; '.join(cards)}" if cards else f"  {action}"
            for when, action, cards in story
            if when == turn
        ]
        yield Remarks(prefix + (f"Turn {turn}" if turn else "Set-up"), lines)


def _title(name: str) -> str:
    return _SHARES.get(name) or _MEANS.get(name) or name.removeprefix("hand_").title()


def _shown(name: str, estimate: Estimate, margin: bool = False, signed: bool = False) -> str:
    style = ".1%" if name in _SHARES else ",.0f" if name == "atk" else ".2f"
    return f"{estimate.mean:{'+' * signed}z{style}}" + (
        f" +/-{_margin(estimate):{style}}" if margin else ""
    )


def _margin(estimate: Estimate) -> float:
    return max(estimate.high - estimate.mean, estimate.mean - estimate.low)


def _turns_table(title: str, turns: Turns, signed: bool = False) -> Table:
    """The last row has each column's widest 95% margin."""
    names = [name for name in turns[0] if name != "decked" or turns[-1][name].mean]
    rows = [
        [str(turn), *(_shown(name, measures[name], signed=signed) for name in names)]
        for turn, measures in enumerate(turns, 1)
    ]
    margins = [
        _shown(name, Estimate(max(_margin(measures[name]) for measures in turns), 0, 0))
        for name in names
    ]
    return Table(title, ["Turn", *map(_title, names)], [*rows, ["95% +/-", *margins]], left=())


def _plot(title: str, decks: Mapping[str, Turns], *names: str) -> Plot:
    series = {
        label or _title(name): [measures[name].mean for measures in turns]
        for label, turns in decks.items()
        for name in names
    }
    return Plot(title, series, percent=names[0] in _SHARES)


def _curve(pile: DrawPile, field: str, title: str) -> Bars:
    counts = Counter(card.number(field) for card in pile.cards() if field in card.fields)
    values = sorted(
        {
            *counts,
            *range(max(0, min(counts, default=0)), min(max(counts, default=0), _LONGEST_CURVE)),
        }
    )
    return Bars(
        title, [(f"{field} {value}", counts[value], str(counts[value])) for value in values]
    )


def _wins(result: Goldfish) -> dict[int | None, Estimate]:
    """The share of games won on each turn, and under None, those not won by the last."""
    won = [
        0,
        *(round(measures["won"].mean * result.games) for measures in result.turns),
        result.games,
    ]
    turns = [*range(1, len(result.turns) + 1), None]
    return {
        turn: share(won[place + 1] - won[place], result.games) for place, turn in enumerate(turns)
    }


def _triggers(pile: DrawPile) -> tuple[float, list[float]]:
    copies, shields = (
        sum("shield trigger" in card.values("ability") for card in pile.cards()),
        pile.setup.shields,
    )
    return copies * shields / pile.size, exact.distribution(
        copies, pile.size, shields, _MOST_TRIGGERS_SHOWN
    )


def _cards_table(result: Goldfish) -> Table:
    marks = {"text": "partly", "drawback": "drawback left out"}
    rows = [
        (
            card.name,
            card.number("cost"),
            _shown("won", on_curve, True) if on_curve else "",
            _shown("won", cast),
            first_turn or "",
            marks.get(card.value_text("unmodelled"), "yes"),
        )
        for card, on_curve, cast, first_turn in result.cards
    ]
    return Table(
        "Cards", ["Card", "Cost", "On curve", "Cast", "Usual turn", "Modelled"], rows, left=(0, 5)
    )


def _notes(pile: DrawPile) -> list[str]:
    if pile.deck.game.play_model != "mana":
        return [*pile.notes, _NO_EFFECTS]
    lacking = {
        "text": "some text is not played on {}",
        "drawback": "a drawback is not played on {}, which flatters the result",
    }
    names = {
        key: list(
            {card.name: None for card in pile.cards() if card.value_text("unmodelled") == key}
        )
        for key in lacking
    }
    return [
        *pile.notes,
        *(
            lacking[key].format(join_words([f'"{name}"' for name in names[key]]))
            for key in lacking
            if names[key]
        ),
    ]
