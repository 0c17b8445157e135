"""From a decklist's text to its cards, and back.

`parse` finds the syntax and gives a `Decklist`, in which each line has its possible readings.
A `Resolver` picks among those, knowing the cards, and gives a `Deck`. `contents` and `editing`
serve the way back, and only the commands that write a decklist load them.
"""

from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.resolution import Resolver
from deckcli.decklists.syntaxes import (
    SYNTAXES,
    WRITABLE_SYNTAXES,
    load_syntax,
    parse,
    parse_again,
    parse_file,
)

__all__ = [
    "SYNTAXES",
    "WRITABLE_SYNTAXES",
    "HeadingReader",
    "Resolver",
    "load_syntax",
    "parse",
    "parse_again",
    "parse_file",
]
