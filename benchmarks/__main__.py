"""Run every benchmark, or those named: `python -m benchmarks [check sync ...]`."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tabulate import tabulate

from benchmarks.bench import Bench

SUITES = ("sync", "check", "event", "odds", "goldfish", "search", "memory", "combos")

with tempfile.TemporaryDirectory() as scratch:
    bench = Bench(Path(scratch))
    results = [
        result
        for name in sys.argv[1:] or SUITES
        for result in import_module(f"benchmarks.{name}").run(bench)
    ]
print(
    tabulate(
        [result.row() for result in results],
        ["Benchmark", "Measured", "Baseline", "Result", "Target", ""],
        "github",
    )
)
sys.exit(0 if all(result.met for result in results) else 1)
