"""What cards do.

`language` is the effect language, and `library` gives each card's effects in it. A game's reader
of card text has a folder here.
"""
