"""The command line: arguments, printing and exit statuses. The work is done by `services`.

A command's module is loaded only when it runs.
"""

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
from deckcli.base.errors import DeckcliError, announcing_guesses, reason
from deckcli.base.words import did_you_mean

COMMANDS = {
    "Checking": {"check": "check", "formats": "formats", "event": "event"},
    "Building": {
        "search": "search",
        "card": "search",
        "new": "editing",
        "add": "editing",
        "remove": "editing",
        "move": "editing",
        "fmt": "rewriting",
        "convert": "rewriting",
        "diff": "diff",
        "compare": "compare",
        "stats": "stats",
        "side": "side",
        "port": "port",
        "edit": "edit",
    },
    "Simulating": {
        "hand": "hand",
        "odds": "odds",
        "combos": "combos",
        "tune": "tune",
        "goldfish": "goldfish",
    },
    "Set-up": {"db": "db", "completion": "completion"},
}
"""Each command under its heading in `--help`, with its module."""

_MODULES = {name: module for section in COMMANDS.values() for name, module in section.items()}
_SHORT_HELP_WIDTH = 66
_COULD_NOT_RUN = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            return _load_command(cmd_name)
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(f'there is no command "{cmd_name}"{did_you_mean(cmd_name, _MODULES)}')
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in COMMANDS.items():
            rows = []
            for name in names:
                short_help = _load_command(name).get_short_help_str(_SHORT_HELP_WIDTH)
                rows.append((f"{name:<10}", short_help))
            with formatter.section(heading):
                formatter.write_dl(rows)

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with _errors_as_exit_statuses():  # --help and --version run here
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with (
            _errors_as_exit_statuses(),
            files.tracking_inputs(),
            _showing_progress(ctx),
            announcing_guesses(_print_note),
        ):
            return super().invoke(ctx)


def _print_note(note: str) -> None:
    from deckcli.cli.output import print_remark

    print_remark("note", note)


@contextmanager
def _showing_progress(ctx: click.Context) -> Iterator[None]:
    from deckcli.cli.output import start_progress, stop_progress

    may_wait_for_typing = "-" in ctx.args and sys.stdin and sys.stdin.isatty()
    if not may_wait_for_typing:
        start_progress()
    try:
        yield
    finally:
        stop_progress()


def _load_command(name: str) -> click.Command:
    """A command's function has the command's name."""
    module = import_module(f"deckcli.cli.{_MODULES[name]}")
    command: click.Command = getattr(module, name)
    return command


@contextmanager
def _errors_as_exit_statuses() -> Iterator[None]:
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
    except MemoryError as error:
        error.__traceback__ = None  # which frees what the work held
        _fail("there is not enough memory for this; close other programs, or ask for less at once")
    except KeyboardInterrupt:
        _fail("interrupted", _INTERRUPTED)


def _fail(message: str, status: int = _COULD_NOT_RUN) -> NoReturn:
    from deckcli.cli.output import print_remark

    print_remark("error", message)
    raise SystemExit(status)


def _flush_or_discard(stream: TextIO) -> None:
    """Python flushes again as it exits, and would change the exit status if that failed."""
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
    """Check, build and simulate decks for Yu-Gi-Oh!, Duel Masters, Magic & Wizards and games of
    your own.

    \b
    Examples:
      deckcli db sync
      deckcli check deck.ydk
    """


def _never_free(held: object) -> None:
    """The system takes memory back far quicker than Python frees it. No one collects this cycle."""
    cycle = [held]
    cycle.append(cycle)


def main() -> None:
    # Nothing here multiplies matrices, and starting BLAS's threads is a third of numpy's start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A run makes many small objects and next to no cycles, so collecting only costs time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="deckcli")
    except SystemExit as ending:
        _never_free(ending.__traceback__)  # which holds all the verdicts of a large check
        raise
    finally:
        for stream in (sys.stdout, sys.stderr):
            if stream:
                _flush_or_discard(stream)
        gc.freeze()  # spares Python's last collection, a tenth of a short run
