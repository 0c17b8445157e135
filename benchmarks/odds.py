import sys
from collections.abc import Iterator

from benchmarks.bench import DECKCLI, Bench, Result

Q1 = "(starter or extender>=2) and handtrap and brick=0"
Q2_PAIRS = [*((i, (i + 1) % 15) for i in range(15)), (0, 5), (1, 7), (2, 9), (3, 11), (4, 13)]
_HANDS = 200_000
_PLAIN_LOOP = f"""
import random
deck = ["starter"] * 9 + ["extender"] * 6 + ["handtrap"] * 12 + ["brick"] * 2 + ["other"] * 11
hits = 0
for _ in range({_HANDS}):
    hand = random.sample(deck, 5)
    hits += (
        ("starter" in hand or hand.count("extender") >= 2)
        and "handtrap" in hand
        and "brick" not in hand
    )
"""
_TIMES_AS_MANY = 200


def run(bench: Bench) -> Iterator[Result]:
    (bench.scratch / "q1.txt").write_text("9 Starter\n6 Extender\n12 Handtrap\n2 Brick\n11 Other\n")
    (bench.scratch / "q2.txt").write_text(
        "".join(f"3 Card {i} [g{i}]\n" for i in range(15)) + "15 Other\n"
    )
    pairs = " or ".join(f"(g{a} and g{b})" for a, b in Q2_PAIRS)
    yield bench.ratio("odds, 20 pairs among 15 groups", ["odds", "q2.txt", pairs, "--second"], 10)

    ours = min(
        bench.measure(
            [DECKCLI, "odds", "q1.txt", Q1, "--sample", str(_HANDS * _TIMES_AS_MANY)]
        ).seconds
        for _ in range(3)
    )
    theirs = min(bench.measure([sys.executable, "-c", _PLAIN_LOOP]).seconds for _ in range(3))
    rates = [
        f"{hands / seconds / 1e6:.2f} M hands/s"
        for hands, seconds in ((_HANDS * _TIMES_AS_MANY, ours), (_HANDS, theirs))
    ]
    yield Result(
        "odds, sampling against a Python loop",
        theirs * _TIMES_AS_MANY / ours,
        50,
        *rates,
        at_least=True,
    )

    ranges = [
        f"--vary={span}" for span in ("starter=1-20", "extender=0-14", "handtrap=0-19", "brick=0-4")
    ]
    yield bench.ratio("tune, 30,000 ratios", ["tune", "q1.txt", Q1, *ranges], 50, runs=7)
