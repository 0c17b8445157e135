"""What the tests of the rules share."""

from tests.decks import lines


def only_fault(deck):
    [fault] = [finding for finding in deck["findings"] if finding["severity"] != "note"]
    return fault


def speed_deck(text, size=20):
    return f"Skill\n1 Grit\nMain\n{lines(size, 'ygo-speed')}{text}"
