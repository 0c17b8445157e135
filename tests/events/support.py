"""Small Speed Duel events in the current folder."""

import csv
import io
from pathlib import Path

import tomli_w

from tests.support import DAY, EXAMPLES


def _cards(number):
    return (EXAMPLES / f"tournament/lists/player-{number}.txt").read_text().partition("\n\n")[2]


LEGAL, OTHER, ILLEGAL = map(_cards, (1, 2, 3))
MISSPELT = LEGAL.replace("Jinzo", "Jinzoo")


def by(player, cards=LEGAL):
    return f"# player: {player}\n{cards}"


def event(files=(), /, folder=".", **keys):
    """Write an event, with these files in its `lists` folder."""
    lists = Path(folder, "lists")
    lists.mkdir(parents=True, exist_ok=True)
    Path(folder, "event.toml").write_text(
        f"date = {DAY}\n" + tomli_w.dumps({"name": "Cup", "format": "ygo-speed", **keys}),
        encoding="utf-8",
    )
    for name, content in dict(files).items():
        (lists / name).parent.mkdir(exist_ok=True)
        (lists / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def signups(*rows, separator=",", encoding="utf-8", **keys):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    Path("form.csv").write_bytes(text.getvalue().encode(encoding))
    event(lists="form.csv", **keys)
