"""YAML Yugi's cards, Rush Duel cards and Skills."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.download.source import Source, stream_records

_SITE = "dawnbrandbots.github.io/yaml-yugi"
_READING_AID = re.compile(r"<rt>.*?</rt>|</?ruby>")
_BASE_TEXT = re.compile(r"<ruby>.*?<rt>|</rt></ruby>")
# `treated as a "X" card` names an archetype, and `name becomes` lasts only in play: neither affects copy limits.
_SHARED_NAME = re.compile(r'This card(?:\'s name)? is (?:also |always )+treated as "([^"]+)"')
_NO_NORMAL_SUMMON = re.compile(
    r"(?:^|[.)\n] ?)(?:This (?:card|monster) )?"
    r"(?:[Cc]annot be Normal Summoned(?:/Set| or Set)|can only be Special Summoned)"
)
_SPEED = "speed"

Languages = dict[str, str | None]
Passcode = Annotated[int, Field(ge=0, lt=10**12)]


class _Printing(TypedDict):
    set_number: str | None
    set_name: str | None


class _Name(BaseModel, extra="allow"):
    en: Annotated[str, Field(min_length=1)]


class _Card(BaseModel):
    name: _Name
    konami_id: int | None = None
    password: Passcode | None = None
    fake_password: Passcode | list[Passcode] | None = None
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
    pendulum_effect: Languages | None = None
    text: Languages | None = None
    summoning_condition: Languages | None = None
    activation: Languages | None = None
    requirement: Languages | None = None
    effect: Languages | None = None


@dataclass(slots=True)
class Found:
    """A card, with what is needed to join it to the other sources."""

    record: CardRecord
    konami_id: int | None
    status: dict[str, str | None]
    """By region."""
    products: dict[str, list[str]]
    """The names of its sets, by region."""


def _read(path: Path, variant: str) -> list[Found]:
    return [_found(card, variant) for card in stream_records(path, _Card)]


def _found(card: _Card, variant: str) -> Found:
    sets = card.sets or {}
    status = card.limit_regulation or {}
    products = {
        region: list(
            {sys.intern(printing["set_name"] or ""): None for printing in sets.get(language, [])}
        )
        for region, language in (("tcg", "en"), ("ocg", "ja"))
    }
    numbers = {
        printing["set_number"] or "?": None for printings in sets.values() for printing in printings
    }
    codes = {
        sys.intern((printing["set_number"] or "").partition("-")[0])
        for printing in sets.get("en") or sets.get("ja", [])
    }
    parts = (
        card.pendulum_effect,
        card.summoning_condition,
        card.text,
        card.activation,
        card.requirement,
        card.effect,
    )
    text = "\n".join(filter(None, (part.get("en") for part in parts if part)))
    race, *kinds = (sys.intern(word.strip()) for word in (card.monster_type_line or "").split("/"))
    kinds = [
        sys.intern(card.card_type),
        *kinds,
        *filter(None, [card.property]),
        *(["Legend"] if card.legend else []),
    ]
    pools = {
        "master-duel": card.master_duel_rarity,
        _SPEED: status.get(_SPEED) or variant == "Skill",
        "rush": variant == "Rush" and not card.cannot_be_used_in_official_duels,
    }
    fields: dict[str, Any] = {
        "type": kinds + (["Special Summon"] if race and _NO_NORMAL_SUMMON.search(text) else []),
        "race": [race] if race else None,
        "attribute": card.attribute and sys.intern(card.attribute),
        "level": card.level,
        "rank": card.rank,
        "link": len(card.link_arrows) if card.link_arrows else None,
        "scale": card.pendulum_scale,
        "atk": card.atk,
        "def": card.defence,
        "archetype": list(map(sys.intern, card.series)) if card.series else None,
        "pool": [pool for pool, within in pools.items() if within],
        "set": sorted(codes - {""}),
        "product": products["tcg"] or products["ocg"],
        "text": text,
    }
    fakes = card.fake_password if isinstance(card.fake_password, list) else [card.fake_password]
    shared = _SHARED_NAME.search(text) if not variant else None
    record = CardRecord(
        name=card.name.en,
        fields={key: value for key, value in fields.items() if value is not None},
        variant=variant,
        ids=[passcode for passcode in (card.password, *fakes) if passcode],
        counts_as=shared[1] if shared else "",
        aliases=_translations(card.name),
        printings=" ".join(number for number in numbers if "?" not in number),
    )
    regions = {
        region: value and sys.intern(value) for region, value in status.items() if region != _SPEED
    }
    return Found(record, card.konami_id, regions, products)


def _translations(name: _Name) -> list[str]:
    """Japanese and Korean names come with their readings in markup, and players type either."""
    names = [text for text in (name.model_extra or {}).values() if isinstance(text, str) and text]
    spellings = (pattern.sub("", text) for text in names for pattern in (_READING_AID, _BASE_TEXT))
    return [text for text in dict.fromkeys(spellings) if text != name.en]


CARDS = Source(
    "Yu-Gi-Oh! cards",
    f"{_SITE}/cards.json",
    lambda path: _read(path, ""),
    "the Yu-Gi-Oh! catalogue is not built",
    bulk=True,
)
RUSH = Source(
    "Rush Duel cards",
    f"{_SITE}/rush.json",
    lambda path: _read(path, "Rush"),
    "Rush Duel decks stay unverified",
    bulk=True,
)
SKILLS = Source(
    "Speed Duel Skills",
    f"{_SITE}/skill.json",
    lambda path: _read(path, "Skill"),
    "most Skills stay unknown",
    bulk=True,
)
