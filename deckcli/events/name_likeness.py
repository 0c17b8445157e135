"""Whether two names that came with one id or address may be one person's."""

from collections.abc import Iterable
from itertools import combinations, islice

from deckcli.base.words import fold

_LEAST_LIKENESS = 0.8
"""`Jon` and `John` are more alike than this. `Maria` and `Mario` are not."""
_MOST_NAME_CHARS = 100
_MOST_NAMES_COMPARED = 8
"""A shop may send every player's decklist from its own address."""
_PET_NAMES = {
    "andrew": "andy drew",
    "anthony": "tony",
    "charles": "charlie chuck",
    "daniel": "danny",
    "david": "dave",
    "edward": "eddie ted",
    "elizabeth": "beth liz",
    "jacob": "jake",
    "james": "jamie jim",
    "joseph": "joe joey",
    "katherine": "kate katie",
    "michael": "mike",
    "nicholas": "nick",
    "richard": "dick rick",
    "robert": "bob bobby",
    "stephen": "steve",
    "thomas": "tom tommy",
    "william": "bill billy",
}
"""Model-labelled. One that only cuts a name short, such as `Alex`, needs no entry."""


def seem_to_be_several_people(name_keys: Iterable[str]) -> bool:
    compared = islice(name_keys, _MOST_NAMES_COMPARED)
    return not all(_may_be_one_person(*pair) for pair in combinations(compared, 2))


def _may_be_one_person(first_key: str, second_key: str) -> bool:
    """Whether each word of one name stands for a word of the other. Both are from `name_key`.

    A family name in common is not enough: brothers and sisters often share an address.
    """
    if fold(first_key) == fold(second_key):
        return True
    first_words = first_key[:_MOST_NAME_CHARS].split()
    second_words = second_key[:_MOST_NAME_CHARS].split()
    fewer_words, more_words = sorted([first_words, second_words], key=len)

    # Equal words pair off first, so that the `A` of `A Ames` is left to stand for `Ann`.
    fewer_words.sort(key=lambda word: word not in more_words)
    for word in fewer_words:
        matches = [other for other in more_words if _may_be_one_word(word, other)]
        if not matches:
            return False
        more_words.remove(word if word in matches else matches[0])
    return True


def _may_be_one_word(first: str, second: str) -> bool:
    from difflib import SequenceMatcher

    if not first.isalpha() or not second.isalpha():  # `Player 1` is not `Player 12`
        return first == second
    shorter, longer = sorted([first, second], key=len)
    if longer.startswith(shorter) or _is_pet_name(first, second) or _is_pet_name(second, first):
        return True
    if _has_two_letters_swapped(first, second):
        return True
    return SequenceMatcher(a=first, b=second).ratio() > _LEAST_LIKENESS


def _is_pet_name(word: str, full_name: str) -> bool:
    return word in _PET_NAMES.get(full_name, "").split()


def _has_two_letters_swapped(first: str, second: str) -> bool:
    for index in range(1, len(first) - 1):
        swapped = first[:index] + first[index + 1] + first[index] + first[index + 2 :]
        if swapped == second:
            return True
    return False
