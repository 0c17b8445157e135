"""The reports of `combos`: `reach` and `goal` for terminals and web pages, and `json`."""
