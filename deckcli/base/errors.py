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
        return DeckcliError(f"{file_and_line(source, self.line)}: {self.cause}")


def file_and_line(source: object, line: int | None) -> str:
    """`deck.txt:3`, or only the file if no line is known."""
    if line:
        return f"{source}:{line}"
    return str(source)


def reason(error: OSError) -> str:
    """An operating system error without its number and path."""
    return (error.strerror or str(error)).lower()
