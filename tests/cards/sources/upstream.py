"""A tiny made-up upstream in the real layout, with an example of each of the real one's faults."""

import gzip
import hashlib
import json
import sqlite3
from contextlib import closing

SITE = "dawnbrandbots.github.io/yaml-yugi"
CARDS = f"{SITE}/cards.json"
RUSH = f"{SITE}/rush.json"
SKILLS = f"{SITE}/skill.json"
LISTS = f"{SITE}-limit-regulation"
INDEX = "api.github.com/repos/DawnbrandBots/yaml-yugi-limit-regulation/git/trees/master"
IGNIS = "raw.githubusercontent.com/ProjectIgnis"
CDB = f"{IGNIS}/BabelCDB/master/cards.cdb"
CDB_FOLDER = f"{IGNIS}/BabelCDB/master"
CDB_INDEX = "api.github.com/repos/ProjectIgnis/BabelCDB/git/trees/master"
CARD_INFO = "db.ygoprodeck.com/api/v7/cardinfo.php"
MAPPINGS = f"{IGNIS}/DeltaBagooska/master/mappings.json"
SET_DATES = "db.ygoprodeck.com/api/v7/cardsets.php"
DUEL_MASTERS = (
    "raw.githubusercontent.com/sindreslungaard/duel-masters/main/sim/DuelMastersCards.json"
)

TAKEN = "2025-03-20"
"""The day of the copy. Its ban lists are older than the bundled ones, so those never stand in."""

# The Konami ids of the cards on the ban lists.
KETTLE = 901
LADLE = 902
RUSH_KETTLE = 951

_UNRELEASED = {"tcg": "Not yet released", "ocg": "Unlimited"}
_SPEED = {"tcg": "Unlimited", "ocg": "Unlimited", "speed": "Unlimited"}
_MONSTER = 0x11
_TOKEN = 0x4011
_SKILL = 0x8000000


def list_address(series, name):
    return f"{LISTS}/{series}/{name}.vector.json"


def deck(*lines, size=40, filler="Pebble"):
    """These lines, each with a count, made up to a whole deck with unrestricted cards."""
    missing = size - sum(int(line.split()[0]) for line in lines)
    filler_lines = [f"1 {filler} No{index // 3}" for index in range(missing)]
    return "\n".join([*lines, *filler_lines]) + "\n"


def card(name, konami_id, password=None, sets=("First Light",), names=None, text="Plain.", **more):
    return {
        "name": {"en": name, **(names or {})},
        "konami_id": konami_id,
        "password": password,
        "card_type": "Monster",
        "monster_type_line": "Rock / Normal",
        "attribute": "EARTH",
        "level": 4,
        "atk": 1000,
        "def": 1000,
        "text": {"en": text},
        "sets": {
            "en": [
                {"set_number": f"{title[:3].upper()}-EN{konami_id}", "set_name": title}
                for title in sets
            ]
        },
        "limit_regulation": {"tcg": "Unlimited", "ocg": "Unlimited"},
    } | more


def listing(name, card_id, artworks=(), usd="0.00", eur="0.00", type="Normal Monster"):
    """A card as YGOPRODeck has it."""
    return {
        "id": card_id,
        "name": name,
        "type": type,
        "card_images": [{"id": image_id} for image_id in (card_id, *artworks)],
        "card_prices": [{"tcgplayer_price": usd, "cardmarket_price": eur}],
    }


def _cards():
    return [
        *(
            card(f"Pebble No{n}", 800 + n, 70000000 + 100 * n, limit_regulation=_SPEED)
            for n in range(14)
        ),
        card(
            "Copper Kettle",
            KETTLE,
            71000000,
            names={"ja": "<ruby>銅<rt>どう</rt></ruby>のやかん", "de": "Whisk"},
        ),
        card("Tin Ladle", LADLE, 71000100, master_duel_rarity="N"),
        card("Whisk", 903, 71000200),
        card("Close Neighbour", 904, 71000203),
        card("Sky Idol", 905, fake_password=71000300),
        card("Twice Filed", 906, 71000400, sets=["Second Wind"]),
        card("Twice Filed", 906, 71000500, sets=["First Light", "Gift Box (set)"]),
        card("Namesake Knight", 907, 71000600, monster_type_line="Rock / Ritual"),
        card("Namesake Knight", 999, 71000700),
        card("Nameless Stub", None, sets=[], limit_regulation={"tcg": None, "ocg": None}),
        card("Forgotten Relic", 908, 71000800, limit_regulation=_UNRELEASED),
        card("Coming Comet", 909, 71000900, sets=["Next Year"], limit_regulation=_UNRELEASED),
        card("Boxed Gift", 910, 71001000, sets=["GIFT BOX (set)"]),
        card("Undated Promo", 911, 71001100, sets=["Magazine"]),
        card("Whisk Twin", 912, 71001200, text='(This card\'s name is always treated as "Whisk".)'),
        card(
            "Whisk Cousin", 913, 71001300, text='(This card is always treated as a "Whisk" card.)'
        ),
        card(
            "Whisk Mimic",
            914,
            71001400,
            text='This card\'s name becomes "Whisk" while on the field.',
        ),
        card("Whisk Shadow", 915, 71001500),
        card("Second Breath", 916, 71001600, limit_regulation=_SPEED),
    ]


def _rush():
    rush = {"sets": [], "limit_regulation": None}
    return [
        *(card(f"Rush Pebble No{n}", 960 + n, **rush) for n in range(14)),
        card("Copper Kettle", None, atk=1, **rush),
        card("Copper Kettle", RUSH_KETTLE, **rush),
        card("Great Oven [L]", 952, **rush),
        card("Elder Spoon", 953, legend=True, **rush),
    ]


def _skills():
    names = ("Second Breath", "Quick Hands", "Millennial Patience of the Potter")
    return [{"name": {"en": name}, "effect": {"en": "Draw."}} for name in names]


def _duel_masters():
    def creature(name, **more):
        base = {
            "type": "Creature",
            "civilizations": ["Fire"],
            "cost": 3,
            "power": "2000",
            "subtypes": ["Human"],
        }
        return {"name": name, **base, "printings": [{"set": "DM-01 Base Set"}]} | more

    garbled = "Überkettle — Boiling".encode().decode("cp1252")
    pebbles = (creature(f"Pebble No{n}") for n in range(14))
    return {"cards": [*pebbles, creature(garbled, power="3000+", text="Café rules apply.")]}


def cdb(*rows):
    """Rows of id, name, alias, scope and type."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE datas (id, alias, ot, type, atk, def, level, race, attribute)")
        db.execute("CREATE TABLE texts (id, name, desc)")
        for card_id, name, *facts in rows:
            db.execute(
                "INSERT INTO datas VALUES (?, ?, ?, ?, 1000, 1000, 4, 256, 1)", (card_id, *facts)
            )
            db.execute("INSERT INTO texts VALUES (?, ?, '')", (card_id, name))
        db.commit()
        return db.serialize()


def _databases():
    return {
        "cards": cdb(
            (71000000, "Copper Kettle", 0, 3, _MONSTER),
            (71000001, "Steam Token", 0, 3, _TOKEN),
            (72000000, "Copper Kettle", 71000000, 3, _MONSTER),
            (71001500, "Whisk Shadow", 71000200, 3, _MONSTER),
        ),
        "cards-rush": cdb(
            (160001001, "Copper Kettle (Rush)", 71000000, 0x200, _MONSTER),
            (160001002, "Unheard-of Pan", 71000100, 0x200, _MONSTER),
        ),
        "cards-skills": cdb(
            (300900001, "Second Breath (Skill Card)", 0, 0x40, _SKILL),
            (300900002, "QUICK hands", 0, 0x40, _SKILL),
            (300900003, "Millenial Patience of the Potter", 0, 0x40, _SKILL),
            (301000001, "Quick Hands", 0, 0x1040, _SKILL),
        ),
        "cards-unofficial": cdb(
            (511900001, "Tin Ladle (Pre-Errata)", 71000100, 8, _MONSTER),
            (511900002, "Tin Ladle (Anime)", 71000100, 4, _MONSTER),
        ),
        "goat-entries": cdb((504790001, "Whisk (GOAT)", 71000200, 8, _MONSTER)),
    }


class Upstream:
    """`files` holds each file's bytes by its address."""

    def __init__(self):
        self.files = {
            f"{IGNIS}/BabelCDB/master/{name}.cdb": content for name, content in _databases().items()
        }
        sets = {
            "First Light": "2003-01-01",
            "Gift Box": "2004-02-02",
            "Second Wind": "2024-10-01",
            "Magazine": None,
        }
        self.put(
            SET_DATES,
            [{"set_name": name, "set_code": "SAME", "tcg_date": day} for name, day in sets.items()],
        )
        self.put(CARDS, _cards())
        self.put(RUSH, _rush())
        self.put(SKILLS, _skills())
        self.put(MAPPINGS, {"mappings": [[101900001, 71000100]]})
        self.put(CARD_INFO, {"data": [listing("Whisk", 71000200)]})
        self.publish_new_cards({})
        self.put(DUEL_MASTERS, _duel_masters())
        for day in ("2013-09-01", "2021-10-01", "2022-05-23", "2024-04-22"):
            self.publish("tcg", day, {LADLE: 1})
        self.publish("tcg", "2025-01-06", {KETTLE: 0, LADLE: 2})
        self.publish("ocg", "2025-01-01", {KETTLE: 1})
        self.publish("master-duel", "2025-02-01", {LADLE: 1})
        self.publish("rush", "2025-01-01", {RUSH_KETTLE: 0})
        self.publish("genesys", "2025-03-17", {KETTLE: 10})
        self.publish("genesys", "2025-03-18", {KETTLE: 60})
        self.publish("genesys", "2025-03-19", {})
        self.publish("genesys", TAKEN, {})

    def put(self, address, value):
        self.files[address] = json.dumps(value, ensure_ascii=False, indent=2).encode()

    def add_card(self, record, address=CARDS):
        self.put(address, [*json.loads(self.files[address]), record])

    def change_card(self, konami_id, /, address=CARDS, **changes):
        """Change the first record with this Konami id, or with no changes, remove it."""
        records = json.loads(self.files[address])
        record = next(record for record in records if record["konami_id"] == konami_id)
        record.update(changes)
        if not changes:
            records.remove(record)
        self.put(address, records)

    def add_spare_cards(self, count=60):
        """With Konami ids from 1000. In a larger file, one invalid record is tolerated."""
        for address, start in ((CARDS, 1000), (RUSH, 2000)):
            spares = [card(f"Spare No{number}", start + number) for number in range(count)]
            self.put(address, json.loads(self.files[address]) + spares)

    def publish(self, series, day, regulation, link="current"):
        """Add a ban list, point `current` or `upcoming` at it, and bring the index up to date."""
        for name in (day, link):
            self.put(list_address(series, name), {"date": day, "regulation": regulation})
        self.reindex()

    def publish_new_cards(self, databases):
        """Add these files, by name, and make them the only ones of their kind in the index."""
        for name, content in databases.items():
            self.files[f"{CDB_FOLDER}/{name}"] = content
        self.put(CDB_INDEX, {"tree": [{"path": name} for name in ("cards.cdb", *databases)]})

    def reindex(self, sizes=True):
        tree = []
        for address, content in self.files.items():
            if not address.startswith(LISTS):
                continue
            git_object = b"blob %d\0%s" % (len(content), content)
            entry = {
                "path": address.replace(LISTS, "data"),
                "sha": hashlib.sha1(git_object).hexdigest(),
            }
            if sizes:
                entry["size"] = len(content)
            tree.append(entry)
        self.put(INDEX, {"tree": tree, "truncated": False})

    def compress(self):
        self.files = {
            f"{address}.gz": gzip.compress(content, mtime=0)
            for address, content in self.files.items()
        }

    def write(self, folder):
        for address, content in self.files.items():
            path = folder / address
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return folder
