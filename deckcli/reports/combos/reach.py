"""What each card, or one hand, leads to."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from deckcli.base.words import pluralize
from deckcli.model import Card
from deckcli.reports.combos.wording import (
    NO_WRAPPING,
    hand_name,
    line_block,
    listed,
    skipped_block,
    subtitle_of,
    turn_notes,
    wrapped,
)
from deckcli.reports.page import Block, Page, TableBlock, TextBlock
from deckcli.services.combos import Combos
from deckcli.simulate.lines import Reach

_LINES_FOR_EACH_DECK = 2
_WIDEST_CARD_COLUMN = 0.36
"""As a share of the width."""
_COUNT_HEADER = "Finds"
_ROOM_FOR_COUNT = len(f"  {_COUNT_HEADER}    ")
_STOPPED = "+"


def reach_page(combos: Combos, width: int, shows_all: bool = False) -> Page:
    """`shows_all` cuts no list short."""
    blocks = reach_blocks(combos, width, shows_all)
    if shows_all:
        blocks.append(skipped_block(combos.turn, width))
    return Page(
        title=combos.turn.pile.deck.name,
        blocks=blocks,
        subtitle=subtitle_of(combos.turn),
        notes=[*turn_notes(combos.turn, shows_all), *_advice(combos, shows_all)],
        width=width,
    )


def reach_blocks(combos: Combos, width: int, shows_all: bool) -> list[Block]:
    if combos.target:
        return _target_blocks(combos, combos.target, width, shows_all)
    if combos.is_one_hand:
        return _hand_blocks(combos, width)
    return [*_skill_blocks(combos, width), *_table_blocks(combos, width, shows_all)]


def nearest_first(reach: Reach) -> list[Card]:
    return sorted(reach.lines, key=lambda card: len(reach.lines[card].plays))


def _own_finds(reach: Reach, combos: Combos) -> list[Card]:
    """Those of a card, without what the Skill gives every hand."""
    given = combos.skill.reach.lines if combos.skill else ()
    return [card for card in nearest_first(reach) if card not in given]


def _skill_blocks(combos: Combos, width: int) -> list[Block]:
    if combos.skill is None:
        return []
    names = [card.name for card in nearest_first(combos.skill.reach)]
    opening = "With any hand it leads to: "
    if not combos.skill.reach.is_complete:
        opening = "With any hand it leads to at least: "
    lines = listed(names, width, opening, indent="  ")
    lines += wrapped("Below is what each card adds to that.", width)
    return [TextBlock(f"Skill: {combos.skill.card.name}", lines)]


def _table_blocks(combos: Combos, width: int, shows_all: bool) -> list[Block]:
    pile = combos.turn.pile
    copies = pile.deck.cards(pile.deck.game.main_zone)
    starters, others, idle = [], [], []
    for reach in combos.reaches:
        if reach.is_starter:
            starters.append(reach)
        elif _own_finds(reach, combos) or reach.end_phase_lines:
            others.append(reach)
        else:
            idle.append(reach)

    labels = {
        reach.hand[0]: f"{copies[reach.hand[0]]} {reach.hand[0].name}" for reach in combos.reaches
    }
    longest = max((len(labels[reach.hand[0]]) for reach in starters + others), default=0)
    card_width = max(len("Card  "), min(longest, int(width * _WIDEST_CARD_COLUMN)))
    finds_width = width - card_width - _ROOM_FOR_COUNT - 1

    def table(title: str, reaches: Sequence[Reach]) -> TableBlock:
        rows: list[Sequence[str]] = []
        for reach in reaches:
            finds = _own_finds(reach, combos)
            count = f"{len(finds)}{'' if reach.is_complete else _STOPPED}"
            card_lines = wrapped(labels[reach.hand[0]], card_width)
            find_lines = _find_lines(finds, reach.end_phase_lines, copies, finds_width, shows_all)
            if width == NO_WRAPPING:
                find_lines = [". ".join(find_lines)]
            rows.extend(zip_longest(card_lines, [count], find_lines, fillvalue=""))
        return TableBlock(title, ["Card", _COUNT_HEADER, "Leads to"], rows, text_columns=(0, 2))

    starter_copies = sum(copies[reach.hand[0]] for reach in starters)
    starters_block: Block = table(f"Starters: {starter_copies} of {pile.size} cards", starters)
    if not starters:
        starters_block = TextBlock("Starters", ["none found"])
    idle_labels = []
    for reach in idle:
        mark = "" if reach.is_complete else f" (0{_STOPPED})"
        idle_labels.append(labels[reach.hand[0]] + mark)
    return [
        starters_block,
        table("Other cards that lead somewhere", others),
        TextBlock("No line found from these alone", listed(idle_labels, width)),
    ]


def _find_lines(
    finds: Sequence[Card],
    end_phase_finds: Collection[Card],
    main_deck: Collection[Card],
    width: int,
    shows_all: bool,
) -> list[str]:
    """Main Deck cards nearest first, and then the Extra Deck, the end of the longest line first."""
    from_main = [card.name for card in finds if card in main_deck]
    from_extra = [card.name for card in reversed(finds) if card not in main_deck]
    late = [card.name for card in end_phase_finds]
    lines = []
    for opening, names in (("", from_main), ("Extra: ", from_extra), ("End Phase: ", late)):
        if names and shows_all:
            lines += listed(names, width, opening)
        elif names:
            lines += _cut_short(names, width, opening)
    return lines


def _cut_short(names: Sequence[str], width: int, opening: str) -> list[str]:
    lines = listed(names, width, opening)
    for shown in range(len(names) - 1, 0, -1):
        if len(lines) <= _LINES_FOR_EACH_DECK:
            break
        lines = listed([*names[:shown], f"{len(names) - shown} more"], width, opening)
    return lines


def _hand_blocks(combos: Combos, width: int) -> list[Block]:
    reach = combos.reaches[0]
    deck = combos.turn.pile.deck
    main_deck = deck.cards(deck.game.main_zone)
    count = pluralize(len(reach.lines), "card")
    if not reach.is_complete or combos.turn.skipped:
        count = f"at least {count}"
    verdict = f"leads to {count}" if reach.lines else "leads to no card, by the effects played"
    if combos.skill:
        verdict += f", with the Skill {combos.skill.card.name}"

    finds = nearest_first(reach)
    from_main = [card.name for card in finds if card in main_deck]
    from_extra = [card.name for card in finds if card not in main_deck]
    late = [card.name for card in reach.end_phase_lines]
    if late and not reach.lines:
        verdict = "leads to no card before the End Phase"
    return [
        TextBlock("", wrapped(f"{hand_name(reach.hand)} {verdict}.", width)),
        TextBlock("From the Main Deck", listed(from_main, width)),
        TextBlock("From the Extra Deck", listed(from_extra, width)),
        TextBlock("In the End Phase only", listed(late, width)),
    ]


def _target_blocks(combos: Combos, target: Card, width: int, shows_all: bool) -> list[Block]:
    """The shortest line to the card, and which other cards have one."""
    reaches = list(combos.reaches)
    if combos.skill and not combos.is_one_hand and combos.skill.reach.line_to(target):
        reaches = [combos.skill.reach]
    found = [reach.line_to(target) for reach in reaches]
    lines = [line for line in found if line]
    lines.sort(key=lambda line: len(line.plays))
    if not lines:
        return [TextBlock("", wrapped(_why_no_line(combos, target), width))]

    shown = lines if shows_all else lines[:1]
    blocks: list[Block] = [
        line_block(f"{hand_name(line.hand)} to {target.name}", line, combos.turn.game, width)
        for line in shown
    ]
    other_cards = [hand_name(line.hand) for line in lines[len(shown) :]]
    return [*blocks, TextBlock("These lead to it too", listed(other_cards, width))]


def _why_no_line(combos: Combos, target: Card) -> str:
    if not combos.is_one_hand:
        return f"No line to {target.name} was found from any one card."
    hand = combos.reaches[0].hand
    if target in hand:
        return f"{target.name} is in the hand already."
    return f"No line to {target.name} was found from {hand_name(hand)}."


def _advice(combos: Combos, shows_all: bool) -> list[str]:
    notes = reach_notes(combos)
    if combos.target is None and any(reach.lines for reach in combos.reaches):
        advice = "--to CARD gives the steps to a card"
        if not combos.is_one_hand and not shows_all:
            advice += ", and --all cuts no list short"
        notes.append(advice)
    return notes


def reach_notes(combos: Combos) -> list[str]:
    notes = _budget_notes(combos)
    if combos.has_users_starters and not combos.is_one_hand and combos.target is None:
        notes.append(
            "these starters are found by playing each card; "
            "your own starter tag or group counts only in a condition, as of --goal or `odds`"
        )
    return notes


def _budget_notes(combos: Combos) -> list[str]:
    stopped = sum(not reach.is_complete for reach in combos.reaches)
    if not stopped:
        return []
    if combos.is_one_hand:
        return ["the search stopped at its budget, so the hand may lead to more"]
    if combos.target:
        cards = pluralize(stopped, "card")
        return [f"the search stopped at its budget for {cards}; --hand CARD searches further"]
    return [f"{_STOPPED} marks a search that stopped at its budget; --hand CARD searches further"]
