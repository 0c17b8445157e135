"""Editing as a library: a draft changes in memory, and is written only when it is saved."""

from pathlib import Path

from deckcli.decklists import submissions
from deckcli.services import edit
from deckcli.services.workspace import Workspace

DECKLIST = "# format: ygo-tcg\nMain\n2 Sangan\n"


def copies_by_name(draft, zone):
    return {card.name: copies for card, copies in draft.deck.cards(zone).items()}


def test_a_draft_made_from_text_is_edited_without_any_file():
    workspace = Workspace()
    opened = workspace.reader.read(submissions.from_text("<text>", DECKLIST))
    original = edit.draft_of_deck(workspace, opened)
    added = edit.add_cards(original, ["2 Kuriboh"])
    moved = edit.move_cards(added.draft, ["Sangan"], to_zone="side")
    removed = edit.remove_cards(moved.draft, ["Kuriboh"], all_copies=True)

    assert added.changes["main"].added == {"Kuriboh": 2}
    assert copies_by_name(removed.draft, "main") == {"Sangan": 1}
    assert copies_by_name(removed.draft, "side") == {"Sangan": 1}
    assert original.text == DECKLIST
    assert list(Path().iterdir()) == []


def test_a_file_changes_only_when_the_edit_is_saved():
    path = Path("deck.txt")
    path.write_text(DECKLIST)
    added = edit.add_cards(edit.open_draft(Workspace(), path), ["Sangan"])
    assert path.read_text() == DECKLIST

    saved = edit.save_edit(added)
    assert "3 Sangan" in path.read_text()
    assert saved.verdict.counts["main"] == 3
