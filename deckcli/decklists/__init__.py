"""Decklist syntaxes, and resolving what a list says to cards."""

from deckcli.decklists.contents import Contents, Item
from deckcli.decklists.headings import Dialect
from deckcli.decklists.resolution import Resolver
from deckcli.decklists.syntaxes import WRITABLE, parse, syntax

__all__ = ["WRITABLE", "Contents", "Dialect", "Item", "Resolver", "parse", "syntax"]
