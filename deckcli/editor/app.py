"""The application: it opens the workbench, and lets nobody leave it with unsaved work unasked."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from deckcli.builder.draft import Draft
from deckcli.editor.dialogs import Leaving
from deckcli.editor.history import History
from deckcli.editor.workbench import Workbench


class Editor(App[None]):
    TITLE = "deckcli edit"
    CSS_PATH = "editor.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q,ctrl+c", "quit", show=False, priority=True)
    ]

    bench: Workbench

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.history = History(draft)
        self.animation_level = "none"

    def get_default_screen(self) -> Workbench:
        self.bench = Workbench(self.history)
        return self.bench

    async def action_quit(self) -> None:
        if not self.history.unsaved:
            self.exit()
        elif not isinstance(self.screen, Leaving):
            self.push_screen(Leaving(self.history.draft.path.name), self._leave)

    def _leave(self, answer: str | None) -> None:
        if answer == "discard" or (answer == "save" and self.bench.action_save()):
            self.exit()
