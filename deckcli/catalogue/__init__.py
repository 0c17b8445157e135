"""The card catalogue: SQLite stores, and finding cards in them by name, id or query."""

from deckcli.catalogue.lookup import Catalogue, Match
from deckcli.catalogue.opening import imports_folder, open_catalogue, synced_path

__all__ = ["Catalogue", "Match", "imports_folder", "open_catalogue", "synced_path"]
