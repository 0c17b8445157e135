"""The card catalogue: SQLite stores, and finding cards in them by name, id or query."""

from deckcli.cards.catalogue.lookup import CardMatch, Catalogue
from deckcli.cards.catalogue.opening import imports_folder, open_catalogue, synced_path

__all__ = ["CardMatch", "Catalogue", "imports_folder", "open_catalogue", "synced_path"]
