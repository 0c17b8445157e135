import sys
from collections.abc import Iterator

from benchmarks.bench import DATA, Bench, Result

SHUFFLING = (
    "import random\ndeck = list(range(40))\nfor _ in range(100_000):\n    random.shuffle(deck)"
)


def run(bench: Bench) -> Iterator[Result]:
    deck = DATA / "decks" / "duel-masters" / "WN 1st place GenCon 2004.txt"
    command = ["goldfish", str(deck), "--games", "100000", "--turns", "8"]
    yield bench.ratio(
        "goldfish, 100,000 games against shuffling",
        command,
        1,
        [sys.executable, "-c", SHUFFLING],
        runs=5,
    )
