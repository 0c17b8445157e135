"""Finds, merges and lints format files, and picks the list in force."""

from deckcli.formats.ban_lists import InForce, Series
from deckcli.formats.card_pool import FormatLayout
from deckcli.formats.format_on_date import Rulebook
from deckcli.formats.registry import Formats

__all__ = ["FormatLayout", "Formats", "InForce", "Rulebook", "Series"]
