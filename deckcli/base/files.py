"""Reading text however it was saved, and writing it so that nothing is lost."""

import codecs
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path

from deckcli.base import limits
from deckcli.base.errors import DeckcliError, UnreadableError, reason

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_MAGIC = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or Office file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_CONTROLS = re.compile("[\x01-\x06\x0e-\x19]")
_CHUNK = 1 << 14
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_INPUTS: ContextVar[list[str | Path] | None] = ContextVar("inputs", default=None)


@contextmanager
def tracking_inputs() -> Iterator[None]:
    """Remember the files that are read within the block, for `is_input`."""
    token = _INPUTS.set([])
    try:
        yield
    finally:
        _INPUTS.reset(token)


def as_input(path: str | Path) -> str | Path:
    if (inputs := _INPUTS.get()) is not None:
        inputs.append(path)
    return path


def is_input(path: Path) -> bool:
    """Whether this file has been read, by whatever name."""
    return os.path.isfile(path) and any(
        os.path.exists(read) and path.samefile(read) for read in _INPUTS.get() or ()
    )


def read_bytes(path: str | Path, limit: int = limits.FILE_BYTES) -> bytes:
    """A file's content, refused as soon as it passes the limit."""
    try:
        descriptor = os.open(as_input(path), _READING)  # twice as quick as open() on small files
        try:
            data = bytearray()
            while len(data) <= limit and (chunk := os.read(descriptor, _CHUNK)):
                data += chunk
        finally:
            os.close(descriptor)
    except OSError as error:
        raise UnreadableError(f"cannot be opened: {reason(error)}") from None
    except ValueError:
        raise UnreadableError("is not a possible file name") from None
    return within(limit, bytes(data))


def within(limit: int, data: bytes) -> bytes:
    if len(data) > limit:
        raise too_large(limit)
    return data


def too_large(limit: int) -> UnreadableError:
    return UnreadableError(f"the file is larger than the limit of {limit >> 20} MiB")


def encoding_of(data: bytes) -> str:
    """The encoding that the bytes are in. A byte order mark decodes as part of the text."""
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 8 > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    if kind := _MAGIC.get(data[:4]) or _MAGIC.get(data[:3]):
        raise UnreadableError(f"this is {kind}, not text; save it as plain text or CSV")
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise UnreadableError(
            "this is a binary or damaged file, not text in UTF-8, UTF-16 or Windows-1252"
        ) from None
    if "\0" in text or (encoding == "cp1252" and _CONTROLS.search(text)):
        raise UnreadableError("this is a binary file, not text")
    return plain_lines(text)


def plain_lines(text: str) -> str:
    """Text with `\\n` line ends and no byte order marks."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").removesuffix("\x1a")


def read_text(path: Path, limit: int = limits.DATA_FILE_BYTES) -> str:
    """A file that the command cannot do without."""
    try:
        return decode(read_bytes(path, limit))
    except UnreadableError as error:
        raise error.at(path) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes `path`'s place only if the block succeeds."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        yield temporary
        with open(temporary, "rb+") as written:
            os.fsync(written.fileno())
        with suppress(FileNotFoundError):
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def write(path: Path, content: bytes | Iterable[str]) -> None:
    """Replace a file whole, or leave it as it was."""
    pieces = [content] if isinstance(content, str | bytes) else content
    try:
        if path.is_file() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise PermissionError("it is read-only")  # a rename would not ask
        special = (
            path.exists() and not path.is_file()
        )  # a device or a pipe must not be renamed over
        with (
            nullcontext(path) if special else replacing(path) as target,
            open(target, "wb") as file,
        ):
            file.writelines(
                piece if isinstance(piece, bytes) else piece.encode(errors="replace")
                for piece in pieces
            )
    except OSError as error:
        raise DeckcliError(f"cannot write {path}: {reason(error)}") from None
