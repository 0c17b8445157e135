"""Tournaments: event files, their submitted lists, and locks."""
