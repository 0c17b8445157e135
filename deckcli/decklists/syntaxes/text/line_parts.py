"""Takes a typed card line apart again, once it is known which card it names."""

import re
from typing import NamedTuple

from deckcli.decklists.readings import COMMENT_MARK
from deckcli.model import Entry

_ANOTHER_NUMBER = r"x? *\d"


class LineParts(NamedTuple):
    """`- 3x `, `Sangan` and `  # why`."""

    before: str
    name: str
    after: str


def split_at_name(line: str, entry: Entry) -> LineParts:
    """A line in which the name cannot be found is taken whole for the name."""
    words = [re.escape(word) for word in entry.written.split()]
    for name in re.finditer(r"\s+".join(words), line):
        after = line[name.end() :]
        # An id, or a name such as `7`, must not be found in the count before it.
        if entry.written.isdecimal() and re.match(_ANOTHER_NUMBER, after):
            continue
        return LineParts(before=line[: name.start()], name=name[0], after=after)
    return LineParts(before="", name=line, after="")


def comment_after_card(line: str, entry: Entry) -> str:
    """The comment that ends a card's line, with the space before it.

    A remark after the name becomes part of it, so that a rewritten line loses nothing.
    """
    after = split_at_name(line, entry).after
    match = re.search(rf"\s*{COMMENT_MARK}.*", after)
    comment = match[0] if match else ""
    if entry.aside and entry.aside in " ".join(after.removesuffix(comment).split()):
        return f"  # {entry.aside}{comment}"
    return comment
