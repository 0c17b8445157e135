"""The errors that users see as a message, never as a traceback."""


class DeckcliError(Exception):
    """Something that stops a command and that the user can put right."""


class UnreadableError(DeckcliError):
    """Input that cannot be read. In a batch it is one deck's finding, and the rest go on."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def at(self, source: object) -> DeckcliError:
        """The same error, with the file that it is about."""
        where = f"{source}:{self.line}" if self.line else source
        return DeckcliError(f"{where}: {self.cause}")


def reason(error: OSError) -> str:
    """An operating system error without its number and path."""
    return (error.strerror or str(error)).lower()
