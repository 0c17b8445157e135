"""Comparing names as people type them, and putting sentences together."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ACCENTS = "[\u0300-\u036f]"
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_LOOKALIKES = str.maketrans(
    "‘’‚ʼ`´“”„‐‑‒–—―−", "''''''\"\"\"-------", "\u200b\u200c\u200d\u2060\u00ad"
)


def normalize(text: str) -> str:
    """A spelling apart from case, kinds of quote and dash, and spacing."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES))
    return " ".join(text.casefold().split())


def fold(text: str) -> str:
    """A spelling apart from case, accents, punctuation and spaces."""
    if not text.isascii():
        text = unicodedata.normalize(
            "NFC", re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", normalize(text)))
        )
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


def printable(text: str) -> str:
    """One line that can drive neither a terminal nor a CI runner, which obeys `::` at a line's start and `##[`."""
    if not text.isprintable():
        text = re.sub(_UNSAFE, lambda code: ascii(code[0])[1:-1], text.replace("\t", " "))
    if "::" in text or "##" in text:
        text = re.sub(r"^(\s*:)(?=:)|(##)(?=(?:vso)?\[)", r"\g<0> ", text)
    return text


def without_fences(text: str) -> str:
    """Text that was pasted from a chat, with its code fences blanked so that each line keeps its number."""
    return re.sub(r"(?m)^ *```\w* *$", "", text) if "```" in text else text


def clipped(text: str, width: int = 80) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def quoted(text: str) -> str:
    return f'"{clipped(text)}"'


def pluralize(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def copies_text(number: int) -> str:
    return "1 copy" if number == 1 else f"{number} copies"


def join_words(items: Sequence[str], joint: str = "and", most: int | None = None) -> str:
    """`a, b and c`, or `a, b and 5 more`."""
    if most is not None and len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A clause that ends a message, or nothing where no choice is near."""
    from difflib import get_close_matches

    by_fold = {fold(choice): choice for choice in choices}
    typed = fold(word[:100])
    near = get_close_matches(typed, by_fold, 1, 0.65) or [
        name for name in by_fold if len(typed) > 2 and typed in name
    ]
    return f'; did you mean "{by_fold[near[0]]}"?' if near else ""
