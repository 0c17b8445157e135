"""Writes real decks as people and their programs do, knowing what each deck truly is.

The styles and their weights are model-labelled, after lists that players have posted. They were
set without a look at the reader, and are not to be tuned to it.
"""
