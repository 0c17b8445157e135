"""Reads the text of Yu-Gi-Oh! cards."""
