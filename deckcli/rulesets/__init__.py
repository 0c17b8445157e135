"""Finds, merges and lints format files, and picks the list in force."""

from deckcli.rulesets.finding import Formats
from deckcli.rulesets.layout import FormatLayout
from deckcli.rulesets.lists import InForce, Series
from deckcli.rulesets.rulebook import Rulebook

__all__ = ["FormatLayout", "Formats", "InForce", "Rulebook", "Series"]
