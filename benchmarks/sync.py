from collections.abc import Iterator

from benchmarks.bench import Bench, Result


def run(bench: Bench) -> Iterator[Result]:
    yield Result(
        "db sync from a folder, peak memory",
        bench.sync.megabytes,
        150,
        f"{bench.sync.seconds:.1f} s",
        unit=" MB",
    )
