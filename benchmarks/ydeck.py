"""The npm package ydeck as a baseline. It checks zone sizes and copy limits, and nothing else."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.bench import Bench

_PACKAGE = "ydeck@0.2.10"
_WRITE_CARDS = """
import json, sys
from deckcli.services.workspace import Workspace

workspace = Workspace()
rules = workspace.format_on_date(workspace.formats.by_id("ygo-tcg"))
catalogue = rules.card_pool.catalogue
cards = []
for key in catalogue.synced.keys_by_row.values():
    card = catalogue.card(key)
    limit = 0 if rules.why_not_in_pool[card] else rules.allowed_copies[card]
    cards.extend([card_id, {"name": card.name, "limitTCG": limit}] for card_id in card.ids)
with open(sys.argv[1], "w") as file:
    json.dump(cards, file)
"""


def checking(bench: Bench, folder: Path) -> list[str] | None:
    """The command that checks a folder, or None if ydeck cannot be had here."""
    node = shutil.which("node")
    npm = shutil.which("npm")
    if not node or not npm:
        return None
    home = bench.scratch / "ydeck"
    install = [npm, "install", "--silent", "--ignore-scripts", "--prefix", str(home), _PACKAGE]
    if subprocess.run(install, check=False).returncode != 0:
        return None

    cards = home / "cards.json"
    bench.measure([sys.executable, "-c", _WRITE_CARDS, str(cards)])
    script = shutil.copy(Path(__file__).with_suffix(".js"), home)
    command = [node, str(script), str(cards), str(folder)]
    # A run that failed would look quick.
    results = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    if len(results) != len(list(folder.iterdir())):
        sys.exit("ydeck did not check every file")
    return command
