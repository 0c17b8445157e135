"""The things that one loosely typed line could say. Resolution picks among them, knowing the cards."""

import re
from collections.abc import Iterator
from functools import lru_cache

from deckcli.base import limits
from deckcli.model import CardLine, Reading

# The patterns are compiled when first used: together they take longer to compile than a tidy list takes to check.
COMMENT = r"\s(?:#(?!\d)|//|(?:--(?=\s)|(?<=\d\s)--)(?!\s?[xX×]?\d{1,2}$))"
NUMBERING = r"(\d{1,3})[.)](?:\s|(?=[^\W\d]))"
_MARKUP = r"\*\*|__|\|\||`"
_SEVERAL = r"[,;\t|]\s?\"?[xX]?[1-9][xX]?(?:\"?\s?[,;\t|]|\s[A-Z])|\s[xX×][1-9][,;]\s?\w"
_TAGS = r"\s?\[(?![x×]?\d+\])([^\[\]]*)\]$"
_BULLET = r"(?:[-*+–—>]\s|[•·●▪◦・]\s?)(?:\[[ x]\]\s)?"
_BARE_TRAILING_COUNT = r"(?P<name>.*\S)\s(?P<count>\d{1,2})"
_COUNT_STYLES = (
    r"(?P<name>.+?)(?:\s(?:[-–—=]|--)\s|\s?[\t,;|]\s?|:\s)(?P<count>\d{1,3})",
    r"(?P<name>.+?)(?:\s[xX*]|\s?×)\s?(?P<count>\d+)",
    r"(?P<name>.+?)\s(?P<count>\d+)[xX×枚]",
    r"(?P<name>.+?)\s?[(\[][xX×]?\s?(?P<count>\d{1,3})\s?[xX×]?[)\]]",
    r"(?P<count>\d+)\s(?P<name>.+)",
    r"(?P<count>\d+)(?:[xX×*枚]\s?|\s[xX*]\s|\s×\s?|\s[-–]\s|\s?[;|:]\s?|,(?!\d{3}\D)\s?|[.)]\s)(?P<name>.+)",
    r"(?P<count>\d)[.)](?P<name>[^\W\d].*)",
    r"\(?[xX×]\s?(?P<count>\d+)\)?\s(?P<name>.+)",
    r"[(\[](?P<count>\d{1,3})[xX×]?[)\]]\s?(?P<name>.+)",
)
_ODD = r"[-−]\d+(?:[.,]\d+)?|\d+(?:\.\d+|,\d\d?)"
_BAD_COUNT = rf"^[xX×]?({_ODD})[xX×]?\s|\s[xX×]\s?({_ODD})$|\([xX×]?({_ODD})\)$"
_SET_NUMBER = r"[A-Z0-9/]{2,8}-[A-Z]{0,4}\d{1,3}"
_LABEL_FIRST = rf"(?P<label>{_SET_NUMBER}|\d{{7,9}})\s(?:-\s)?(?P<name>.+)"
_LABELLED = (
    rf"(?P<name>.+?)\s?[(\[](?P<label>{_SET_NUMBER}|\d{{5,9}})[)\]]",
    rf"(?P<name>.+?)\s(?:-\s)?(?P<label>{_SET_NUMBER})",
    _LABEL_FIRST,
)
_TIDY = r"([0-9]{1,3}) ([A-Za-z][^\s\d]\D*)"
"""A count, and a name with no digit in it: no other style can apply."""
_MOST_COMMENT_MARKS = 3


@lru_cache(maxsize=1 << 16)
def card_line(
    line: str, zone: str | None, numbered: bool = False, bare_counts: bool = False
) -> CardLine:
    """`numbered` and `bare_counts` are styles of the whole list: `1. Name`, and `Name 3`."""
    line = "\t".join(filter(None, (" ".join(part.split()) for part in line.split("\t"))))
    readings: dict[Reading, None] = {}
    problem = ""
    first: list[Reading] = []
    for body, tags in _bodies(line, numbered):
        whole = Reading(body, tags=tags)
        readings[whole] = None
        if tidy := re.fullmatch(_TIDY, body):
            readings[Reading(tidy[2], int(tidy[1]), tags, has_count=True)] = None
        elif bad := re.search(_BAD_COUNT, body):
            problem = f"{next(filter(None, bad.groups()))} is not a possible count; write a whole number of copies"
        else:
            counted = list(_counted(whole, bare_counts))
            possible = [reading for reading in counted if reading.count <= limits.COUNT]
            if len(possible) < len(counted) and not re.fullmatch(_LABEL_FIRST, body):
                problem = f"the count is above the limit of {limits.COUNT:,}"
            elif re.search(_SEVERAL, body):
                problem = "the line holds more than a count and a name; write one card to a line, or add a header row"
            if bare_counts and re.fullmatch(
                _BARE_TRAILING_COUNT, body
            ):  # in such a list, `Harpie Lady 3` is three
                first = possible[:1]
            readings.update(dict.fromkeys([*possible, *_labelled(whole, possible)]))
    return CardLine((*first, *readings), zone, problem=problem)


def _counted(whole: Reading, bare_counts: bool) -> Iterator[Reading]:
    for style in (_BARE_TRAILING_COUNT, *_COUNT_STYLES) if bare_counts else _COUNT_STYLES:
        if found := re.fullmatch(style, whole.name):
            yield Reading(found["name"], int(found["count"]), whole.tags, has_count=True)


def split_tags(text: str) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in re.split("[,;]", text))))
    )


def _bodies(line: str, numbered: bool) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The line with ever less around its count and name."""
    cuts = [mark.start() for mark in re.finditer(COMMENT, line)][:_MOST_COMMENT_MARKS]
    for text in (line, *(line[:cut] for cut in reversed(cuts))):
        if (plain := re.sub(_MARKUP, "", text).replace("&amp;", "&").strip()) and plain != text:
            yield text, ()
            text = plain
        if (
            len(text) > 2 and text[0] == text[-1] == '"'
        ):  # a spreadsheet quotes a line that has a comma
            yield text, ()
            text = re.sub(r'"[,;\t]"', "\t", text[1:-1]).replace('""', '"')
        bullet = None if text[:1].isalnum() else re.match(_BULLET, text)
        if bullet := bullet or (re.match(NUMBERING, text) if numbered else None):
            text = text[bullet.end() :] or text
        yield text, ()
        if (
            (tags := re.search(_TAGS, text))
            and tags.start()
            and not re.fullmatch(_SET_NUMBER, tags[1])
        ):
            yield text[: tags.start()], split_tags(tags[1])


def _labelled(whole: Reading, counted: list[Reading]) -> Iterator[Reading]:
    """A name that stands beside its id or set number, and then that label by itself."""
    splits = [
        (r, found)
        for r in (whole, *counted)
        for style in _LABELLED
        if (found := re.fullmatch(style, r.name))
    ]
    for reading, found in splits:
        if any(map(str.isalpha, found["name"].strip("xX"))):
            yield reading._replace(
                name=found["name"], printing="" if found["label"].isdigit() else found["label"]
            )
    yield from (
        reading._replace(name=found["label"])
        for reading, found in splits
        if reading.has_count or not counted
    )
