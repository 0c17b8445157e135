"""Edits, searches, comparisons and statistics of decks."""
