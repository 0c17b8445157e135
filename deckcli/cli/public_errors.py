"""Under `--public`, an error that stops a command must not name a player's file either."""

from collections.abc import Iterator
from contextlib import contextmanager

from deckcli.base.errors import DeckcliError


@contextmanager
def hiding_private_errors(public: bool) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (DeckcliError, OSError) as error:
        if not public:
            raise
        from deckcli.reports.public import redact_error

        raise DeckcliError(redact_error(error)) from None
