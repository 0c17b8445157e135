"""The odds of finding copies of a card among some cards dealt from a shuffled deck."""

from math import comb


def distribution(copies: int, deck_size: int, dealt: int, most: int) -> list[float]:
    """The odds that 0, 1, 2... of the copies are dealt. The last is for `most` or more."""
    other_cards = deck_size - copies
    all_hands = comb(deck_size, dealt)
    hands_by_hits = []
    for hits in range(most):
        if hits > dealt:
            hands_by_hits.append(0)
        else:
            hands_by_hits.append(comb(copies, hits) * comb(other_cards, dealt - hits))
    hands_by_hits.append(all_hands - sum(hands_by_hits))
    return [hands / all_hands for hands in hands_by_hits]
