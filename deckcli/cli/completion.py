"""`completion`."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a script for shell completion.

    It completes commands, format ids and card names. In bash, begin a card's name with a quote.

    \b
    Examples:
      deckcli completion bash >> ~/.bashrc
      deckcli completion fish > ~/.config/fish/completions/deckcli.fish
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "deckcli", "_DECKCLI_COMPLETE").source())
