"""How a card is understood, in the reports of `card`."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from deckcli.base.words import printable
from deckcli.effects.tables import tables_of
from deckcli.effects.writing import effects_toml
from deckcli.model import Card
from deckcli.reports.style import bold, dim
from deckcli.services.card_effects import ExplainedCard, held_parts

_COMMENT_WIDTH = 100
_SOURCES = {
    "text": "read from its text",
    "correction": "from deckcli's corrections",
    "starter": "as they come with the starter cards",
    "fields": "from its fields, and any text",
    "declared": "as you declared them",
    "none": "not known",
}
_UNREAD = "Not played, as it is not understood"
_IDLE = "Left out, as it makes no difference to a first turn with no opponent"
_IDLE_WITH_MANA = "Left out, as it makes no difference against an opponent who does nothing"
_WORDS_NOT_HELD = "part of its text"


def effects_json(explained: ExplainedCard) -> dict[str, Any]:
    understood = explained.understood
    return {
        "source": understood.source,
        "played": explained.played,
        "as_draw_card": explained.as_draw_card or None,
        "complete": not understood.unread and not understood.is_blocked,
        "blocked": understood.is_blocked,
        "unread": held_parts(understood.unread),
        "idle": held_parts(understood.idle),
        "note": explained.caveat or None,
        "tables": tables_of(understood.effects),
    }


def effects_text(explained: ExplainedCard, width: int) -> str:
    understood = explained.understood
    if explained.is_never_played:
        return "\n".join([bold("Effects"), *_wrapped(explained.caveat, width)])
    lines = [bold("Effects") + " " + dim(f"({_SOURCES[understood.source]})")]
    lines += _wrapped(explained.caveat, width)
    lines += _listed("Played", explained.played, width)
    if explained.as_draw_card:
        lines += _listed(
            "Played by `odds --effects`, as a draw card", [explained.as_draw_card], width
        )
    lines += _listed(_UNREAD, _parts_shown(understood.unread), width)
    idle_heading = _IDLE_WITH_MANA if explained.has_mana else _IDLE
    lines += _listed(idle_heading, _parts_shown(understood.idle), width)
    if len(lines) == 1:
        lines.append("It has none.")
    return "\n".join(lines)


def effects_as_toml(explained_cards: Mapping[Card, ExplainedCard]) -> str:
    """A Rush Duel card is left out if it is only a namesake."""
    played_cards = [
        card for card, explained in explained_cards.items() if not explained.is_never_played
    ]
    cards = played_cards or list(explained_cards)
    return "\n".join(_card_toml(card, explained_cards[card]) for card in cards)


def _card_toml(card: Card, explained: ExplainedCard) -> str:
    understood = explained.understood
    comments = _wrapped(f"{card.key}: in an odds file or a cardset, these replace all its effects.")
    if understood.is_blocked:
        comments += _wrapped("Write in any drawback or restriction, or the odds will be too high.")
    comments += _listed("Not written here", _parts_shown(understood.unread))
    comment_lines = "".join(f"# {line}\n" for line in comments)
    return comment_lines + effects_toml(card.key, understood.effects)


def _parts_shown(parts: Sequence[str]) -> list[str]:
    if parts and not held_parts(parts):
        return [_WORDS_NOT_HELD]
    return list(parts)


def _listed(heading: str, items: Sequence[str], width: int = _COMMENT_WIDTH) -> list[str]:
    if not items:
        return []
    lines = _wrapped(f"{heading}:", width)
    for item in items:
        lines += _wrapped(item, width, initial_indent="  - ", subsequent_indent="    ")
    return lines


def _wrapped(text: str, width: int = _COMMENT_WIDTH, **indents: Any) -> list[str]:
    lines = textwrap.wrap(text, width, break_on_hyphens=False, **indents)
    return [printable(line) for line in lines]
