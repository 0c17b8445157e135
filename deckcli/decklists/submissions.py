"""Finds the decklists that a command's arguments stand for."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from operator import attrgetter

from deckcli.base import files, limits
from deckcli.base.errors import DeckcliError, UnreadableError, reason
from deckcli.base.words import clipped
from deckcli.model import Submission

# Whatever else lies in a folder is taken for a decklist, so that a PDF or a photo is reported
# instead of overlooked.
_IGNORED_PREFIXES = (".", "~$")
_IGNORED_SUFFIXES = (".toml", ".md", ".html", ".yml", ".yaml", ".lock", ".conf", ".cdb", "~")
_IGNORED_NAMES = (
    "readme",
    "readme.txt",
    "license",
    "license.txt",
    "thumbs.db",
    "desktop.ini",
    "__macosx",
)
_URL_SOURCE_CHARS = 24
"""How much of a `ydke://` URL stands for it in reports."""


def gather(arguments: Iterable[str]) -> list[Submission]:
    """The decklists of files, folders, `-` and `ydke://` URLs, in order."""
    submissions: list[Submission] = []
    for argument in dict.fromkeys(arguments):
        if os.path.isdir(argument):
            inside = list(islice(in_folder(argument), limits.DECKLISTS + 1))
            if not inside:
                raise DeckcliError(f"there are no decklists in {argument}")
            submissions.extend(inside)
            check_count(len(submissions))
            continue
        submission = from_argument(argument)
        if submission.source != argument:
            submission = _named_apart(submission, submissions)
        submissions.append(submission)
    return submissions


def check_count(decklist_count: int) -> None:
    if decklist_count > limits.DECKLISTS:
        raise DeckcliError(
            f"up to {limits.DECKLISTS:,} decklists can be checked at once; check these in parts"
        )


def from_argument(argument: str, limit: int = limits.FILE_BYTES) -> Submission:
    """The decklist of a file, of `-` or of a `ydke://` URL. `limit` is in bytes."""
    if argument == "-":
        return Submission("<stdin>", partial(_read_stdin, limit))
    if _is_deck_link(argument):
        return from_text(clipped(argument, _URL_SOURCE_CHARS), argument)
    if os.path.isdir(argument):
        raise DeckcliError(f"{argument} is a folder; name one decklist")
    if not os.path.lexists(argument):
        raise DeckcliError(f'there is no file "{argument}"')
    return Submission(argument, partial(files.read_bytes, argument, limit))


def from_text(source: str, text: str) -> Submission:
    data = text.encode(errors="replace")
    return Submission(source, partial(files.check_size, limits.FILE_BYTES, data))


def unreadable(source: str, cause: str) -> Submission:
    """A submission that is known to be unreadable without opening it."""

    def read_bytes() -> bytes:
        raise UnreadableError(cause)

    return Submission(source, read_bytes)


def regular_file(source: str, path: str) -> Submission:
    """A file that someone else put there. It is refused if it is a link, a pipe or a device."""
    mode = os.lstat(path).st_mode
    if stat.S_ISREG(mode):
        return Submission(source, partial(files.read_bytes, path))
    what = "a link" if stat.S_ISLNK(mode) else "a device or a pipe"
    return unreadable(source, f"this is {what}, not a plain file")


def may_be_decklist(name: str) -> bool:
    """Whether a file or folder of this name may be, or hold, a decklist."""
    name = name.lower()
    if name.startswith(_IGNORED_PREFIXES) or name.endswith(_IGNORED_SUFFIXES):
        return False
    return name not in _IGNORED_NAMES


def in_folder(
    folder: str, shown: str = "", wanted: Callable[[str], bool] = may_be_decklist
) -> Iterator[Submission]:
    """Every decklist under a folder, by name. Reports call the folder `shown`, if that is given.

    Links are not followed: a decklist must not reach outside its folder.
    """
    folder_name = (shown or folder).replace(os.sep, "/").rstrip("/")
    waiting = [(folder, f"{folder_name}/".removeprefix("./"))]
    while waiting:
        path, source_prefix = waiting.pop()
        try:
            children = _children(path, wanted)
        except OSError as error:
            yield unreadable(source_prefix, f"cannot be opened: {reason(error)}")
            continue

        subfolders = []
        for child in children:
            source = source_prefix + child.name
            if child.is_file(follow_symlinks=False):
                yield Submission(source, partial(files.read_bytes, child.path))
            elif child.is_dir(follow_symlinks=False):
                subfolders.append((child.path, f"{source}/"))
            else:
                yield regular_file(source, child.path)
        waiting.extend(reversed(subfolders))


def _is_deck_link(argument: str) -> bool:
    """Whether an argument is a link that spells out a deck. No link is ever followed."""
    text = argument.lower()
    if text.startswith(("http://", "https://")):
        return "ygotype=deck" in text
    return text.startswith(("ydke:", "ygo://"))


def _children(folder: str, wanted: Callable[[str], bool]) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as scan:
        children = [child for child in scan if wanted(child.name)]
    return sorted(children, key=attrgetter("name"))


def _named_apart(submission: Submission, earlier: list[Submission]) -> Submission:
    """URLs that begin alike would share a name, so a later one gets its number too."""
    if any(other.source == submission.source for other in earlier):
        return submission._replace(source=f"{submission.source} ({len(earlier) + 1})")
    return submission


def _read_stdin(limit: int) -> bytes:
    if not sys.stdin:
        return b""
    data = sys.stdin.buffer.read(limit + 1)
    return files.check_size(limit, data)
