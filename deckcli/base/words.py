"""Comparing names as people type them, and putting sentences together."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ACCENTS = "[\u0300-\u036f]"
_CONTROL_CHARACTERS = (
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_CONTROLS_WITHIN_A_LINE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
_INVISIBLE_CHARACTERS = "\u200b\u200c\u200d\u2060\u00ad"
_PLAIN_PUNCTUATION = str.maketrans("‘’‚ʼ`´“”„‐‑‒–—―−", "''''''\"\"\"-------", _INVISIBLE_CHARACTERS)
_CI_COMMAND = r"^(\s*:)(?=:)|(##)(?=(?:vso)?\[)"
"""What a CI runner obeys: `::` at the start of a line, and `##[` or `##vso[` anywhere."""
_CODE_FENCE = r"(?m)^ *```\w* *$"
_LEAST_LIKENESS = 0.65
_LEAST_PART_OF_A_NAME = 3


def normalize(text: str) -> str:
    """The same for spellings that differ only in case, spacing, or kinds of quote and dash."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_PUNCTUATION))
    return " ".join(text.casefold().split())


def fold(text: str) -> str:
    """Only the letters and digits, without case or accents: `Blue-Eyes` is `blueeyes`."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", normalize(text))
        text = unicodedata.normalize("NFC", re.sub(_ACCENTS, "", decomposed))
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


def printable(text: str) -> str:
    """One line that can give orders to neither a terminal nor a CI runner."""
    if not text.isprintable():
        text = re.sub(_CONTROL_CHARACTERS, _as_escape_sequence, text.replace("\t", " "))
    if "::" in text or "##" in text:
        text = re.sub(_CI_COMMAND, r"\g<0> ", text)
    return text


def _as_escape_sequence(match: re.Match[str]) -> str:
    return ascii(match[0]).strip("'")


def has_controls(text: str) -> bool:
    """Whether a name could not be written as it is in one cell or on one line."""
    return "\n" in text or with_controls_escaped(text) != text


def with_controls_escaped(text: str) -> str:
    """A file's text with escapes, as JSON has them, for all control characters but \\n and tab."""
    return re.sub(_CONTROLS_WITHIN_A_LINE, lambda match: f"\\u{ord(match[0]):04x}", text)


def without_fences(text: str) -> str:
    """Text pasted from a chat, with its code fences blanked so that each line keeps its number."""
    if "```" not in text:
        return text
    return re.sub(_CODE_FENCE, "", text)


def clipped(text: str, width: int = 80) -> str:
    if len(text) <= width:
        return text
    return text[: width - len("...")] + "..."


def quoted(text: str) -> str:
    return f'"{clipped(text)}"'


def pluralize(number: int, noun: str, plural: str = "") -> str:
    """`1 card`, `1,200 cards`."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def copies_text(number: int) -> str:
    return "1 copy" if number == 1 else f"{number} copies"


def join_words(items: Sequence[str], conjunction: str = "and", most: int | None = None) -> str:
    """`a, b and c`, or past `most` of them, `a, b and 5 more`."""
    if most is not None and len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A clause that ends a message, or nothing if no choice is near."""
    from difflib import get_close_matches

    choices_by_fold = {fold(choice): choice for choice in choices}
    typed = fold(word[:100])
    near = get_close_matches(typed, choices_by_fold, n=1, cutoff=_LEAST_LIKENESS)
    if not near and len(typed) >= _LEAST_PART_OF_A_NAME:
        near = [name for name in choices_by_fold if typed in name]
    if not near:
        return ""
    return f'; did you mean "{choices_by_fold[near[0]]}"?'
