"""What the command line tells about itself."""

import click
import pytest
from click.shell_completion import ShellComplete

from deckcli.cli import cli


@pytest.mark.parametrize(
    ("words", "typed", "expected"),
    [
        ([], "gol", "goldfish"),
        (["check", "-f"], "ygo-ed", "ygo-edison"),
        (["add", "a.txt"], "2 aqua h", "2 Aqua Hulcus"),
    ],
)
def test_completion(words, typed, expected):
    completer = ShellComplete(cli, ctx_args={}, prog_name="deckcli", complete_var="_X")
    completions = completer.get_completions(words, typed)
    assert [completion.value for completion in completions] == [expected]


def command_names(group):
    """Every command and subcommand, such as `db` and `db sync`."""
    names = []
    for name in group.list_commands(None):
        names.append(name)
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            names.extend(f"{name} {subcommand}" for subcommand in command_names(command))
    return names


@pytest.mark.parametrize("command", command_names(cli))
def test_every_help_has_an_example(run, command):
    help_text = run(*command.split(), "--help").stdout
    _, _, examples = help_text.partition("Example")
    assert f"deckcli {command}" in examples
