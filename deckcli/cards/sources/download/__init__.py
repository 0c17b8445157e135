"""Fetches upstream files, and keeps the last good copy of each."""
