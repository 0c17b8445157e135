"""Small Speed Duel events in the current folder."""

import csv
import io
from pathlib import Path

import tomli_w

from tests.support import DAY, EXAMPLES


def _example_cards(number):
    """An example player's decklist, without its header lines."""
    text = (EXAMPLES / f"tournament/lists/player-{number}.txt").read_text()
    return text.partition("\n\n")[2]


LEGAL = _example_cards(1)
OTHER_LEGAL = _example_cards(2)
ILLEGAL = _example_cards(3)
MISSPELT = LEGAL.replace("Jinzo", "Jinzoo")


def sent_by(player, cards=LEGAL):
    return f"# player: {player}\n{cards}"


def write_event(files=(), /, **keys):
    """Write an event with these keys, and with these files in its `lists` folder."""
    Path("lists").mkdir(exist_ok=True)
    table = {"name": "Cup", "format": "ygo-speed", **keys}
    Path("event.toml").write_text(f"date = {DAY}\n{tomli_w.dumps(table)}", encoding="utf-8")
    for name, content in dict(files).items():
        path = Path("lists", name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def write_signups(*rows, separator=",", encoding="utf-8", **keys):
    """Write an event whose decklists are in the sign-up sheet `form.csv`."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    Path("form.csv").write_bytes(text.getvalue().encode(encoding))
    write_event(lists="form.csv", **keys)


def replace_in_file(path, old, new):
    Path(path).write_text(Path(path).read_text().replace(old, new))
