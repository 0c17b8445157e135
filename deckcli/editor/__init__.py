"""The full-screen builder. It shows a `Draft`, and asks the services for everything else."""

from deckcli.editor.app import Editor

__all__ = ["Editor"]
