"""The one query language: card pools, zones, rules, search and simulator groups."""

from deckcli.cards.query.parser import QueryError, literal, parse
from deckcli.cards.query.tree import Query, Term

__all__ = ["Query", "QueryError", "Term", "literal", "parse"]
