"""Edits a decklist in which each entry has a line of its own. All other lines stay as they are."""

from abc import ABC, abstractmethod

from deckcli.cards.query.kinds import kind_sorter
from deckcli.decklists.contents import CardItem, PoolForWriting, card_item
from deckcli.decklists.editing.edits import DeckEdit, EditPlan, plan_edit
from deckcli.model import Deck, Entry


class LineEditor(ABC):
    """Works out which lines change. A syntax's subclass says how its lines are written."""

    def __init__(self, text: str, deck: Deck, card_pool: PoolForWriting) -> None:
        self.text = text
        self.lines = text.removesuffix("\n").split("\n")
        self.deck = deck
        self.card_pool = card_pool

    @abstractmethod
    def new_lines(self, entry: Entry, old_line: str = "") -> list[str]:
        """The lines for an entry. `old_line` is the one that it stood on, if it is moved."""

    @abstractmethod
    def recounted_lines(self, line: str, entry: Entry, count: int) -> list[str]:
        """What an entry's line becomes when it has `count` copies."""

    @abstractmethod
    def with_new_zone(self, lines: list[str], zone: str, card_lines: list[str]) -> list[str]:
        """All the lines of the decklist, with the cards of a zone that it had no place for."""

    def renamed_lines(self, line: str, old_entry: Entry, new_entry: Entry) -> list[str]:
        """What an entry's line becomes when another card takes its place."""
        return self.new_lines(new_entry)

    def leftover_lines(self, line: str, entry: Entry, is_moved: bool) -> list[str]:
        """What stays of a line when its last copy goes."""
        return []

    def heading_line_number(self, zone: str) -> int | None:
        return self.deck.decklist.headings.get(zone)

    def card_item(self, entry: Entry) -> CardItem:
        return card_item(entry, self.card_pool)

    def edited_text(self, edit: DeckEdit) -> str:
        plan = plan_edit(edit, self.deck)
        replacements = self._replacements(plan)

        cards_of_new_zones: dict[str, list[str]] = {}
        for entry, origin in plan.insertions:
            old_line = "" if origin is None else self._line_of(origin)
            card_lines = self.new_lines(entry, old_line)
            number_above = self._line_number_to_follow(entry)
            if number_above:
                replacements[number_above].extend(card_lines)
            else:
                cards_of_new_zones.setdefault(entry.zone, []).extend(card_lines)

        lines = []
        for replacement in replacements.values():
            lines.extend(replacement)
        for zone, card_lines in cards_of_new_zones.items():
            lines = self.with_new_zone(lines, zone, card_lines)

        text = "\n".join(lines)
        if self.text.endswith("\n") or cards_of_new_zones:
            text += "\n"
        return text

    def _replacements(self, plan: EditPlan) -> dict[int, list[str]]:
        """By the number of each old line, the lines that take its place. Most are just itself."""
        replacements = {number: [line] for number, line in enumerate(self.lines, start=1)}
        moved = {insertion.origin for insertion in plan.insertions}

        for index, count in plan.new_counts.items():
            entry = self.deck.entries[index]
            line = self._line_of(index)
            if count:
                lines = self.recounted_lines(line, entry, count)
            else:
                lines = self.leftover_lines(line, entry, is_moved=index in moved)
            replacements[self.deck.line_numbers[index]] = lines

        for index, new_entry in plan.renamed.items():
            lines = self.renamed_lines(self._line_of(index), self.deck.entries[index], new_entry)
            replacements[self.deck.line_numbers[index]] = lines
        return replacements

    def _line_of(self, entry_index: int) -> str:
        return self.lines[self.deck.line_numbers[entry_index] - 1]

    def _line_number_to_follow(self, new_entry: Entry) -> int | None:
        """The last card of its kind in its zone, else the zone's last, else the zone's heading."""
        kind_of = kind_sorter(self.deck.game)
        new_kind = kind_of(new_entry.card)
        of_its_zone = []
        of_its_kind = []
        for number, entry in self.deck.numbered_entries():
            if entry.zone == new_entry.zone:
                of_its_zone.append(number)
                if kind_of(entry.card) == new_kind:
                    of_its_kind.append(number)
        if of_its_zone:
            return max(of_its_kind or of_its_zone)
        return self.heading_line_number(new_entry.zone)


class LinePerCopyEditor(LineEditor):
    """For the simulators' files: a line for each copy, and no zones but Main, Extra and Side."""

    def recounted_lines(self, line: str, entry: Entry, count: int) -> list[str]:
        return [line] * count

    def heading_line_number(self, zone: str) -> int | None:
        if zone not in ("extra", "side"):
            zone = "main"
        return super().heading_line_number(zone)
