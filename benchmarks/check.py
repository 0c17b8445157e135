from collections.abc import Iterator

from benchmarks.bench import ROOT, Bench, Result


def run(bench: Bench) -> Iterator[Result]:
    folder = bench.folder_of_lists(8000)
    yield bench.ratio("check, one .ydk", ["check", str(folder / "00000.ydk")], 8)
    yield bench.ratio(
        "check, one text list", ["check", str(ROOT / "examples" / "legal" / "ygo-tcg.txt")], 8
    )
    # The lists span two years, so on any one day most of them have faults to report.
    batch = ["check", folder.name, "-f", "ygo-tcg", "--report", "json"]
    yield bench.ratio("check, 8,000 .ydk files", batch, 5, bench.reading_ids(folder), runs=5)
    guessing = ["check", folder.name, "--report", "json"]
    yield bench.ratio(
        "check, 8,000 .ydk files, format guessed", guessing, 5, bench.reading_ids(folder), runs=5
    )
