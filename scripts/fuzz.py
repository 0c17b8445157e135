"""Fuzz one of deckcli's parsers with atheris, which is installed by hand:

    python scripts/fuzz.py decklist -max_total_time=180

With no target, it lists them. A crash leaves its input in the current folder.
Keep it as a case in the tests of that parser.
"""

import importlib
import os
import pkgutil
import sys
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["deckcli"]):
    import fuzz_files

    from deckcli import builder, decklists, events, reports
    from deckcli.base import files
    from deckcli.base.errors import DeckcliError
    from deckcli.builder.tidying import tidy_draft
    from deckcli.cards import query
    from deckcli.events import timestamps
    from deckcli.formats import lflist, lflist_import
    from deckcli.model import Submission
    from deckcli.services import edit
    from deckcli.services.check import check_submissions
    from deckcli.services.convert import convert_deck
    from deckcli.services.dealing import open_draw_pile
    from deckcli.services.odds import OddsRequest, calculate_odds
    from deckcli.services.workspace import Workspace

    # These load only when they are first used, which would be too late to instrument them.
    for package in (builder, decklists, events):
        for module in pkgutil.walk_packages(package.__path__, prefix=f"{package.__name__}."):
            importlib.import_module(module.name)

WORKSPACE = Workspace()
SPEED = WORKSPACE.formats.find("ygo-speed")
CATALOGUE = WORKSPACE.catalogues["ygo"]
SANGAN = CATALOGUE.card("Sangan")
TAGGED_DECK = b"4 Corile [a, b]\n4 Terror Pit [b]\n12 Aqua Hulcus [c]"
DEALT_DECK = open_draw_pile(WORKSPACE, Submission("deck", lambda: TAGGED_DECK), format=None)


def decklist(data: bytes) -> None:
    submission = Submission("deck", lambda: data)
    for format in (None, SPEED):
        results = check_submissions(WORKSPACE, [submission], format)
        for kind in ("text", "json"):
            "".join(reports.render(kind, results)).encode()

    draft = edit.draft_of_deck(WORKSPACE, WORKSPACE.reader.read(submission, SPEED))
    with suppress(DeckcliError):
        edited = edit.add_cards(draft, ["Sangan"]).draft
        edited = edit.move_cards(edited, ["Sangan"], to_zone="side").draft
        edit.remove_cards(edited, ["Sangan"])
    with suppress(DeckcliError):
        tidy_draft(draft)
    syntaxes = decklists.WRITABLE_SYNTAXES
    convert_deck(WORKSPACE, draft.opened, syntaxes[len(data) % len(syntaxes)])


def search(data: bytes) -> None:
    query.parse(data.decode(errors="replace"), CATALOGUE.game).matches(SANGAN)


def condition(data: bytes) -> None:
    calculate_odds(WORKSPACE, DEALT_DECK, data.decode(errors="replace"), OddsRequest())


def ban_list(data: bytes) -> None:
    for parsed in lflist.parse(files.decode(data)):
        lflist_import.import_lflist(parsed, WORKSPACE.formats, None)


def sent_times(data: bytes) -> None:
    times = timestamps.read_times(data.decode(errors="replace").split("\n"))
    known_times = [time for time in times if time]
    for time in known_times:
        assert not time.is_before(time)
        time.is_before(timestamps.any_of(known_times))
        time.lateness(datetime(2026, 7, 31))
        time.lateness(datetime(2026, 7, 31, tzinfo=UTC))


TARGETS = {
    "times": (
        sent_times,
        "2026/07/20 9:05:01 PM GMT+2\n03/04/26\n46230.5",
        "Mon, 3rd Aug 2026 at 10.00 z\nJuly 4, 2026\n25.03.2026 23:59 -05:30",
    ),
    "decklist": (
        decklist,
        "# format: ygo-tcg\nTitle\nMonsters (3)\n3x Sangan [a] # b\n"
        "Skill: Grit\nSide\n- Raigeki (2)\nLOB-005\n",
        "#main\n26202165\n#extra\n!side\n$1$\n",
        "ydke://o6lXBZyFNAI=!viOnAg==!7ydRAA==!",
        'zone;count;name;id\nmain;3;"Sangan";26202165\n',
        '{"schema": 1, "zones": {"main": [{"name": "Sangan", "count": 2, "tags": ["a"]}, 5]}}',
        '{"main": [26202165], "side": ["2 Sangan"]}',
        '<deck name="a">\n<main>\n<card passcode="26202165">Sangan</card>\n</main>\n</deck>',
    ),
    "query": (
        search,
        '-is:extra (atk>=1500 or "a\\"b") and not released<2005-03 type!=tuner level=? id:5',
    ),
    "condition": (
        condition,
        'not a=1..2 and (b + "Corile">=2 or distinct(a or c)>1) '
        "or 1<=deck({cost<3})<9 or shields(b)",
    ),
    "lflist": (ban_list, "#a\n!List\n$whitelist\n$genesys\n26202165 -1 --Sangan\n5 2\n"),
}


def main() -> None:
    crash_folder = Path.cwd()
    with tempfile.TemporaryDirectory() as temporary:
        corpus = Path(temporary, "corpus")
        event_folder = Path(temporary, "event")
        corpus.mkdir()
        event_folder.mkdir()
        os.chdir(event_folder)
        fuzz_files.prepare()
        targets = TARGETS | fuzz_files.targets()
        if len(sys.argv) < 2 or sys.argv[1] not in targets:
            sys.exit(f"name a target: {', '.join(targets)}")
        target, *seeds = targets[sys.argv[1]]

        def attempt(data: bytes) -> None:
            with suppress(DeckcliError):
                target(data)

        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed if isinstance(seed, bytes) else seed.encode())
        most_bytes = max(400, 2 * max(map(len, seeds)))
        options = [f"-max_len={most_bytes}", "-timeout=10", f"-artifact_prefix={crash_folder}/"]
        atheris.Setup([sys.argv[0], str(corpus), *options, *sys.argv[2:]], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
