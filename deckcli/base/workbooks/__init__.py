"""The rows of an Excel or OpenDocument workbook, as text.

The library lays a sheet out whole in memory, and ends its process if that fails. Two cells in far
corners are enough, so `extraction` runs in a process of its own, with bounds on memory and time.
"""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from typing import NamedTuple

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.sheets import SheetRow

_ZIP_START = b"PK\x03\x04"
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
_EXCEL_PARTS = ("xl/workbook.xml", "xl/workbook.bin")
_OPEN_DOCUMENT_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_SIGNS_OF_TOO_MUCH = rb"MemoryError|memory allocation|limit exceeded"
_MEBIBYTE = 1024 * 1024

DAMAGED = (
    "this cannot be read as a workbook: it is damaged, has a password, or is another kind of "
    "Office file; save it as .xlsx or CSV"
)
TOO_LARGE = (
    f"the workbook is larger than the limit of {limits.WORKBOOK_SHEETS} sheets, "
    f"{limits.SHEET_ROWS:,} rows or {limits.SHEET_CELLS:,} cells; "
    "copy the cards to a new one, without any stray cell far from the others"
)


class Worksheet(NamedTuple):
    name: str
    rows: list[SheetRow]
    """Those that hold anything. A row's `line` is its number in the sheet."""
    is_hidden: bool
    hidden_rows: list[int]
    """The numbers of the `rows` that are hidden or filtered out. Unknown for .xls and .xlsb."""


def may_be_workbook(data: bytes) -> bool:
    """Goes by the content. An old Office file of another kind is told only by reading it."""
    if data.startswith(_OLD_OFFICE_START):
        return True
    if not data.startswith(_ZIP_START):
        return False
    # A zip keeps the names of its parts, and OpenDocument its type, unpacked.
    if _OPEN_DOCUMENT_TYPE in data[:200]:
        return True
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return b"xl/" in data
    return any(part in names for part in _EXCEL_PARTS)


def read_workbook(data: bytes, most_chars: int) -> list[Worksheet]:
    """The sheets that hold anything. `most_chars` bounds the text of all their cells together."""
    answer = json.loads(_run_extraction(data, most_chars))
    if "error" in answer:
        raise UnreadableError(answer["error"])

    worksheets = []
    for sheet in answer["sheets"]:
        worksheet = Worksheet(
            name=sheet["name"],
            rows=[SheetRow(line, cells) for line, cells in sheet["rows"]],
            is_hidden=sheet["is_hidden"],
            hidden_rows=sheet["hidden_rows"],
        )
        worksheets.append(worksheet)
    return worksheets


def unpacks_too_far(limit: int) -> UnreadableError:
    return UnreadableError(
        f"the workbook unpacks to more than the limit of {limit // _MEBIBYTE} MiB"
    )


def _run_extraction(data: bytes, most_chars: int) -> bytes:
    # With -P, a folder of other people's files is never searched for modules.
    command = [sys.executable, "-P", "-m", f"{__name__}.extraction", str(most_chars)]
    module_path = os.pathsep.join(folder for folder in sys.path if folder)
    try:
        process = subprocess.run(
            command,
            input=data,
            capture_output=True,
            env={**os.environ, "PYTHONPATH": module_path, "RUST_BACKTRACE": "0"},
            timeout=limits.WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError(
            f"the workbook takes more than the limit of {limits.WORKBOOK_SECONDS} seconds to read; "
            "save it as CSV"
        ) from None

    if process.returncode == 0:
        return process.stdout
    if b"ModuleNotFoundError" in process.stderr:
        raise UnreadableError("reading a workbook needs `pip install python-calamine`")
    if re.search(_SIGNS_OF_TOO_MUCH, process.stderr):
        raise UnreadableError(TOO_LARGE)
    raise UnreadableError(DAMAGED)
