"""The full-screen builder. It shows a `Draft` and asks the library for every edit, search and verdict."""

from deckcli.editor.app import Editor

__all__ = ["Editor"]
