"""A second, naive reading of the Yu-Gi-Oh! turn, which checks a line that the search has found.

It shares no code with the search. It knows the rules of the game and the effect language, keeps
one list of cards, and refuses the first thing in a line that they do not allow. Start at `turn`.
"""
