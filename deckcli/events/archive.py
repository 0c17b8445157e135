"""The lists in a zip. Nothing is ever extracted."""

import re
import stat
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from deckcli.base import files, limits
from deckcli.base.errors import UnreadableError
from deckcli.decklists.submissions import refused
from deckcli.model import Container, Submission

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_MOST_SHRINKAGE = 100
_ALWAYS_READ_BYTES = 1 << 14


def in_zip(path: Path, name: str, is_list_name: Callable[[str], bool]) -> Iterator[Submission]:
    try:
        archive = zipfile.ZipFile(files.as_input(path))
    except _DAMAGE:
        yield refused(name, "this is not a zip file, or it is damaged")
        return
    seen: Counter[str] = Counter()
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        parts = entry.filename.replace("\\", "/").removeprefix("./").split("/")
        strange = not parts[0] or ".." in parts or re.match("[A-Za-z]:", parts[0])
        if strange or (parts[-1] and all(map(is_list_name, parts))):
            seen[entry.filename] += 1
            source = f"{name}/{entry.filename}" + (
                f" ({seen[entry.filename]})" if seen[entry.filename] > 1 else ""
            )
            found = Submission(source, partial(_read, archive, entry))
            yield (refused(source, "its path leads out of the zip") if strange else found)._replace(
                container=Container(name, 0)
            )


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise UnreadableError("this is a link, not a plain file")
    if entry.flag_bits & 1:
        raise UnreadableError("this entry is encrypted")
    if entry.compress_type not in (
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    ):  # the others unpack without a bound
        raise UnreadableError(
            "this entry is packed in an unusual way; make the zip again with the usual settings"
        )
    if entry.file_size > limits.FILE_BYTES:
        raise files.too_large(limits.FILE_BYTES)
    if entry.file_size > max(_ALWAYS_READ_BYTES, _MOST_SHRINKAGE * entry.compress_size):
        raise UnreadableError("this entry unpacks to far more than any decklist does")
    try:
        with archive.open(entry) as file:
            return file.read(limits.FILE_BYTES)
    except _DAMAGE:
        raise UnreadableError("this entry of the zip is damaged") from None
