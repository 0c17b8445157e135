"""The drafts that a deck has been through, and which of them is on disk."""

from deckcli.base.errors import DeckcliError
from deckcli.builder.draft import Draft
from deckcli.services.edit import save_again


class UndoHistory:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        """The one that is shown."""
        self._last_saved = draft
        self._undo_stack: list[Draft] = []
        self._redo_stack: list[Draft] = []

    @property
    def has_unsaved_changes(self) -> bool:
        return self.draft.text != self._last_saved.text

    def record(self, draft: Draft) -> None:
        self._undo_stack.append(self.draft)
        self._redo_stack.clear()
        self.draft = draft

    def undo(self) -> None:
        if not self._undo_stack:
            raise DeckcliError("there is nothing to undo")
        self._redo_stack.append(self.draft)
        self.draft = self._undo_stack.pop()

    def redo(self) -> None:
        if not self._redo_stack:
            raise DeckcliError("there is nothing to redo")
        self._undo_stack.append(self.draft)
        self.draft = self._redo_stack.pop()

    def save(self) -> None:
        self._last_saved = save_again(self.draft, self._last_saved)
