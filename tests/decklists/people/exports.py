"""Decklists that a program wrote and a person passed on."""

import base64
import json
import struct
from collections.abc import Sequence

from tests.decklists.people.decks import Line, TrueDeck, size
from tests.decklists.people.habits import Habits
from tests.decklists.people.typed import by_kind

ZONES = ("main", "extra", "side")


def _sections(deck: TrueDeck) -> dict[str, list[Line]]:
    """The Main Deck by kind, and then the other zones."""
    sections = by_kind(deck.zones["main"])
    for zone, lines in deck.filled_zones().items():
        if zone != "main":
            sections[zone.title()] = lines
    return sections


def _formatted(template: str, lines: Sequence[Line]) -> list[str]:
    return [template.format(name=line.card.name, count=line.count) for line in lines]


def _ids(lines: Sequence[Line]) -> list[int]:
    return [line.card.ids[0] for line in lines for _ in range(line.count)]


def edopro_text(deck: TrueDeck, habits: Habits) -> str:
    """Its cards for past formats have their own names."""
    suffix = {"ygo-goat": " (GOAT)", "ygo-edison": " (Pre-Errata)"}.get(deck.format.id, "")
    reworded = ("Sangan", "Sinister Serpent", "Ring of Destruction", "Brain Control")
    texts = []
    for zone, lines in deck.filled_zones().items():
        texts.append(f"{zone.title()} Deck:")
        for line in lines:
            name = line.card.name
            if name in reworded:
                name += suffix
            texts.append(f"{name} x{line.count}")
        texts.extend(["", ""])
    return "\n".join(texts)


def builder_text(deck: TrueDeck, habits: Habits) -> str:
    texts = []
    for section, lines in _sections(deck).items():
        texts.extend([f"{section}:", *_formatted("{count}x {name}", lines), ""])
    return "\n".join(texts)


def banner_text(deck: TrueDeck, habits: Habits) -> str:
    texts = ["// Yu-Gi-Oh! Deck List"]
    for section, lines in _sections(deck).items():
        noun = "DECK" if section.lower() in ZONES else "CARDS"
        texts.append(f"== {section.upper()} {noun} ({size(lines)} cards) ==")
        texts.extend(_formatted("{count} {name}", lines))
    return "\n".join(texts)


def event_coverage(deck: TrueDeck, habits: Habits) -> str:
    texts = ["Robin Tanaka – 3rd Place", "", f"Main Deck: {size(deck.zones['main'])}", ""]
    for section, lines in _sections(deck).items():
        noun = "Deck" if section.lower() in ZONES else "Cards"
        texts.append(f"{section} {noun}: {size(lines)}")
        texts.extend([*_formatted("{count} {name}", lines), ""])
    return "\n".join(texts)


def copied_web_table(deck: TrueDeck, habits: Habits) -> str:
    """A browser copies a table, such as that of Konami's database, with tabs between cells."""
    texts = []
    for section, lines in _sections(deck).items():
        noun = "Deck" if section.lower() in ZONES else "Cards"
        texts.append(f"{section} {noun}\t{size(lines)}")
        texts.extend(_formatted("{name}\t{count}", lines))
    return "\n".join(texts)


def ydk(deck: TrueDeck, habits: Habits) -> str:
    """EDOPro can put each card's name above its id."""
    has_names = habits.sometimes("names as comments", 0.4)
    texts = ["#created by Robin"]
    for zone, heading in zip(ZONES, ("#main", "#extra", "!side"), strict=True):
        texts.append(heading)
        for line in deck.zones[zone]:
            comment = [f"# {line.card.name}"] if has_names else []
            texts.extend([*comment, str(line.card.ids[0])] * line.count)
    return "\n".join(texts)


def link_in_a_message(deck: TrueDeck, habits: Habits) -> str:
    url = "ydke://"
    for zone in ZONES:
        ids = _ids(deck.zones[zone])
        url += base64.b64encode(struct.pack(f"<{len(ids)}I", *ids)).decode() + "!"
    messages = (
        "{}",
        "Here is my deck: {} see you Saturday",
        "Hi,\n\nmy list:\n{}\n\nRobin",
        "`{}`",
    )
    return habits.choice(messages).format(url)


def script_json(deck: TrueDeck, habits: Habits) -> str:
    count_key = habits.pick("JSON count", {"count": 4, "quantity": 4, "qty": 3, "amount": 1})
    zone_key = habits.pick("JSON zone", {"{}": 6, "{}Deck": 2, "{}_deck": 2})
    document: dict[str, object] = {"name": "My deck"}
    has_facts = habits.sometimes("JSON with facts about cards", 0.4)
    for zone, lines in deck.filled_zones().items():
        cards = []
        for line in lines:
            card = {"name": line.card.name, count_key: line.count}
            if has_facts:
                card.update(type=line.kind, level=line.card.number("level"))
            cards.append(card)
        document[zone_key.format(zone)] = cards
    return json.dumps(document)


PROGRAMS = {
    edopro_text: 25,
    builder_text: 25,
    banner_text: 8,
    event_coverage: 8,
    copied_web_table: 8,
    ydk: 10,
    link_in_a_message: 8,
    script_json: 8,
}


def write(deck: TrueDeck, habits: Habits) -> str:
    programs = PROGRAMS
    if not deck.is_yugioh or deck.zones.get("skill"):
        programs = {builder_text: 3, script_json: 1}
    program = habits.choices(list(programs), weights=list(programs.values()))[0]
    habits.styles.append(f"export: {program.__name__.replace('_', ' ')}")
    return program(deck, habits)
