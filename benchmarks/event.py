from collections.abc import Iterator

from benchmarks.bench import DECKCLI, Bench, Result


def run(bench: Bench) -> Iterator[Result]:
    def command(lists: int, report: str = "json") -> list[str]:
        event = bench.scratch / f"event-{lists}.toml"
        folder = bench.folder_of_lists(lists).name
        event.write_text(
            f'name = "Benchmark"\nformat = "ygo-tcg"\ndate = 2026-08-01\nlists = "{folder}"\n'
        )
        return ["event", "check", "--event", str(event), "--report", report]

    small = command(8000)
    yield bench.ratio(
        "event check, 8,000 lists", small, 3, bench.reading_ids(bench.folder_of_lists(8000)), runs=9
    )
    yield bench.ratio(
        "event check, 80,000 lists against 8,000", command(80_000), 11, [DECKCLI, *small], runs=3
    )
    for report in ("json", "text"):
        usage = bench.measure([DECKCLI, *command(80_000, report)], with_workers=True)
        yield Result(
            f"event check, 80,000 lists, {report}, peak memory",
            usage.megabytes,
            500,
            f"{usage.seconds:.1f} s",
            unit=" MB",
        )
