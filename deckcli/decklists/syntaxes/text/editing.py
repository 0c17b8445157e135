"""Edits a text decklist: in its writer's own style if that reads back rightly, else plainly."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deckcli.decklists.editing.edits import DeckEdit
from deckcli.decklists.editing.line_editor import LineEditor
from deckcli.decklists.editing.rewriter import Rewriter
from deckcli.decklists.readings import COMMENT_MARK
from deckcli.decklists.syntaxes.text import tidying
from deckcli.decklists.syntaxes.text.line_parts import LineParts, comment_after_card, split_at_name
from deckcli.decklists.syntaxes.text.writer import name_with_printing, plain_line, tags_text
from deckcli.model import Entry

_NUMBER = r"\d+"
_LETTER_OTHER_THAN_X = r"[^\W\dxX]"
_TAGS_OR_COMMENT = rf"\s*(?:\[(?!x?\d)|{COMMENT_MARK})"
_MARKS_BEFORE_A_COUNT = r"[\WxX]*"  # the ` (x` of `Sangan (x3)`


class TextRewriter(Rewriter):
    def edited_texts(self, edit: DeckEdit) -> Iterator[str]:
        yield _OwnStyleEditor(self.text, self.deck, self.card_pool).edited_text(edit)
        yield _PlainStyleEditor(self.text, self.deck, self.card_pool).edited_text(edit)

    def tidied_text(self) -> str:
        return tidying.tidied_text(self.text, self.deck, self.card_pool)

    def respelt_text(self) -> str:
        return tidying.respelt_text(self.text, self.deck, self.card_pool)

    def has_comments(self) -> bool:
        lines = self.text.split("\n")
        for number, entry in self.deck.numbered_entries():
            if comment_after_card(lines[number - 1], entry):
                return True
        return super().has_comments()


class _PlainStyleEditor(LineEditor):
    """Writes lines as deckcli does: `3 Name`."""

    def new_lines(self, entry: Entry, old_line: str = "") -> list[str]:
        return [plain_line(self.card_item(entry)) + comment_after_card(old_line, entry)]

    def recounted_lines(self, line: str, entry: Entry, count: int) -> list[str]:
        return self.new_lines(replace(entry, count=count), old_line=line)

    def renamed_lines(self, line: str, old_entry: Entry, new_entry: Entry) -> list[str]:
        return [plain_line(self.card_item(new_entry)) + comment_after_card(line, old_entry)]

    def leftover_lines(self, line: str, entry: Entry, is_moved: bool) -> list[str]:
        """The heading of `Side: 1 Raigeki` stays. So does a comment, unless it moves too."""
        lines = []
        zone = self.deck.game.zone(entry.zone)
        if self.card_pool.heading_reader.heading(line) and not zone.holds_one_card:
            lines.append(zone.heading)
        comment = comment_after_card(line, entry).strip(" \t#/-")
        if comment and not is_moved:
            lines.append(f"# {comment} ({entry.card.name})")
        return lines

    def with_new_zone(self, lines: list[str], zone: str, card_lines: list[str]) -> list[str]:
        needs_heading = zone != self.deck.game.main_zone or bool(self.deck.decklist.headings)
        joins_other_cards = not needs_heading and bool(self.deck.entries)
        lines = list(lines)
        if lines and lines[-1].strip() and not joins_other_cards:
            lines.append("")
        if needs_heading:
            lines.append(self.deck.game.zone(zone).heading)
        return lines + card_lines


class _OwnStyleEditor(_PlainStyleEditor):
    """Writes lines as the decklist does, such as `3x Name` or `- Name (3)`."""

    def new_lines(self, entry: Entry, old_line: str = "") -> list[str]:
        model = self._model_line()
        if not model:
            return super().new_lines(entry, old_line)
        item = self.card_item(entry)
        before = re.sub(_NUMBER, str(entry.count), model.before)
        after = re.sub(_NUMBER, str(entry.count), model.after)
        comment = comment_after_card(old_line, entry)
        return [f"{before}{name_with_printing(item)}{after}{tags_text(item)}{comment}"]

    def recounted_lines(self, line: str, entry: Entry, count: int) -> list[str]:
        before, name, after = split_at_name(line, entry)
        old_count = rf"(?<!\d)0*{entry.count}(?!\d)"

        counts_before = list(re.finditer(old_count, before))
        if counts_before:
            nearest = counts_before[-1]
            before = f"{before[: nearest.start()]}{count}{before[nearest.end() :]}"
            return [before + name + after]

        after_without_comment = after.removesuffix(comment_after_card(line, entry))
        if re.match(_MARKS_BEFORE_A_COUNT + old_count, after_without_comment):
            after = re.sub(old_count, str(count), after, count=1)
            return [before + name + after]

        if self._repeats_lines_for_copies():
            return [line] * count
        return [f"{before}{count} {name}{after}"]

    def renamed_lines(self, line: str, old_entry: Entry, new_entry: Entry) -> list[str]:
        parts = split_at_name(line, old_entry)
        return [parts.before + self.card_item(new_entry).name + parts.after]

    def _model_line(self) -> LineParts | None:
        """The last line with one number and no word around its name, less its tags and comment."""
        for number, entry in reversed(list(self.deck.numbered_entries())):
            before, name, after = split_at_name(self.lines[number - 1], entry)
            after = re.split(_TAGS_OR_COMMENT, after)[0]
            around_name = f"{before} {after}"
            has_one_number = len(re.findall(_NUMBER, around_name)) == 1
            if has_one_number and not re.search(_LETTER_OTHER_THAN_X, around_name):
                return LineParts(before, name, after)
        return None

    def _repeats_lines_for_copies(self) -> bool:
        """Equal lines share one `Entry`."""
        return len(set(self.deck.entries)) < len(self.deck.entries)
