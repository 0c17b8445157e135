"""The styles of count that few decklists use. Most checks never load this module."""

import re

from deckcli.model import Reading

_COUNT = r"(?P<count>\d{1,4})"
_TIMES = r"(?:[*＊×✕✖⨯ｘＸх]\ufe0f?)"  # the last is Cyrillic
_UNIT = (
    r"(?:(?i:pcs?|pieces?|cop(?:y|ies)|cards?|times|ea|stk|stück|mal|kopien?|"
    r"c[oó]pias?|copie|exemplaires?|ex|uds?|unidad(?:es)?)\b\.?|[枚张張장개個个]|积|積み?)"
)
_QUANTITY = r"(?i:qty|quantity|count|copies|amount)\.?\s?[:=]?\s?"
_BETWEEN = r"\s?[-–—:：=,，、…]*\s?"
_OPEN = r"[(\[{（［【〔]\s?"
_CLOSE = r"\s?[)\]}）］】〕]"
_MARKED_COUNTS = (
    rf"{_TIMES}\s?{_COUNT}{_UNIT}?",  # `*3`, `×３枚`
    rf"{_COUNT}\s?(?:{_UNIT}|{_TIMES})",  # `3pcs`, `3 copies`, `3*`
    rf"{_QUANTITY}{_COUNT}",  # `qty: 3`
)
_LETTER = r"[^\W\d_]"
_EAST_ASIAN = r"[\u3000-\u30ff\u4e00-\u9fff\uac00-\ud7af\uff00-\uff0f\uff1a-\uff5e]"

_PLAIN_STYLES = (
    *(rf"(?P<name>.*?[^\d\s]){_BETWEEN}{count}" for count in _MARKED_COUNTS),
    *(rf"(?P<name>.*?\d)\s{_BETWEEN}{count}" for count in _MARKED_COUNTS),
    rf"(?P<name>.*\d){_MARKED_COUNTS[0]}",  # `26202165*3`
    *(rf"(?P<name>.+?)\s?{_OPEN}{count}{_CLOSE}" for count in _MARKED_COUNTS),
    rf"(?P<name>.+?)\s?{_OPEN}[xX]?{_COUNT}{_CLOSE}",  # `Sangan（3）`
    r"(?P<name>.*\S)[xX](?P<count>\d{1,2})",  # `Sanganx3`
    r"(?P<name>.+?)\s?[xX×]\s?(?P<count>\d)\s?[.!✅✔✓⭐★🔥\ufe0f]+",  # `Sangan x3!`
    r"(?P<name>.+?)\s(?P<count>\d{1,2})\s[xX]",  # `Sangan 3 x`
    r"(?P<name>.+?)\s?[：，、]\s?(?P<count>\d{1,2})",  # `Sangan：3`
    rf"{_COUNT}\s?(?:[xX]\s)?{_UNIT}(?:\s(?:of|de|di|von)\b)?{_BETWEEN}(?P<name>.+)",
    rf"{_COUNT}\s?{_TIMES}\s?(?P<name>.+)",  # `３ｘSangan`
    rf"{_TIMES}\s?{_COUNT}\s(?P<name>.+)",  # `＊3 Sangan`
    rf"{_OPEN}[xX]?{_COUNT}{_UNIT}?{_CLOSE}\s?(?P<name>.+)",  # `【3】Sangan`
)
"""Each has a mark that shows its number to be a count."""

_GUESSED_STYLES = (
    r"(?P<count>\d{1,2})(?:\s?[xX])?[\s-]of\s(?P<name>.+)",  # `3 of Sangan`
    rf"(?P<count>[1-9１-９])(?:\s?[-–—=、，：]\s?)?(?P<name>(?:{_LETTER}|[《「『]).+)",  # `3Sangan`
    rf"[xX](?P<count>\d)(?P<name>{_LETTER}.+)",  # `x3Sangan`
    rf"(?P<name>.*{_EAST_ASIAN})\s?(?P<count>\d)",  # `クリッター3`
    r"(?P<name>.*[^\d\s])(?:[:=]|\s[-–—]|[-–—]\s|\s?(?:\.{2,}|…+|[-=]>|→)\s?)(?P<count>\d)",
)
"""A name may look like these too, as `3-Hump Lacooda` does."""

_COUNT_BY_WORD = {
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "zwei": 2,
    "drei": 3,
    "dos": 2,
    "tres": 3,
    "deux": 2,
    "trois": 3,
    "due": 2,
    "tre": 3,
    "dois": 2,
    "duas": 2,
    "três": 3,
    "一": 1,
    "二": 2,
    "两": 2,
    "兩": 2,
    "三": 3,
}
_WORD = rf"(?P<word>(?i:{'|'.join(_COUNT_BY_WORD)}))"
_WORD_STYLES = (
    rf"{_WORD}(?:\s?{_UNIT}\s?|\s)(?:(?:of|de|di|von|x)\s)?(?P<name>.+)",  # `two copies of Sangan`
    rf"(?P<name>.+?)\s?(?:{_OPEN}|[-–—:,]\s){_WORD}(?:\s?{_UNIT})?(?:{_CLOSE})?",  # `Sangan (two)`
    rf"(?P<name>.+?)\s?{_WORD}\s?{_UNIT}",  # `Sangan two copies`
)
_LONGEST_LINE = 200
"""No card's name is nearly so long, and the patterns are slow on a line that is."""


def plain_readings(whole: Reading) -> list[Reading]:
    """The readings with a number that is a count, whether or not the rest names a card."""
    return _readings(whole, _PLAIN_STYLES)


def all_readings(whole: Reading) -> list[Reading]:
    """Some of these hold only if they name a card."""
    return _readings(whole, (*_PLAIN_STYLES, *_GUESSED_STYLES, *_WORD_STYLES))


def _readings(whole: Reading, styles: tuple[str, ...]) -> list[Reading]:
    if len(whole.name) > _LONGEST_LINE:
        return []
    readings = []
    for style in styles:
        match = re.fullmatch(style, whole.name)
        if not match:
            continue
        if "word" in match.groupdict():
            count = _COUNT_BY_WORD.get(match["word"].lower())
        else:
            count = int(match["count"])
        if count is not None:
            readings.append(whole._replace(name=match["name"], count=count, has_count=True))
    return readings
