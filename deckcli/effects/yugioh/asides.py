"""Actions that change nothing against an opponent who does nothing."""

from collections.abc import Sequence
from itertools import pairwise

from deckcli.effects.yugioh.changes import grant, keywords
from deckcli.effects.yugioh.drafts import (
    IMPOSSIBLE,
    THEIR_CARDS,
    Steps,
    aside,
)
from deckcli.effects.yugioh.rules import ACTION

_ABOUT_BATTLE = frozenset(["attack", "attacks", "battle", "battles", "damage", "position"])
_LP = "<lp|life points>"

# `whole_game` plays the amounts that are noted on these.
ACTION.add(
    "<inflict {number} [points of] [direct] damage to your <opponent|opponent's life points>"
    "|your opponent takes {number} damage>",
    lambda number: ({"aside": "battle", "damage": number},),
)
ACTION.add(
    "inflict {number} points of damage to your opponent's life points and {own:number} points of "
    "damage to your life points",
    lambda number, own: (
        {"pay": own, "told_as": "take"},
        {"aside": "battle", "damage": number},
    ),
)
ACTION.add(
    f"<your opponent|each player> gains {{number}} {_LP}",
    lambda number: ({"aside": "the opponent's LP", "opponent_gains": number},),
)
ACTION.means(
    "<[you] gain|each player gains> {figure} <lp|life points> [{figure}]", aside("gain LP")
)
ACTION.means("[you] gain <lp|life points> {figure}", aside("gain LP"))
ACTION.means(
    "[you] banish the top [{number}] <card|cards> of <your opponent's|their> deck",
    aside("mill the opponent"),
)
ACTION.means("look at your opponent's <hand|extra deck>", aside("look at the opponent's cards"))
ACTION.means("your opponent <draws|gains|loses> {figure}", aside("the opponent's cards or LP"))
ACTION.means(
    "skip <your next|the> <draw|main|standby> phase [1] [of your next turn]", aside("a later turn")
)
ACTION.means("shuffle your deck [afterwards]", aside("shuffle"))
ACTION.means(
    "place {clause} <counter|counters|counter(s)> on {figure} [( max . {number} )]",
    aside("counters"),
)
ACTION.means("activate this effect", ())
ACTION.means(
    "<take|gain> control of {number} {kind} your opponent controls [{clause}]", (IMPOSSIBLE,)
)
ACTION.means("neither player can activate {plain} in response to {plain}", aside("no response"))
ACTION.add(
    "{subject} cannot be activated <this turn|unless {clause}>",
    lambda subject, **_: grant(subject, keywords("cannot activate effects")),
)
ACTION.means("[you] lose <lp|life points> equal to {figure}", aside("lose LP"))
ACTION.means("this card cannot use this effect next turn", aside("a later turn"))
ACTION.means(
    "during <your|the|your opponent's> [next|second|2nd] <standby|draw|battle> phase {clause}",
    aside("a later turn"),
)
ACTION.means(
    "[you] banish the top [{number}] <card|cards> of <your opponent's|their> deck face - down",
    aside("mill the opponent"),
)
ACTION.means(
    "your opponent sends {number} {kind} from their <deck|extra deck> to the {gy}",
    aside("mill the opponent"),
)
ACTION.means(
    "<send|discard|banish> {number} random <card|cards> from your opponent's hand [{plain}]",
    aside("the opponent's hand"),
)
ACTION.add(
    "[{while} ,] your opponent <cannot|can only|must|takes> {clause}",
    lambda clause, **_: (
        None if {"you", "neither"} & _subjects_in(clause) else aside("binds the opponent")
    ),
)
ACTION.add(
    "[{while} ,] your opponent's [face - up] monsters <cannot|can only|must> {clause}",
    lambda clause, **_: (
        None if {"you", "neither"} & _subjects_in(clause) else aside("binds the opponent")
    ),
)
ACTION.means(
    "[{span} ,] you cannot <declare attacks|declare an attack|attack|conduct your battle phase> "
    "[{span}] [, except with {kinds}]",
    aside("battle"),
)
ACTION.add(
    "[change] {battle}",
    lambda battle: _battle_aside(battle) if _is_a_step_about_battle(battle) else None,
)


def _battle_aside(words: Sequence[str]) -> Steps:
    text = " ".join(words)
    moves_their_cards = "position" in words and "opponent controls" in text
    return aside(THEIR_CARDS if moves_their_cards else "battle")


def _subjects_in(words: Sequence[str]) -> set[str]:
    """Who else a clause may bind."""
    return {
        word for word, next_word in pairwise(words) if next_word in ("cannot", "must", "player")
    }


def _is_a_step_about_battle(words: Sequence[str]) -> bool:
    """A condition, or a step that needs a card in some position, is not passed over."""
    picks_a_card = any(word.isdigit() for word in words)
    names_both = "attack" in words and "defense" in words and words[0] == "change"
    needs_a_position = "position" in words and ("from" in words or picks_a_card or names_both)
    if words[0] in ("if", "while", "when", "at", "after", "once", "target") or needs_a_position:
        return False
    return is_only_about_battle(words)


def is_only_about_battle(words: Sequence[str]) -> bool:
    text = " ".join(words)
    has_other_clause = "if you do" in text or ", but" in text or "you can " in text
    harms_the_player = "you take" in text and "take no" not in text and "battle" not in text
    is_protection = "destroyed" in words and "effect" in words
    is_fragment = words[0] in (",", "and", "but", "(", ")") or words[-1] in (",", "and", "(")
    is_lock = "cannot activate" in text
    if is_lock or has_other_clause or harms_the_player or is_protection or is_fragment:
        return False
    return not _ABOUT_BATTLE.isdisjoint(words)
