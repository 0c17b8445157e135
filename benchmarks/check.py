import sys
from collections.abc import Iterator

from benchmarks import ydeck
from benchmarks.bench import ROOT, Bench, Result


def run(bench: Bench) -> Iterator[Result]:
    folder = bench.folder_of_lists(8000)
    yield bench.ratio("check, one .ydk", ["check", str(folder / "00000.ydk")], 8)
    yield bench.ratio(
        "check, one text list", ["check", str(ROOT / "examples" / "legal" / "ygo-tcg.txt")], 8
    )

    # The lists span two years, so on any one day most of them have faults to report.
    reading_ids = bench.reading_ids(folder)
    as_text = ["check", folder.name, "-f", "ygo-tcg"]
    batch = [*as_text, "--report", "json"]
    guessing = ["check", folder.name, "--report", "json"]
    yield bench.ratio("check, 8,000 .ydk files", batch, 3, reading_ids, runs=9)
    yield bench.ratio("check, 8,000 .ydk files, format guessed", guessing, 4, reading_ids, runs=9)
    yield bench.ratio("check, 8,000 .ydk files, text report", as_text, 6, reading_ids, runs=5)

    ydeck_check = ydeck.checking(bench, folder)
    if ydeck_check:
        yield bench.ratio("check, 8,000 .ydk files, against ydeck", batch, 2, ydeck_check, runs=9)
    else:
        print("ydeck is left out: it needs node, and npm to install it", file=sys.stderr)
