"""Finds the decklists that a command's arguments stand for."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter

from deckcli.base import files, limits
from deckcli.base.errors import DeckcliError, UnreadableError, reason
from deckcli.base.words import clipped
from deckcli.model import Submission

# Whatever else lies in a folder is taken for a list, so that a PDF or a photo is reported instead of overlooked.
_NOT_LISTS = (".toml", ".md", ".html", ".yml", ".yaml", ".lock", ".conf", ".cdb", "~")
_NOT_LIST_NAMES = (
    "readme",
    "readme.txt",
    "license",
    "license.txt",
    "thumbs.db",
    "desktop.ini",
    "__macosx",
)


def gather(arguments: Iterable[str]) -> list[Submission]:
    """Files, folders, `-` and `ydke://` URLs, in order."""
    found: list[Submission] = []
    for argument in dict.fromkeys(arguments):
        if os.path.isdir(argument):
            if not (inside := list(in_folder(argument))):
                raise DeckcliError(f"there are no decklists in {argument}")
            found += inside
        else:
            one = single(argument)
            if one.source != argument and any(
                other.source == one.source for other in found
            ):  # URLs that begin alike
                one = one._replace(source=f"{one.source} ({len(found) + 1})")
            found.append(one)
    return found


def single(argument: str) -> Submission:
    if argument == "-":
        return Submission("<stdin>", _read_stdin)
    if argument.lower().startswith("ydke:"):
        return of_text(clipped(argument, 24), argument)
    if os.path.isdir(argument):
        raise DeckcliError(f"{argument} is a folder; name one decklist")
    if not os.path.lexists(argument):
        raise DeckcliError(f'there is no file "{argument}"')
    return Submission(argument, partial(files.read_bytes, argument))


def of_text(source: str, text: str) -> Submission:
    return Submission(
        source, partial(files.within, limits.FILE_BYTES, text.encode(errors="replace"))
    )


def refused(source: str, cause: str) -> Submission:
    """A submission that is known to be unreadable without opening it."""

    def read() -> bytes:
        raise UnreadableError(cause)

    return Submission(source, read)


def is_list_name(name: str) -> bool:
    name = name.lower()
    return not (
        name.startswith((".", "~$")) or name.endswith(_NOT_LISTS) or name in _NOT_LIST_NAMES
    )


def in_folder(
    folder: str, shown: str = "", wanted: Callable[[str], bool] = is_list_name
) -> Iterator[Submission]:
    """Every list under a folder, by name. Links are not followed: a list must not reach outside its folder."""
    name = (shown or folder).replace(os.sep, "/").rstrip("/")
    waiting = [(folder, f"{name}/".removeprefix("./"))]
    while waiting:
        current, prefix = waiting.pop()
        try:
            with os.scandir(current) as scan:
                entries = sorted(
                    (entry for entry in scan if wanted(entry.name)), key=attrgetter("name")
                )
        except OSError as error:
            yield refused(prefix, f"cannot be opened: {reason(error)}")
            continue
        folders = []
        for entry in entries:
            if entry.is_file(follow_symlinks=False):
                yield Submission(prefix + entry.name, partial(files.read_bytes, entry.path))
            elif entry.is_dir(follow_symlinks=False):
                folders.append((entry.path, f"{prefix}{entry.name}/"))
            else:
                yield regular_file(prefix + entry.name, entry.path)
        waiting += reversed(folders)


def regular_file(source: str, path: str) -> Submission:
    """A file that someone else put there, and that may be a link, a pipe or a device."""
    mode = os.lstat(path).st_mode
    if stat.S_ISREG(mode):
        return Submission(source, partial(files.read_bytes, path))
    return refused(
        source,
        f"this is {'a link' if stat.S_ISLNK(mode) else 'a device or a pipe'}, not a plain file",
    )


def _read_stdin() -> bytes:
    return files.within(
        limits.FILE_BYTES, sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    )
