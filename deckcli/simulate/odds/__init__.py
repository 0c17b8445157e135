"""The odds of a hand: conditions, exact counting, sampling and tuning.

A question goes through these modules in turn:

1. `parsing` reads its text into a tree of `conditions`.
2. `groups` says which of the deck's cards each tag, name or query stands for.
3. `compiling` sorts the cards into classes, and turns the tree into one of the `formulas`.
4. `solving` finds the odds with `exact` or `exact_effects`, or else with `sampling`.

`calculator` runs these steps for one deck. `tuning`, `swaps` and `ratios` look for better decks.
"""
