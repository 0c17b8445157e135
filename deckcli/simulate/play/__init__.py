"""Play models: whole turns against an opponent who does nothing, in thousands of games at once.

A deck's different cards are its *kinds*. A hand or a zone is an array with a row for each kind and a column for each
game, so each step of a turn is a few operations along whole rows.
"""
