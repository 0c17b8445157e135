"""The Yu-Gi-Oh! turn with card effects, and the search for lines of play."""
