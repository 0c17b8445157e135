"""The card catalogue: SQLite stores, and finding cards in them by name, id or query."""

from deckcli.cards.catalogue.lookup import Catalogue, Match
from deckcli.cards.catalogue.opening import imports_folder, open_catalogue, synced_path

__all__ = ["Catalogue", "Match", "imports_folder", "open_catalogue", "synced_path"]
