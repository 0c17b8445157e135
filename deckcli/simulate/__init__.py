"""Deals and plays decks: the odds of a hand in `odds/`, and whole turns in the play models.

A play model plays against an opponent who does nothing, in thousands of games at once. Each
different card of the deck has an index. A hand or a zone is an array of copies, with a row for
each card index and a column for each game, so a step of a turn is a few operations on whole rows.
Comments give an array's shape as (cards, games) or (games,).

`play_models.py` finds the models, `game_batch.py` has what they share, `play_results.py` has the
terms in which they declare their results, and `goldfish.py` runs them.
"""
