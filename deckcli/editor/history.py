"""The drafts that a deck has been through, and which of them is on disk."""

from dataclasses import replace

from deckcli.base.errors import DeckcliError, reason
from deckcli.builder.draft import Draft


class History:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._saved = draft
        self._earlier: list[Draft] = []
        self._undone: list[Draft] = []

    @property
    def unsaved(self) -> bool:
        return self.draft.text != self._saved.text

    def record(self, draft: Draft) -> None:
        self._step(draft, self._earlier)
        self._undone.clear()

    def undo(self) -> None:
        if not self._earlier:
            raise DeckcliError("there is nothing to undo")
        self._step(self._earlier.pop(), self._undone)

    def redo(self) -> None:
        if not self._undone:
            raise DeckcliError("there is nothing to redo")
        self._step(self._undone.pop(), self._earlier)

    def save(self) -> None:
        # A draft from before the last save remembers an older file, and would take that save for someone else's.
        try:
            self._saved = replace(self.draft, original=self._saved.original).save()
        except OSError as error:
            raise DeckcliError(f"cannot write {self.draft.path}: {reason(error)}") from None

    def _step(self, draft: Draft, left_on: list[Draft]) -> None:
        left_on.append(self.draft)
        self.draft = draft
