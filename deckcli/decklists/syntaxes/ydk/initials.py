"""A comment such as `#s` may be a heading."""

from collections.abc import Mapping

from deckcli.base.words import quoted
from deckcli.model import Decklist, Doubt, OtherReading

_ZONE_BY_INITIAL = {"m": "main", "e": "extra", "x": "extra", "s": "side"}


def doubts_of_initials(comments: Mapping[int, str], decklist: Decklist) -> list[Doubt]:
    """One doubt for them all, as whoever writes `#e` for a heading means `#s` as one too."""
    zone_by_comment_line = {}
    for number, comment in comments.items():
        initial = comment.strip("#: ").lower()
        if initial in _ZONE_BY_INITIAL:
            zone_by_comment_line[number] = _ZONE_BY_INITIAL[initial]
    if not zone_by_comment_line:
        return []

    heading_lines = set(decklist.headings.values())
    zones = {}
    zone = None
    for number in sorted({*zone_by_comment_line, *heading_lines, *decklist.line_numbers}):
        if number in zone_by_comment_line or number in heading_lines:
            zone = zone_by_comment_line.get(number)
        elif zone:
            zones[number] = zone
    if not zones:
        return []
    lines = list(zone_by_comment_line)
    doubt = Doubt(
        lines=lines,
        message=f"{quoted(comments[lines[0]])} is read as a comment, but it may be a heading",
        fix='write "#main", "#extra" or "!side", or remove the comment',
        other_readings=[OtherReading(zones=zones)],
    )
    return [doubt]
