"""Tells the user when a command has to wait for another to finish with a file."""

from contextlib import AbstractContextManager
from functools import partial

from deckcli.base import locks
from deckcli.cli.output import print_remark


def noting_waits() -> AbstractContextManager[None]:
    return locks.announcing_waits(partial(print_remark, "note"))
