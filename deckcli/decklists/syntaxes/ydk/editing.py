"""Edits and tidies a `.ydk`."""

from collections.abc import Iterator

from deckcli.decklists.contents import tidy_order
from deckcli.decklists.editing.edits import DeckEdit
from deckcli.decklists.editing.line_editor import LinePerCopyEditor
from deckcli.decklists.editing.rewriter import Rewriter
from deckcli.decklists.syntaxes.ydk.reader import ZONE_BY_HEADING
from deckcli.model import Entry

_HEADING_BY_ZONE = {zone: heading for heading, zone in ZONE_BY_HEADING.items()}


class YdkRewriter(Rewriter):
    def edited_texts(self, edit: DeckEdit) -> Iterator[str]:
        yield _YdkLineEditor(self.text, self.deck, self.card_pool).edited_text(edit)

    def tidied_text(self) -> str:
        """Empty lines go, and each run of ids is sorted. No card passes a heading or a comment."""
        entries_by_line = dict(self.deck.numbered_entries())
        lines: list[str] = []
        run: list[Entry] = []
        for number, line in enumerate(self.text.split("\n"), start=1):
            if not line.strip():
                continue
            if number in entries_by_line:
                run.append(entries_by_line[number])
            else:
                lines.extend(self._sorted_ids(run))
                lines.append(line.strip())
                run = []
        lines.extend(self._sorted_ids(run))
        return "\n".join(lines) + "\n"

    def _sorted_ids(self, entries: list[Entry]) -> list[str]:
        sort_key = tidy_order(self.deck.game)
        in_order = sorted(entries, key=lambda entry: (sort_key(entry.card), entry.written))
        return [entry.written for entry in in_order]


class _YdkLineEditor(LinePerCopyEditor):
    def new_lines(self, entry: Entry, old_line: str = "") -> list[str]:
        return [str(self.card_item(entry).id)] * entry.count

    def with_new_zone(self, lines: list[str], zone: str, card_lines: list[str]) -> list[str]:
        if zone != "side" and not self.deck.decklist.headings:
            return lines + card_lines
        section = [_HEADING_BY_ZONE.get(zone, "#main"), *card_lines]
        if zone != "side":  # the Side Deck stays last
            for index, line in enumerate(lines):
                if line.strip() == "!side":
                    return lines[:index] + section + lines[index:]
        return lines + section
