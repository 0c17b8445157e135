"""Edits, searches, diffs and statistics: what the building commands and the full-screen editor share."""
