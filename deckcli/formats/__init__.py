"""Finds, merges and lints format files, and picks the ban list in force."""

from deckcli.formats.ban_lists import BanListLookup, BanListSeries
from deckcli.formats.card_pool import CardPool
from deckcli.formats.format_on_date import FormatOnDate
from deckcli.formats.registry import FormatRegistry

__all__ = ["BanListLookup", "BanListSeries", "CardPool", "FormatOnDate", "FormatRegistry"]
