"""Sums with sets of cards, of which only the classes are known."""

from itertools import accumulate
from math import comb
from operator import add, sub

ClassCounts = tuple[int, ...]
"""Some cards, as how many of them are of each class."""


def count_results(pool: ClassCounts, count: int) -> int:
    """How many results `ways_by_result` has, found without listing them."""
    results_by_total = [1] + [0] * count
    for class_size in pool:
        # A total is reached from any smaller one that this class has the cards to make up.
        results_below = [0, *accumulate(results_by_total)]
        results_by_total = [
            results_below[total + 1] - results_below[max(0, total - class_size)]
            for total in range(count + 1)
        ]
    return results_by_total[count]


def ways_by_result(pool: ClassCounts, count: int) -> dict[ClassCounts, int]:
    """Each result of taking cards from a pool, with the number of ways that it can come about."""
    ways_by_result: dict[ClassCounts, int] = {(): 1}
    cards_in_later_classes = sum(pool)
    for class_size in pool:
        cards_in_later_classes -= class_size
        with_this_class = {}
        for taken, ways in ways_by_result.items():
            still_needed = count - sum(taken)
            fewest = max(0, still_needed - cards_in_later_classes)
            most = min(class_size, still_needed)
            for number in range(fewest, most + 1):
                with_this_class[(*taken, number)] = ways * comb(class_size, number)
        ways_by_result = with_this_class
    return ways_by_result


def chance_of_any(classes: list[int], pool: ClassCounts, count: int) -> float:
    """The chance that some cards taken from a pool include one of these classes."""
    pool_size = sum(pool)
    other_cards = pool_size - sum(pool[card_class] for card_class in classes)
    return 1 - comb(other_cards, count) / comb(pool_size, count)


def plus(cards: ClassCounts, more_cards: ClassCounts) -> ClassCounts:
    return tuple(map(add, cards, more_cards))


def minus(cards: ClassCounts, removed: ClassCounts) -> ClassCounts:
    return tuple(map(sub, cards, removed))


def adjust(cards: ClassCounts, card_class: int, *, by: int) -> ClassCounts:
    adjusted = list(cards)
    adjusted[card_class] += by
    return tuple(adjusted)
