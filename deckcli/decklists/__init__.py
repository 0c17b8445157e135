"""Decklist syntaxes, and resolving what a list says to cards."""

from deckcli.decklists.contents import CardItem, DeckContents
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.resolution import Resolver
from deckcli.decklists.syntaxes import WRITABLE, parse, syntax

__all__ = ["WRITABLE", "CardItem", "DeckContents", "HeadingReader", "Resolver", "parse", "syntax"]
