"""The reports of `combos`: `reach` and `goal` for terminals, `json`, and `web`."""
