"""Reading text however it was saved, and writing it so that nothing is lost."""

import codecs
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from deckcli.base import limits
from deckcli.base.errors import DeckcliError, UnreadableError, reason

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY_KINDS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or Office file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
"""By the bytes that such a file begins with."""
_CONTROLS_IN_NO_TEXT = "[\x01-\x06\x0e-\x19]"
_DOS_END_OF_FILE = "\x1a"
_CHUNK_BYTES = 16 * 1024
_MEBIBYTE = 1024 * 1024
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_INPUTS: ContextVar[list[str | Path] | None] = ContextVar("inputs", default=None)


@contextmanager
def tracking_inputs() -> Iterator[None]:
    """Remember the files that are read within the block, for `is_input`."""
    token = _INPUTS.set([])
    try:
        yield
    finally:
        _INPUTS.reset(token)


def record_input(path: str | Path) -> str | Path:
    """Remember that a file is read, and give its path back."""
    inputs = _INPUTS.get()
    if inputs is not None:
        inputs.append(path)
    return path


def is_input(path: Path) -> bool:
    """Whether this file has been read, by whatever name."""
    if not os.path.isfile(path):
        return False
    inputs = _INPUTS.get() or []
    return any(os.path.exists(other) and path.samefile(other) for other in inputs)


def read_bytes(path: str | Path, limit: int = limits.FILE_BYTES) -> bytes:
    """A file's content, refused as soon as it passes the limit."""
    try:
        data = _read_past(limit, record_input(path))
    except OSError as error:
        raise UnreadableError(f"cannot be opened: {reason(error)}") from None
    except ValueError:
        raise UnreadableError("is not a possible file name") from None
    return check_size(limit, data)


def _read_past(limit: int, path: str | Path) -> bytes:
    """The whole file, or a little more than `limit` bytes of it."""
    descriptor = os.open(path, _READ_FLAGS)  # twice as quick as open() on small files
    try:
        data = bytearray()
        while len(data) <= limit:
            chunk = os.read(descriptor, _CHUNK_BYTES)
            if not chunk:
                break
            data += chunk
        return bytes(data)
    finally:
        os.close(descriptor)


def check_size(limit: int, data: bytes) -> bytes:
    """The data, unless it is larger than the limit."""
    if len(data) > limit:
        raise too_large(limit)
    return data


def too_large(limit: int) -> UnreadableError:
    return UnreadableError(f"the file is larger than the limit of {limit // _MEBIBYTE} MiB")


def encoding_of(data: bytes) -> str:
    """The encoding that the bytes are in. A byte order mark decodes as part of the text."""
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding

    # In UTF-16 with no mark, Latin letters leave a zero in every other byte.
    even_zeros = data[0::2].count(0)
    odd_zeros = data[1::2].count(0)
    many = len(data) / 8
    few = many / 4
    if odd_zeros > many and even_zeros < few:
        return "utf-16-le"
    if even_zeros > many and odd_zeros < few:
        return "utf-16-be"

    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    binary_kind = _BINARY_KINDS.get(data[:4]) or _BINARY_KINDS.get(data[:3])
    if binary_kind:
        raise UnreadableError(f"this is {binary_kind}, not text; save it as plain text or CSV")
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        cause = "this is a binary or damaged file, not text in UTF-8, UTF-16 or Windows-1252"
        raise UnreadableError(cause) from None
    # Nearly any bytes decode as Windows-1252, so there the text itself has to show what it is.
    if "\0" in text or (encoding == "cp1252" and re.search(_CONTROLS_IN_NO_TEXT, text)):
        raise UnreadableError("this is a binary file, not text")
    return plain_lines(text)


def plain_lines(text: str) -> str:
    """Text with `\\n` line ends and no byte order marks."""
    if "\r" in text:
        for line_end in ("\r\r\n", "\r\n", "\r"):
            text = text.replace(line_end, "\n")
    return text.replace("\ufeff", "").removesuffix(_DOS_END_OF_FILE)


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
        with suppress(FileNotFoundError):  # a new file has no permissions to keep
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def refuse_overwrite(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise DeckcliError(f"{path} exists; add --force to replace it")


def write(path: Path, content: bytes | Iterable[str]) -> None:
    """Replace a file whole, or leave it as it was."""
    try:
        if path.is_file() and not _is_writable(path):
            raise PermissionError("it is read-only")  # a rename would replace it all the same
        if path.exists() and not path.is_file():
            _write_in_place(path, content)  # a device or a pipe must not be renamed over
        else:
            with replacing(path) as temporary:
                _write_in_place(temporary, content)
    except OSError as error:
        raise DeckcliError(f"cannot write {path}: {reason(error)}") from None


def _is_writable(path: Path) -> bool:
    """The owner's permission counts even for a user who could override it."""
    return bool(path.stat().st_mode & stat.S_IWUSR) and os.access(path, os.W_OK)


def _write_in_place(path: Path, content: bytes | Iterable[str]) -> None:
    with open(path, "wb") as file:
        if isinstance(content, bytes):
            file.write(content)
            return
        pieces = [content] if isinstance(content, str) else content
        for piece in pieces:
            file.write(piece.encode(errors="replace"))
