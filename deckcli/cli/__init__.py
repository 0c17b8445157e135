"""The command line: one module per command, loaded only when it runs. This is the only layer that prints or exits."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn, TextIO

import click

from deckcli import __version__
from deckcli.base import files
from deckcli.base.errors import DeckcliError, reason
from deckcli.base.words import did_you_mean

COMMANDS = {
    "Checking": {"check": "check", "formats": "formats", "event": "event"},
    "Building": {
        **dict.fromkeys(("search", "card"), "search"),
        **dict.fromkeys(("new", "add", "remove", "move"), "editing"),
        **dict.fromkeys(("fmt", "convert"), "rewriting"),
        "diff": "diff",
        "stats": "stats",
        "edit": "edit",
    },
    "Simulating": {"hand": "hand", "odds": "odds", "tune": "tune", "goldfish": "goldfish"},
    "Set-up": {"db": "db", "completion": "completion"},
}
"""Each command under its heading in `--help`, with its module."""

_MODULES = {name: module for commands in COMMANDS.values() for name, module in commands.items()}
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            ctx.fail(f'there is no command "{cmd_name}"{did_you_mean(cmd_name, _MODULES)}')
        module = import_module(f"deckcli.cli.{_MODULES[cmd_name]}")
        return next(
            c for c in vars(module).values() if isinstance(c, click.Command) and c.name == cmd_name
        )

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in COMMANDS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(heading):
                formatter.write_dl(
                    [
                        (f"{command.name:<10}", command.get_short_help_str(66))
                        for command in commands
                    ]
                )

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with _as_exit_status():  # --help and --version run here
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with _as_exit_status(), files.tracking_inputs():
            return super().invoke(ctx)


@contextmanager
def _as_exit_status() -> Iterator[None]:
    """Left to click, most failures would exit with 1, which scripts take for an illegal deck."""
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        hint = f"\nsee `{error.ctx.command_path} --help`" if error.ctx else ""
        _fail(error.format_message() + hint)
    except DeckcliError as error:
        _fail(str(error))
    except BrokenPipeError:
        raise SystemExit(_PIPE_CLOSED) from None
    except OSError as error:
        _fail(f"{error.filename or 'cannot write the output'}: {reason(error)}")
    except KeyboardInterrupt:
        _fail("interrupted", _INTERRUPTED)


def _fail(message: str, status: int = 2) -> NoReturn:
    from deckcli.cli.output import complain

    complain("error", message)
    raise SystemExit(status)


def _settle(stream: TextIO) -> None:
    """Python flushes a stream as it exits, and would change the exit status if that failed again."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@click.group(
    "deckcli",
    cls=_Root,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="deckcli")
def cli() -> None:
    """Check, build and simulate decks for Yu-Gi-Oh!, Duel Masters, Magic & Wizards and games of your own.

    \b
    Examples:
      deckcli db sync
      deckcli check deck.ydk
    """


def main() -> None:
    # Nothing here multiplies matrices, and starting BLAS's threads is a third of numpy's import time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A run makes many small objects and next to no cycles, so collecting only costs time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="deckcli")
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            _settle(stream)
        gc.freeze()  # spares Python's last collection, a tenth of a short run
