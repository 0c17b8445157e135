"""YAML Yugi's cards, Rush Duel cards and Skills.

Strings that many cards share are interned, to keep down the peak memory of a sync.
"""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from sys import intern
from typing import Annotated, Any

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.download.source import RefusedError, Source, stream_records

RUSH_VARIANT = "Rush"
SKILL_VARIANT = "Skill"

_SITE = "dawnbrandbots.github.io/yaml-yugi"
_SPEED = "speed"

# Japanese and Korean names come with their readings: `<ruby>銅<rt>どう</rt></ruby>のやかん`.
_READINGS_AND_MARKUP = re.compile(r"<rt>.*?</rt>|</?ruby>")
_BASE_TEXT_AND_MARKUP = re.compile(r"<ruby>.*?<rt>|</rt></ruby>")

_SHARED_NAME = re.compile(r'This card(?:\'s name)? is (?:also |always )+treated as "([^"]+)"')
"""`This card's name is always treated as "Umi"`.

`treated as a "X" card` names an archetype, and `name becomes` lasts only in play. Neither matches,
as neither affects copy limits.
"""
_ARROWS = {
    "↖": "top-left",
    "⬆": "top",
    "↗": "top-right",
    "⬅": "left",
    "➡": "right",
    "↙": "bottom-left",
    "⬇": "bottom",
    "↘": "bottom-right",
}
_NO_NORMAL_SUMMON = re.compile(
    r"(?:^|[.)\n] ?)(?:This (?:card|monster) )?"
    r"(?:[Cc]annot be Normal Summoned(?:/Set| or Set)|can only be Special Summoned)"
)
"""A sentence such as `Cannot be Normal Summoned/Set`, which is about the card itself."""

_TextByLanguage = dict[str, str | None]
_Passcode = Annotated[int, Field(ge=0, lt=10**12)]


class _Printing(TypedDict):
    set_number: str | None
    set_name: str | None


class _Name(BaseModel, extra="allow"):
    """The other keys are the other languages."""

    en: Annotated[str, Field(min_length=1)]


class _Card(BaseModel):
    name: _Name
    konami_id: int | None = None
    password: _Passcode | None = None
    fake_password: _Passcode | list[_Passcode] | None = None
    card_type: str = "Skill"
    monster_type_line: str | None = None
    property: str | None = None
    attribute: str | None = None
    level: int | None = None
    rank: int | None = None
    pendulum_scale: int | None = None
    link_arrows: list[str] | None = None
    atk: int | str | None = None
    defence: int | str | None = Field(None, alias="def")
    series: list[str] | None = None
    sets: dict[str, list[_Printing]] | None = None
    limit_regulation: dict[str, str | None] | None = None
    master_duel_rarity: str | None = None
    legend: bool | None = None
    cannot_be_used_in_official_duels: bool | None = None
    pendulum_effect: _TextByLanguage | None = None
    text: _TextByLanguage | None = None
    summoning_condition: _TextByLanguage | None = None
    activation: _TextByLanguage | None = None
    requirement: _TextByLanguage | None = None
    effect: _TextByLanguage | None = None

    def printings_in(self, language: str) -> list[_Printing]:
        if not self.sets:
            return []
        return self.sets.get(language, [])


@dataclass(slots=True)
class UpstreamCard:
    """A card, with what is needed to join it to the other sources."""

    record: CardRecord
    konami_id: int | None
    statuses: dict[str, str | None]
    """Such as `Unlimited` or `Not yet released`, by region: `tcg` or `ocg`."""
    products: dict[str, list[str]]
    """The names of its sets, by region."""
    passcode: int | None = None
    """The first that its record gives."""
    is_known: bool = False
    """Whether it is one of the `known_cards`."""
    stated_konami_id: int | None = None
    """What its record gives, if that is known to be wrong."""


def _read_cards(path: Path, variant: str) -> list[UpstreamCard]:
    cards = []
    with_password = 0
    for card in stream_records(path, _Card):
        if variant and card.password:
            with_password += 1
            card.password = None  # Rush cards and Skills have none, so it is another card's
        cards.append(_convert(card, variant))
    if 2 * with_password > len(cards):
        raise RefusedError("refused, as it holds ordinary cards")
    return cards


CARDS = Source(
    title="Yu-Gi-Oh! cards",
    address=f"{_SITE}/cards.json",
    read=partial(_read_cards, variant=""),
    cost_if_lost="the Yu-Gi-Oh! catalogue is not built",
    bulk=True,
)
RUSH = Source(
    title="Rush Duel cards",
    address=f"{_SITE}/rush.json",
    read=partial(_read_cards, variant=RUSH_VARIANT),
    cost_if_lost="Rush Duel decks stay unverified",
    bulk=True,
)
SKILLS = Source(
    title="Speed Duel Skills",
    address=f"{_SITE}/skill.json",
    read=partial(_read_cards, variant=SKILL_VARIANT),
    cost_if_lost="most Skills stay unknown",
    bulk=True,
)


def _convert(card: _Card, variant: str) -> UpstreamCard:
    products = {"tcg": _set_names(card, "en"), "ocg": _set_names(card, "ja")}
    text = _english_text(card)
    record = CardRecord(
        name=card.name.en,
        fields=_fields_of(card, variant, text=text, products=products["tcg"] or products["ocg"]),
        variant=variant,
        ids=_passcodes(card),
        counts_as="" if variant else _shared_name(text),
        aliases=_translations(card.name),
        printings=" ".join(_set_numbers(card)),
    )
    return UpstreamCard(
        record=record,
        konami_id=card.konami_id,
        statuses=_statuses(card),
        products=products,
        passcode=record.ids[0] if record.ids else None,
    )


def _fields_of(card: _Card, variant: str, text: str, products: list[str]) -> dict[str, Any]:
    # A monster's type line is `Dragon / Fusion / Effect`.
    type_line = [intern(word.strip()) for word in (card.monster_type_line or "").split("/")]
    race = type_line[0]
    types = [intern(card.card_type), *type_line[1:]]
    if card.property:
        types.append(card.property)
    if card.legend:
        types.append("Legend")
    if race and _NO_NORMAL_SUMMON.search(text):
        types.append("Special Summon")

    fields = {
        "type": types,
        "race": [race] if race else None,
        "attribute": _intern_optional(card.attribute),
        "level": card.level,
        "rank": card.rank,
        "link": len(card.link_arrows or ()) or None,
        "arrows": _arrows(card),
        "scale": card.pendulum_scale,
        "pendulum_lines": _pendulum_lines(card),
        "atk": card.atk,
        "def": card.defence,
        "archetype": [intern(archetype) for archetype in card.series or ()] or None,
        "pool": _pools(card, variant),
        "rarity": _intern_optional(card.master_duel_rarity),
        "set": _set_codes(card),
        "product": products,
        "text": text,
    }
    return {name: value for name, value in fields.items() if value is not None}


def _arrows(card: _Card) -> list[str] | None:
    return [_ARROWS[arrow[:1]] for arrow in card.link_arrows or () if arrow[:1] in _ARROWS] or None


def _pendulum_lines(card: _Card) -> int | None:
    """How many of the first lines of `_english_text` are the Pendulum Effect."""
    if card.pendulum_scale is None:
        return None
    effect = (card.pendulum_effect or {}).get("en")
    return effect.count("\n") + 1 if effect else 0


def _pools(card: _Card, variant: str) -> list[str]:
    """Those that the record alone decides. `release_dates` adds the TCG's and the OCG's."""
    statuses = card.limit_regulation or {}
    pools = []
    if card.master_duel_rarity:
        pools.append("master-duel")
    if statuses.get(_SPEED) or variant == SKILL_VARIANT:
        pools.append(_SPEED)
    if variant == RUSH_VARIANT and not card.cannot_be_used_in_official_duels:
        pools.append("rush")
    return pools


def _statuses(card: _Card) -> dict[str, str | None]:
    statuses = {}
    for region, status in (card.limit_regulation or {}).items():
        if region != _SPEED:
            statuses[region] = _intern_optional(status)
    return statuses


def _english_text(card: _Card) -> str:
    parts = (
        card.pendulum_effect,
        card.summoning_condition,
        card.text,
        card.activation,
        card.requirement,
        card.effect,
    )
    paragraphs = [part.get("en") for part in parts if part]
    # A Rush Duel card with no requirement has the word in its place.
    return "\n".join(paragraph for paragraph in paragraphs if paragraph and paragraph != "None")


def _shared_name(text: str) -> str:
    match = _SHARED_NAME.search(text)
    return match[1] if match else ""


def _passcodes(card: _Card) -> list[int]:
    passcodes = [card.password]
    if isinstance(card.fake_password, list):
        passcodes.extend(card.fake_password)
    else:
        passcodes.append(card.fake_password)
    return [passcode for passcode in passcodes if passcode]


def _set_names(card: _Card, language: str) -> list[str]:
    names = [intern(printing["set_name"] or "") for printing in card.printings_in(language)]
    return list(dict.fromkeys(names))


def _set_numbers(card: _Card) -> list[str]:
    """Such as `LOB-EN005`, in every language. One with a `?` is not known yet."""
    numbers = []
    for printings in (card.sets or {}).values():
        for printing in printings:
            number = printing["set_number"]
            if number and "?" not in number:
                numbers.append(number)
    return list(dict.fromkeys(numbers))


def _set_codes(card: _Card) -> list[str]:
    """Such as `LOB`: those of the English printings, or else of the Japanese ones."""
    codes = set()
    for printing in card.printings_in("en") or card.printings_in("ja"):
        code, _, _ = (printing["set_number"] or "").partition("-")
        if code:
            codes.add(intern(code))
    return sorted(codes)


def _translations(name: _Name) -> list[str]:
    """A name with a reading gives two spellings, as players type either."""
    spellings = []
    for translation in (name.model_extra or {}).values():
        if isinstance(translation, str) and translation:
            spellings.append(_READINGS_AND_MARKUP.sub("", translation))
            spellings.append(_BASE_TEXT_AND_MARKUP.sub("", translation))
    return [spelling for spelling in dict.fromkeys(spellings) if spelling != name.en]


def _intern_optional(text: str | None) -> str | None:
    return None if text is None else intern(text)
