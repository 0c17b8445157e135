"""Whatever damage a mirror has, a deck with a Forbidden card is never legal."""

import json
import random
from datetime import date

import pytest

from deckcli.cards.sources.yugioh.known_cards import KnownCard
from tests.cards.sources.stored import verdicts
from tests.cards.sources.upstream import (
    CARDS,
    INDEX,
    KETTLE,
    RUSH,
    RUSH_KETTLE,
    list_address,
)
from tests.support import sample

ROUNDS = 100
ODD_VALUES = [None, "n/a", "", 0, 1, 3, -1, 903, 55555, True, [], {}, "Whisk", {"en": "Whisk"}]
ODD_KEYS = ["undefined", "null", "", "Whisk", "903", "55555"]
FILES_THAT_MATTER = [
    CARDS,
    RUSH,
    INDEX,
    list_address("tcg", "current"),
    list_address("tcg", "2025-01-06"),
    list_address("rush", "current"),
    list_address("rush", "2025-01-01"),
]


def cut(files, address, chance):
    files[address] = files[address][: chance.randrange(len(files[address]))]


def flip_a_bit(files, address, chance):
    content = bytearray(files[address])
    digits = [place for place, byte in enumerate(content) if chr(byte).isdigit()]
    content[chance.choice(chance.choice([digits, range(len(content))]))] ^= 1 << chance.randrange(4)
    files[address] = bytes(content)


def empty(files, address, chance):
    files[address] = b""


def remove(files, address, chance):
    del files[address]


def swap(files, address, chance):
    other = chance.choice(sorted(files))
    files[address], files[other] = files[other], files[address]


def spoil_a_record(files, address, chance):
    try:
        content = json.loads(files[address])
    except ValueError:
        return
    if isinstance(content, list):
        _spoil_list(content, chance)
    elif "tree" in content:
        _spoil_list(content["tree"], chance)
    else:
        _spoil_table(content.get("regulation", content), chance)
    files[address] = json.dumps(content).encode()


def _spoil_list(records, chance):
    kettles = [record for record in records if record.get("konami_id") in (KETTLE, RUSH_KETTLE)]
    record = chance.choice(kettles or records)
    action = chance.choice(["drop", "duplicate", "keep a few", "spoil", "spoil"])
    if action == "drop":
        records.remove(record)
    elif action == "keep a few":
        records[:] = chance.sample(records, 2)
    else:
        if action == "duplicate":
            records.append(dict(record))
        _spoil_table(record, chance)


def _spoil_table(table, chance):
    if not table:
        return
    identifying = table.keys() & {"konami_id", "name", "password", "limit_regulation"}
    key = chance.choice(sorted(identifying or table))
    action = chance.choice(["drop", "rename", "change", "change"])
    if action == "change":
        table[key] = chance.choice(ODD_VALUES)
    elif action == "rename":
        table[chance.choice(ODD_KEYS)] = table.pop(key)
    else:
        del table[key]


DAMAGES = [cut, flip_a_bit, flip_a_bit, empty, remove, swap, *[spoil_a_record] * 6]


@pytest.mark.parametrize("seed", sample(range(ROUNDS), 2))
def test_no_damage_lifts_a_ban(upstream, sync, bundle, seed):
    chance = random.Random(seed)
    upstream.add_spare_cards()
    upstream.change_card(KETTLE, limit_regulation={"tcg": "Forbidden", "ocg": "Limited"})
    witness = chance.choice(["an earlier sync", "the release", "only the card's status"])
    if witness == "an earlier sync":
        sync()
    elif witness == "the release":
        bundle(
            [
                KnownCard(KETTLE, "Copper Kettle", "", 71000000),
                KnownCard(RUSH_KETTLE, "Copper Kettle", "Rush", None),
            ],
            tcg={date(2024, 10, 1): {"Copper Kettle": 0}},
            rush={date(2024, 10, 1): {"Copper Kettle (Rush)": 0}},
        )

    if chance.random() < 0.5:
        del upstream.files[INDEX]
    for _ in range(chance.randint(1, 3)):
        address = chance.choice(chance.choice([FILES_THAT_MATTER] * 3 + [sorted(upstream.files)]))
        if upstream.files.get(address):
            chance.choice(DAMAGES)(upstream.files, address, chance)
    sync()

    assert "legal" not in verdicts("1 Copper Kettle", "1 71000000", "1 72000000")
    if witness != "only the card's status":  # a Rush card has none
        assert "legal" not in verdicts("1 Copper Kettle", "1 160001001", format_id="ygo-rush")
