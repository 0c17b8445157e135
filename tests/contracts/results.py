"""Runs a case, and describes its exit status and its output."""

import json
import shlex
import shutil
from pathlib import Path

from tests.cards.sources.upstream import DUEL_MASTERS, MAPPINGS, Upstream, list_address
from tests.contracts import shapes

INPUTS = Path(__file__).parent / "inputs"


def copy_inputs():
    shutil.copytree(INPUTS, Path.cwd(), dirs_exist_ok=True)


def write_mirrors():
    """`mirror` lacks only what a sync can do without; `damaged-mirror` lacks needed sources."""
    upstream = Upstream()
    del upstream.files[MAPPINGS]
    upstream.write(Path("mirror"))
    del upstream.files[list_address("tcg", "2021-10-01")]
    del upstream.files[DUEL_MASTERS]
    upstream.write(Path("damaged-mirror"))


def observe(case, run):
    """Run a case in the current folder, which is empty."""
    copy_inputs()
    if any(line.startswith("db sync") for line in case):
        write_mirrors()
    *preparations, observed_line = case
    for line in preparations:
        prepared = run(*shlex.split(line))
        # A sync that loses a source gives 1, and has still done its work.
        assert prepared.exit_code in (0, 1), f"deckcli {line}: {prepared.output}"
    result = run(*shlex.split(observed_line))
    return {"exit": result.exit_code, "output": output_shape(observed_line, result.stdout)}


def output_shape(line, stdout):
    """Text for people has no shape, as its layout may change."""
    if not stdout:
        return {}
    if "--report json" in line or "--to json" in line:
        return shapes.data_shape(json.loads(stdout))
    if "--report csv" in line:
        return shapes.csv_shape(stdout)
    if "--report junit" in line:
        return shapes.xml_shape(stdout)
    return {}


def breaks(recorded, current):
    if current["exit"] != recorded["exit"]:
        return [f"the exit status was {recorded['exit']} and is now {current['exit']}"]
    return shapes.shape_breaks(recorded["output"], current["output"])
