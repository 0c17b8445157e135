"""The one query language: card pools, zones, rules, search and simulator groups."""

from deckcli.query.parser import QueryError, literal, parse
from deckcli.query.tree import Query, Term

__all__ = ["Query", "QueryError", "Term", "literal", "parse"]
