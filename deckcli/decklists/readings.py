"""The things that one loosely typed line could say.

`7 Colored Fish` is one card of that name, or seven of "Colored Fish". Only the cards can tell,
so every reading is kept, and `identification` picks among them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from deckcli.base import limits
from deckcli.model import CardLine, Reading

# The patterns are compiled when first used: together they take longer to compile than a tidy
# decklist takes to check.

# What may stand around a count and a name.
COMMENT_MARK = r"\s(?:#(?!\d)|//|(?:--(?=\s)|(?<=\d\s)--)(?!\s?[xX×]?\d{1,2}$))"
"""Starts a comment after a card: ` #`, ` //` or ` --`, but not in `Grotto #1` or `Sangan -- 3`."""
NUMBERING = r"(\d{1,3})[.)](?:\s|(?=[^\W\d]))"  # `12. `, `12)`
_BULLET = r"(?:[-*+–—>]\s|[•·●▪◦・]\s?)(?:\[[ x]\]\s)?"  # `- `, `•`, `- [x] `
_CHAT_MARKUP = ("**", "__", "||", "`")
_BETWEEN_QUOTED_CELLS = r'"[,;\t]"'
_TAGS = r"\s?\[(?![x×]?\d+\])([^\[\]]*)\]$"  # `[starter, searcher]`, but not `[x3]`

# Counts.
_TIDY = r"(?P<count>[0-9]{1,3}) (?P<name>[A-Za-z][^\s\d]\D*)"
"""A count, and a name with no digit in it: no other style can apply."""
_BARE_TRAILING_COUNT = r"(?P<name>.*\S)\s(?P<count>\d{1,2})"  # `Sangan 3`
_COUNT_STYLES = (
    # `Sangan - 3`, `Sangan,3`, `Sangan: 3`
    r"(?P<name>.+?)(?:\s(?:[-–—=]|--)\s|\s?[\t,;|]\s?|:\s)(?P<count>\d{1,3})",
    # `Sangan x3`
    r"(?P<name>.+?)(?:\s[xX*]|\s?×)\s?(?P<count>\d+)",
    # `Sangan 3x`
    r"(?P<name>.+?)\s(?P<count>\d+)[xX×枚]",
    # `Sangan (3)`, `Sangan [x3]`
    r"(?P<name>.+?)\s?[(\[][xX×]?\s?(?P<count>\d{1,3})\s?[xX×]?[)\]]",
    # `3 Sangan`
    r"(?P<count>\d+)\s(?P<name>.+)",
    # `3x Sangan`, `3 x Sangan`, `3 - Sangan`, `3;Sangan`, `3,Sangan`, `3. Sangan`
    r"(?P<count>\d+)"
    r"(?:[xX×*枚]\s?|\s[xX*]\s|\s×\s?|\s[-–]\s|\s?[;|:]\s?|,(?!\d{3}\D)\s?|[.)]\s)"
    r"(?P<name>.+)",
    # `3.Sangan`
    r"(?P<count>\d)[.)](?P<name>[^\W\d].*)",
    # `x3 Sangan`
    r"\(?[xX×]\s?(?P<count>\d+)\)?\s(?P<name>.+)",
    # `(3) Sangan`
    r"[(\[](?P<count>\d{1,3})[xX×]?[)\]]\s?(?P<name>.+)",
)
_NEGATIVE_OR_FRACTION = r"[-−]\d+(?:[.,]\d+)?|\d+(?:\.\d+|,\d\d?)"
_IMPOSSIBLE_COUNT = (
    rf"^[xX×]?({_NEGATIVE_OR_FRACTION})[xX×]?\s"  # `1.5 Sangan`
    rf"|\s[xX×]\s?({_NEGATIVE_OR_FRACTION})$"  # `Sangan x-2`
    rf"|\([xX×]?({_NEGATIVE_OR_FRACTION})\)$"  # `Sangan (1.5)`
)
_SEVERAL_CARDS = (
    r"[,;\t|]\s?\"?[xX]?[1-9][xX]?(?:\"?\s?[,;\t|]|\s[A-Z])"  # `3 Sangan, 2 Kuriboh`
    r"|\s[xX×][1-9][,;]\s?\w"  # `Sangan x3, Kuriboh x2`
)

# A label is an id or a set number that stands beside a name.
_SET_NUMBER = r"[A-Z0-9/]{2,8}-[A-Z]{0,4}\d{1,3}"  # `MRD-069`, `LOB-EN005`
_LABEL_FIRST = rf"(?P<label>{_SET_NUMBER}|\d{{7,9}})\s(?:-\s)?(?P<name>.+)"  # `26202165 Sangan`
_LABEL_STYLES = (
    rf"(?P<name>.+?)\s?[(\[](?P<label>{_SET_NUMBER}|\d{{5,9}})[)\]]",  # `Sangan (MRD-069)`
    rf"(?P<name>.+?)\s(?:-\s)?(?P<label>{_SET_NUMBER})",  # `Sangan - MRD-069`
    _LABEL_FIRST,
)

_MOST_COMMENT_MARKS = 3
_MOST_CACHED_LINES = 1 << 16


def is_comment(line: str) -> bool:
    return line.startswith(("#", "//"))


def without_comment(line: str) -> str:
    """A line up to its first comment mark."""
    return _with_ever_less_comment(line)[-1]


def split_tags(text: str) -> tuple[str, ...]:
    """The tags of `starter, hand trap`, each once."""
    tags = [_single_spaced(tag) for tag in re.split("[,;]", text)]
    return tuple(dict.fromkeys(tag for tag in tags if tag))


@lru_cache(maxsize=_MOST_CACHED_LINES)
def id_line(card_id: int, zone: str | None) -> CardLine:
    """One copy of the card with this id."""
    return CardLine((Reading(str(card_id), is_id=True),), zone)


@lru_cache(maxsize=_MOST_CACHED_LINES)
def parse_card_line(
    line: str, zone: str | None, *, numbered: bool = False, bare_counts: bool = False
) -> CardLine:
    """Every reading of a line.

    `numbered` (`1. Name`) and `bare_counts` (`Name 3`) are styles of the whole decklist.
    """
    readings: list[Reading] = []
    preferred: list[Reading] = []
    problem = ""
    for whole in _ever_barer(_without_spare_space(line), numbered):
        readings.append(whole)

        tidy = re.fullmatch(_TIDY, whole.name)
        if tidy:
            readings.append(_counted_reading(tidy, whole.tags))
            continue

        impossible_count = _impossible_count(whole.name)
        if impossible_count:
            problem = f"{impossible_count} is not a possible count; write a whole number of copies"
            continue

        counted = _counted_readings(whole, bare_counts)
        possible = [reading for reading in counted if reading.count <= limits.COUNT]
        problem = _problem(whole.name, has_huge_count=len(possible) < len(counted)) or problem
        if bare_counts and re.fullmatch(_BARE_TRAILING_COUNT, whole.name):
            # In such a decklist `Harpie Lady 3` is three copies, though a card has that name.
            preferred = possible[:1]
        readings.extend(possible)
        readings.extend(_labelled_readings(whole, possible))

    distinct = list(dict.fromkeys(readings))
    return CardLine(tuple(preferred + distinct), zone, problem=problem, bare_counts=bare_counts)


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _without_spare_space(line: str) -> str:
    """Tabs stay, as they divide the cells of a pasted sheet."""
    cells = [_single_spaced(cell) for cell in line.split("\t")]
    return "\t".join(cell for cell in cells if cell)


def _ever_barer(line: str, numbered: bool) -> Iterator[Reading]:
    """The line with ever less around its count and name, each time taken whole for a name."""
    for text in _with_ever_less_comment(line):
        plain = _without_chat_markup(text)
        if plain and plain != text:
            yield Reading(text)
            text = plain

        # A spreadsheet quotes a line that has a comma.
        if len(text) > len('""') and text.startswith('"') and text.endswith('"'):
            yield Reading(text)
            text = re.sub(_BETWEEN_QUOTED_CELLS, "\t", text[1:-1]).replace('""', '"')

        text = _without_bullet(text, numbered)
        yield Reading(text)

        tags = re.search(_TAGS, text) if text.endswith("]") else None
        if tags and tags.start() > 0 and not re.fullmatch(_SET_NUMBER, tags[1]):
            yield Reading(text[: tags.start()], tags=split_tags(tags[1]))


def _without_chat_markup(text: str) -> str:
    for mark in _CHAT_MARKUP:
        text = text.replace(mark, "")
    return text.replace("&amp;", "&").strip()


def _with_ever_less_comment(line: str) -> list[str]:
    """A name may hold what looks like a comment mark, so the line is cut at each in turn."""
    if "#" not in line and "//" not in line and "--" not in line:
        return [line]
    marks = list(re.finditer(COMMENT_MARK, line))[:_MOST_COMMENT_MARKS]
    texts = [line]
    for mark in reversed(marks):
        texts.append(line[: mark.start()])
    return texts


def _without_bullet(text: str, numbered: bool) -> str:
    bullet = None
    if not text[:1].isalnum():
        bullet = re.match(_BULLET, text)
    if not bullet and numbered:
        bullet = re.match(NUMBERING, text)
    if not bullet:
        return text
    return text[bullet.end() :] or text


def _impossible_count(text: str) -> str:
    """A count that is negative or a fraction, as it is written."""
    match = re.search(_IMPOSSIBLE_COUNT, text)
    if not match:
        return ""
    return match[1] or match[2] or match[3]


def _problem(text: str, has_huge_count: bool) -> str:
    if has_huge_count and not re.fullmatch(_LABEL_FIRST, text):
        return f"the count is above the limit of {limits.COUNT:,}"
    if re.search(_SEVERAL_CARDS, text):
        return (
            "the line holds more than a count and a name; "
            "write one card to a line, or add a header row"
        )
    return ""


def _counted_reading(match: re.Match[str], tags: tuple[str, ...]) -> Reading:
    return Reading(match["name"], count=int(match["count"]), tags=tags, has_count=True)


def _counted_readings(whole: Reading, bare_counts: bool) -> list[Reading]:
    """One reading for each style of count that fits."""
    styles = list(_COUNT_STYLES)
    if bare_counts:
        styles.insert(0, _BARE_TRAILING_COUNT)
    readings = []
    for style in styles:
        match = re.fullmatch(style, whole.name)
        if match:
            readings.append(_counted_reading(match, whole.tags))
    if _may_have_rare_count(whole.name, has_usual_count=bool(readings)):
        from deckcli.decklists import rare_counts

        readings.extend(rare_counts.plain_readings(whole))
    return readings


def _may_have_rare_count(text: str, has_usual_count: bool) -> bool:
    """A cheap test, which spares most decklists the patterns of `rare_counts`."""
    if has_usual_count:
        return "*" in text[-4:]  # `7 Colored Fish*3`
    if text.isdigit():
        return False
    return any(character.isdigit() for character in text[:2] + text[-10:])


def _labelled_readings(whole: Reading, counted: list[Reading]) -> list[Reading]:
    """Each name that stands beside an id or a set number, and then those labels by themselves."""
    by_name = []
    by_label = []
    for reading in (whole, *counted):
        for style in _LABEL_STYLES:
            match = re.fullmatch(style, reading.name)
            if not match:
                continue
            name = match["name"]
            label = match["label"]
            if _is_more_than_a_count(name):
                printing = "" if label.isdigit() else label
                by_name.append(reading._replace(name=name, printing=printing))
            if reading.has_count or not counted:
                by_label.append(reading._replace(name=label))
    return by_name + by_label


def _is_more_than_a_count(text: str) -> bool:
    """The `3x` of `3x MRD-069` is no name."""
    return any(character.isalpha() for character in text.strip("xX"))
