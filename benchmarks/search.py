from collections.abc import Iterator

from benchmarks.bench import Bench, Result


def run(bench: Bench) -> Iterator[Result]:
    yield bench.ratio("search by name, every game", ["search", "dragon"], 15)
    yield bench.ratio(
        "search by fields, sorted", ["search", "type:tuner level=3 atk>=1500", "--sort", "-atk"], 15
    )
    yield bench.ratio(
        "search of all text, legal in a format",
        ["search", "--text", "draw 2", "--legal", "ygo-tcg"],
        15,
    )
