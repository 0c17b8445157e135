"""The application: it opens the workbench, and asks before unsaved work is lost."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from deckcli.builder.draft import Draft
from deckcli.editor.dialogs import SaveDialog
from deckcli.editor.history import UndoHistory
from deckcli.editor.workbench import Workbench
from deckcli.services.workspace import Workspace


class Editor(App[None]):
    TITLE = "deckcli edit"
    CSS_PATH = "editor.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q,ctrl+c", "quit", show=False, priority=True)
    ]

    workbench: Workbench

    def __init__(self, workspace: Workspace, draft: Draft) -> None:
        super().__init__()
        self.workspace = workspace
        self.history = UndoHistory(draft)
        self.animation_level = "none"

    def get_default_screen(self) -> Workbench:
        self.workbench = Workbench(self.workspace, self.history)
        return self.workbench

    async def action_quit(self) -> None:
        if not self.history.has_unsaved_changes:
            self.exit()
        elif not isinstance(self.screen, SaveDialog):
            dialog = SaveDialog(self.history.draft.path.name)
            self.push_screen(dialog, self._act_on_save_dialog)

    def _act_on_save_dialog(self, answer: str | None) -> None:
        if answer == "discard":
            self.exit()
        elif answer == "save":
            was_saved = self.workbench.action_save()
            if was_saved:
                self.exit()
