"""Where cards come from: each game's upstream files, and the files that a user imports.

A game with a database of its own has a folder here. See `game_sources` for what it declares.
"""
