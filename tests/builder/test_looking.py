"""`search`, `card`, `stats`, `diff`, `check --owned` and completion."""

from pathlib import Path

import click
import pytest
from click.shell_completion import ShellComplete

from deckcli.cli import cli
from deckcli.services.workspace import Workspace
from tests.decks import lines
from tests.support import EXAMPLES


def names(result):
    return [card["key"] for card in result["cards"]]


def test_flags_and_queries_agree(run_json):
    by_flags = run_json(
        "search", "--civ", "water", "--civ", "fire", "--cost", "2-3", "--type", "creature", "-n", 0
    )
    assert names(by_flags) == names(
        run_json("search", "(civ:water or civ:fire) cost>=2 cost<=3", "-is:spell", "-n", 0)
    )
    assert "Aqua Hulcus" in names(by_flags)


def test_sorting_and_the_limit(run_json):
    result = run_json("search", "dragon", "--sort", "-atk", "--limit", 5)
    attacks = [card["fields"]["atk"] for card in result["cards"]]
    assert (len(attacks), result["total"] > 5, attacks) == (5, True, sorted(attacks, reverse=True))


@pytest.mark.parametrize("format_id", ["ygo-tcg", "ygo-goat", "ygo-rush", "dm-01-12"])
def test_legal_means_what_check_means(run_json, format_id):
    checker = Workspace().checker
    format_on_date = checker.format_checker(checker.formats.find(format_id)).format_on_date
    allowed = [
        card.key
        for card in format_on_date.card_pool.catalogue.cards()
        if format_on_date.allowed_copies[card] and not format_on_date.why_not_in_pool[card]
    ]
    assert names(run_json("search", "--legal", format_id, "-n", 0)) == allowed


def test_a_search_shows_the_status_and_says_what_it_searched(run):
    result = run("search", "pot of greed", "-f", "ygo-tcg")
    assert ("banned" in result.stdout, "starter cards" in result.stderr) == (True, True)
    assert 'did you mean "cost"' in run("search", "civ:fire cots<3").stderr


def test_text_and_sets_are_searched_after_a_sync(run, run_json, synced):
    assert names(run_json("search", "pot of", "--text", "draw 2 cards", "--set", "LOB")) == [
        "Pot of Greed"
    ]
    assert run("search", "corile").stderr == ""


def test_a_card_with_its_status_everywhere(run, run_json):
    status = run_json("card", "55144522")["cards"][0]["statuses"]
    assert (status["ygo-tcg"], status["ygo-goat"], status["ygo-rush"]) == (
        "banned",
        "limit 1",
        "not in pool",
    )
    assert (
        run("card", "aqua", "hulcus").exit_code,
        "Aqua Hulcus" in run("card", "Aqua Hulkus").stderr,
    ) == (0, True)


def test_statistics(run, run_json):
    Path("deck.txt").write_text(
        "4 Terror Pit\n4 Gonta, the Warrior Savage\n2 La Ura Giga, Sky Guardian"
    )
    stats = run_json("stats", "deck.txt")
    assert (stats["kinds"], stats["average"]) == ({"creature": 6, "spell": 4}, 3.4)
    assert stats["curve"] == {"1": 2, "2": 4, "3": 0, "4": 0, "5": 0, "6": 4}
    assert stats["breakdowns"]["civilization"] == {
        "Darkness": 4,
        "Fire": 4,
        "Nature": 4,
        "Light": 2,
    }
    assert (stats["highlights"]["shield-trigger"], stats["highlights"]["blocker"]) == (4, 2)
    assert stats["advice"][0].startswith("4 different civilizations")
    assert "<svg" in run("stats", "deck.txt", "--report", "html").stdout
    assert "Points: 152 of 100" in run("stats", EXAMPLES / "illegal" / "genesys-points.txt").stdout


@pytest.mark.parametrize(
    ("sided", "status"),
    [
        ("1 Sangan\n1 Kuriboh\nSide\n2 Sangan", 0),
        ("3 Sangan\n1 Kuriboh\nSide", 1),
        ("2 Sangan\nSide\n1 Sangan\n1 Raigeki", 1),
        ("2 Sangan\nSide\n1 Sangan\n1 Kuribo", 3),
    ],
)
def test_siding(run, sided, status):
    Path("a.txt").write_text(f"{lines(40, where='-kuriboh')}2 Sangan\nSide\n1 Sangan\n1 Kuriboh")
    Path("b.txt").write_text(lines(40, where="-kuriboh") + sided)
    assert run("diff", "--siding", "a.txt", "b.txt").exit_code == status


def test_a_diff_ignores_syntax_and_artwork(run_json):
    Path("a.txt").write_text("1 Harpie's Feather Duster\n2 Sangan")
    Path("b.ydk").write_text("#main\n18144507\n26202165\n!side\n26202165\n")
    changes = run_json("diff", "a.txt", "b.ydk")["changes"]
    assert [(zone["in"], zone["out"]) for zone in changes.values()] == [
        ({}, {"Sangan": 1}),
        ({"Sangan": 1}, {}),
    ]


def test_owned_notes_what_is_lacking(run_json):
    Path("deck.txt").write_text(f"{lines(38)}2 Sangan\nSide\n1 Sangan")
    Path("mine.txt").write_text(f"{lines(60)}1 Sangan")
    [deck] = run_json("check", "deck.txt", "--owned", "mine.txt")["decks"]
    assert (deck["verdict"], deck["findings"][-1]["message"]) == (
        "legal",
        "2 cards not in mine.txt: 2 Sangan",
    )


@pytest.mark.parametrize(
    ("words", "typed", "expected"),
    [
        ([], "gol", "goldfish"),
        (["check", "-f"], "ygo-ed", "ygo-edison"),
        (["add", "a.txt"], "2 aqua h", "2 Aqua Hulcus"),
    ],
)
def test_completion(words, typed, expected):
    assert [
        item.value for item in ShellComplete(cli, {}, "deckcli", "_X").get_completions(words, typed)
    ] == [expected]


def commands(group=cli, path=()):
    for name in group.list_commands(None):
        yield (*path, name)
        if isinstance(command := group.get_command(None, name), click.Group):
            yield from commands(command, (*path, name))


@pytest.mark.parametrize("command", list(commands()), ids=" ".join)
def test_every_help_has_an_example(run, command):
    assert f"deckcli {' '.join(command)}" in run(*command, "--help").stdout.partition("Example")[2]


@pytest.mark.parametrize("before", [[], ["--legal"], ["-g", "ygo"]])
@pytest.mark.parametrize("term", ["-toon", "-is:tuner level=4", "-chaos", "-name:white"])
def test_a_negated_term_is_never_taken_for_options(run_json, before, term):
    found = names(run_json("search", "-n0", "dragon", *before, term))
    assert found == names(run_json("search", f"dragon {term}", "-n", 0, *before)) != []
    assert not list(Path().iterdir())


def test_a_word_is_not_found_across_the_end_of_another(run_json):
    assert "Harpie's Feather Duster" in names(run_json("search", "featherduster"))
    assert "Harpie's Feather Duster" not in names(run_json("search", "herdus"))


def test_a_search_shows_the_numbers_that_it_asks_about(run):
    assert "Rank" in run("search", "rank=4").stdout
    assert "--level and --cost together" in run("search", "--level", 4, "--cost", 3).stderr
