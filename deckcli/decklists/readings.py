"""The things that one loosely typed line could say. Resolution picks among them, knowing the cards."""

import re
from collections.abc import Iterator
from functools import lru_cache

from deckcli.base import limits
from deckcli.model import Mention, Reading

COMMENT = re.compile(r"\s(?:#(?!\d)|//|--(?=\s)|(?<=\d\s)--)")
_TAGS = re.compile(r"\s?\[(?![x×]?\d+\])([^\[\]]*)\]$")
_BULLET = re.compile(r"(?:[-*+–—>]\s|[•·●▪◦・]\s?)(?:\[[ x]\]\s)?")
NUMBERING = re.compile(r"(\d{1,3})[.)]\s")
_COUNT_STYLES = [
    re.compile(style, re.IGNORECASE)
    for style in (
        r"(?P<name>.+?)(?:\s[-–]\s|\s?[\t,;|]\s?|:\s)(?P<count>\d{1,3})",
        r"(?P<name>.+?)(?:\s[x*]|\s?×)\s?(?P<count>\d+)",
        r"(?P<name>.+?)\s(?P<count>\d+)[x×]",
        r"(?P<name>.+?)\s?[(\[][x×]?\s?(?P<count>\d{1,3})\s?[x×]?[)\]]",
        r"(?P<count>\d+)\s(?P<name>.+)",
        r"(?P<count>\d+)(?:[x×*]\s?|\s[x*]\s|\s×\s?|\s[-–]\s|\s?[;|:]\s?|,(?!\d{3}\D)\s?|[.)]\s)(?P<name>.+)",
        r"\(?[x×]\s?(?P<count>\d+)\)?\s(?P<name>.+)",
        r"[(\[](?P<count>\d{1,3})[x×]?[)\]]\s?(?P<name>.+)",
    )
]
BARE_TRAILING_COUNT = re.compile(r"(?P<name>.*\S)\s(?P<count>\d{1,2})")
_ODD = r"[-−]\d+(?:[.,]\d+)?|\d+(?:\.\d+|,\d\d?)"
_BAD_COUNT = re.compile(rf"^[x×]?({_ODD})[x×]?\s|\s[x×]\s?({_ODD})$|\([x×]?({_ODD})\)$", re.IGNORECASE)
_SET_NUMBER = r"[A-Z0-9/]{2,8}-[A-Z]{0,4}\d{1,3}"
_LABELLED = [
    re.compile(rf"(?P<name>.+?)\s?[(\[](?P<label>{_SET_NUMBER}|\d{{5,9}})[)\]]"),
    re.compile(rf"(?P<label>{_SET_NUMBER}|\d{{5,9}})\s(?:-\s)?(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?)\s(?:-\s)?(?P<label>{_SET_NUMBER})"),
]
_MOST_COMMENT_MARKS = 3


@lru_cache(maxsize=1 << 16)
def mention(line: str, zone: str | None, numbered: bool = False, bare_counts: bool = False) -> Mention:
    """`numbered` and `bare_counts` are styles of the whole list: `1. Name`, and `Name 3`."""
    line = re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", line).strip()
    readings: dict[Reading, None] = {}
    problem = ""
    for body, tags in _bodies(line, numbered):
        readings[Reading(body, tags=tags)] = None
        if bad := _BAD_COUNT.search(body):
            problem = f"{next(filter(None, bad.groups()))} is not a possible count; write a whole number of copies"
            continue
        readings.update(dict.fromkeys(_labelled(Reading(body, tags=tags))))
        for style in (BARE_TRAILING_COUNT, *_COUNT_STYLES) if bare_counts else _COUNT_STYLES:
            if not (found := style.fullmatch(body)):
                continue
            if (count := int(found["count"])) <= limits.COUNT:
                reading = Reading(found["name"], count, tags, counted=True)
                readings.update(dict.fromkeys([reading, *_labelled(reading)]))
            elif not _LABELLED[1].fullmatch(body):
                problem = f"the count is above the limit of {limits.COUNT:,}"
    return Mention(tuple(readings), zone, problem=problem)


@lru_cache(maxsize=1 << 16)
def id_mention(card_id: int, zone: str | None) -> Mention:
    return Mention((Reading(str(card_id), is_id=True),), zone)


def split_tags(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in re.split("[,;]", text)))))


def _bodies(line: str, numbered: bool) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The line with ever less around its count and name."""
    cuts = [mark.start() for mark in COMMENT.finditer(line)][:_MOST_COMMENT_MARKS]
    for text in (line, *(line[:cut] for cut in reversed(cuts))):
        if len(text) > 2 and text[0] == text[-1] == '"':  # a spreadsheet quotes a line that has a comma
            yield text, ()
            text = text[1:-1].replace('""', '"')
        if bullet := _BULLET.match(text) or (NUMBERING.match(text) if numbered else None):
            text = text[bullet.end() :] or text
        yield text, ()
        if (tags := _TAGS.search(text)) and tags.start() and not re.fullmatch(_SET_NUMBER, tags[1]):
            yield text[: tags.start()], split_tags(tags[1])


def _labelled(reading: Reading) -> Iterator[Reading]:
    """A name that stands beside its id or set number."""
    for style in _LABELLED:
        if found := style.fullmatch(reading.name):
            label = found["label"]
            yield reading._replace(name=label)
            yield reading._replace(name=found["name"], printing="" if label.isdigit() else label)
