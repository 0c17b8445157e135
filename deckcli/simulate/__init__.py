"""Exact odds, dealing, and one play model per kind of game."""
