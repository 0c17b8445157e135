"""Input at a stated limit is read, and input beyond it is refused with the true cause."""

from tests.formats.support import write
from tests.support import EXAMPLES

DECK = EXAMPLES / "legal/ygo-tcg.txt"


def test_a_long_chain_of_parents_is_no_cycle(run):
    write("f0.toml", 'game = "mw"\nzones.main.min = 1\n')
    for number in range(1, 42):
        write(f"f{number}.toml", f'extends = "f{number - 1}.toml"\n')
    assert run("formats", "show", "f40.toml").exit_code == 0
    error = run("formats", "show", "f41.toml").stderr
    assert "f41.toml:1" in error
    assert "limit of 40" in error
    assert "cycle" not in error


def nested(depth, text, opening="("):
    return opening * depth + text + ")" * depth


def test_forty_parentheses_in_a_query(run):
    for opening in ("(", "not ("):
        assert run("search", "-g", "ygo", nested(40, "-is:extra", opening)).exit_code == 0
        assert "more than 40" in run("search", "-g", "ygo", nested(41, "a", opening)).stderr


def test_forty_parentheses_in_a_condition(run):
    deepest_query = "{" + nested(40, "is:extra or type:spell") + "}"
    for opening in ("(", "not ("):
        assert run("odds", DECK, nested(40, deepest_query, opening)).exit_code == 0
        assert "more than 40" in run("odds", DECK, nested(41, "a", opening)).stderr
