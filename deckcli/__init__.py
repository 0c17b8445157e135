"""Deck builder, legality checker and draw simulator. The public library is `deckcli.api`."""

__version__ = "1.1.0"
