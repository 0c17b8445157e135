"""`search` and `card`."""

from pathlib import Path

import pytest

from deckcli.services.workspace import Workspace


def keys(document):
    return [card["key"] for card in document["cards"]]


def test_flags_and_queries_agree(run_json):
    flags = ["--civ", "water", "--civ", "fire", "--cost", "2-3", "--type", "creature"]
    by_flags = run_json("search", *flags, "-n", 0)
    by_query = run_json("search", "(civ:water or civ:fire) cost>=2 cost<=3", "-is:spell", "-n", 0)
    assert keys(by_flags) == keys(by_query)
    assert "Aqua Hulcus" in keys(by_flags)


def test_flags_of_two_games_are_refused(run):
    assert "--level and --cost together" in run("search", "--level", 4, "--cost", 3).stderr


def test_sorting_and_the_limit(run_json):
    document = run_json("search", "dragon", "--sort", "-atk", "--limit", 5)
    attacks = [card["fields"]["atk"] for card in document["cards"]]
    assert len(attacks) == 5
    assert document["total"] > 5
    assert attacks == sorted(attacks, reverse=True)


@pytest.mark.parametrize("format_id", ["ygo-tcg", "ygo-goat", "ygo-rush", "dm-01-12"])
def test_legal_means_what_check_means(run_json, format_id):
    workspace = Workspace()
    format_on_date = workspace.format_on_date(workspace.formats.find(format_id))
    allowed = []
    for card in format_on_date.card_pool.catalogue.cards():
        if format_on_date.allowed_copies[card] and not format_on_date.why_not_in_pool[card]:
            allowed.append(card.key)
    assert keys(run_json("search", "--legal", format_id, "-n", 0)) == allowed


def test_a_search_shows_the_status_and_says_what_it_searched(run):
    result = run("search", "pot of greed", "-f", "ygo-tcg")
    assert "banned" in result.stdout
    assert "starter cards" in result.stderr


def test_a_misspelt_field_gets_a_suggestion_from_the_likeliest_game(run):
    assert 'did you mean "cost"' in run("search", "civ:fire cots<3").stderr


def test_a_search_shows_the_numbers_that_it_asks_about(run):
    assert "Rank" in run("search", "rank=4").stdout


def test_text_and_sets_are_searched_after_a_sync(run, run_json, synced):
    document = run_json("search", "pot of", "--text", "draw 2 cards", "--set", "LOB")
    assert keys(document) == ["Pot of Greed"]
    assert run("search", "corile").stderr == ""


@pytest.mark.parametrize("options", [[], ["--legal"], ["-g", "ygo"]])
@pytest.mark.parametrize("term", ["-toon", "-is:tuner level=4", "-chaos", "-name:white"])
def test_a_negated_term_is_never_taken_for_options(run_json, options, term):
    as_own_argument = keys(run_json("search", "-n0", "dragon", *options, term))
    inside_the_query = keys(run_json("search", f"dragon {term}", "-n", 0, *options))
    assert as_own_argument == inside_the_query
    assert as_own_argument != []
    assert list(Path().iterdir()) == []  # no term was read as -o FILE


def test_a_word_is_not_found_across_the_end_of_another(run_json):
    assert "Harpie's Feather Duster" in keys(run_json("search", "featherduster"))
    assert "Harpie's Feather Duster" not in keys(run_json("search", "herdus"))


def test_a_card_has_its_status_in_every_format(run_json):
    statuses = run_json("card", "55144522")["cards"][0]["statuses"]
    assert statuses["ygo-tcg"] == "banned"
    assert statuses["ygo-goat"] == "limit 1"
    assert statuses["ygo-rush"] == "not in pool"


def test_a_cards_name_needs_no_quotes(run):
    assert run("card", "aqua", "hulcus").exit_code == 0


def test_a_misspelt_card_gets_a_suggestion(run):
    assert "Aqua Hulcus" in run("card", "Aqua Hulkus").stderr
