"""`event.lock`."""

from pathlib import Path

import pytest

from tests.events.support import ILLEGAL, LEGAL, OTHER_LEGAL, replace_in_file, write_event
from tests.support import SHARED, jsonl, rules, sample, ydk

HOUSE = """
name = "House"
extends = "ygo-tcg"
list.banned = ["Aschenblüte & Freudiger Frühling", "LOB-001"]
rules.banishers = { kind = "count", where = "text:banish", max = 25 }
"""


def findings_of(deck, rule):
    return [finding for finding in deck["findings"] if finding["rule"] == rule]


def outcome_of(deck):
    """What a lock must keep the same in a deck's entry."""
    errors = [finding["message"] for finding in deck["findings"] if finding["severity"] == "error"]
    return deck["verdict"], deck["counts"], rules(deck), errors


def test_the_locked_list_and_cards_apply(run, faults):
    write_event({"a.txt": LEGAL, "b.txt": ILLEGAL})
    before = faults()
    run("event", "lock")
    text = Path("event.lock").read_text()
    assert faults() == before
    run("event", "lock")
    assert Path("event.lock").read_text() == text
    replace_in_file("event.lock", '    "Book of Moon",\n', "")
    assert faults() == {"lists/a.txt": [], "lists/b.txt": []}


def test_a_card_that_the_lock_lacks_is_looked_up(run, decks):
    write_event({"a.txt": LEGAL})
    run("event", "lock")
    Path("lists/b.txt").write_text(OTHER_LEGAL)
    first, late = decks().values()
    assert late["verdict"] == "legal"
    assert findings_of(first, "not-in-lock") == []
    assert "Baby Dragon" in findings_of(late, "not-in-lock")[0]["cards"]


def test_a_lock_for_another_day_is_refused(run):
    write_event({"a.txt": LEGAL})
    run("event", "lock")
    replace_in_file("event.toml", "08-01", "08-02")
    assert "was made for another date" in run("event", "check").stderr


def test_changed_rules_are_noted(run, decks):
    write_event({"a.txt": LEGAL}, format="house.toml")
    Path("house.toml").write_text('name = "House"\nextends = "ygo-speed"\n')
    run("event", "lock")
    Path("house.toml").write_text('name = "House"\nextends = "ygo-speed"\ncopies = 2\n')
    (deck,) = decks().values()
    assert rules(deck) == ["copy-limit"]
    assert len(findings_of(deck, "old-lock")) == 1


@pytest.mark.usefixtures("synced")
@pytest.mark.parametrize("format_name", sample(["ygo-tcg", "house.toml"], 1))
def test_a_lock_needs_no_catalogue(run, decks, monkeypatch, tmp_path, format_name):
    real = jsonl(SHARED / "decks/tournament/tcg.jsonl")[-20:]
    lists = {f"{number}.ydk": ydk(**deck) for number, deck in enumerate(real)}
    lists["translated.txt"] = (
        "4 Aschenblüte & Freudiger Frühling\n4 LOB-001\n2 46986414\n2 46986415\n4 Kuriboh Ailé"
    )
    lists["typo.txt"] = "Main\nMystical Elff\n" + "".join(f"1 {card}\n" for card in real[0]["main"])
    write_event(lists, format=format_name)
    Path("house.toml").write_text(HOUSE, encoding="utf-8")

    def outcomes():
        return [outcome_of(deck) for deck in decks().values()]

    before = outcomes()
    run("event", "lock")
    assert outcomes() == before
    monkeypatch.setenv("DECKCLI_HOME", str(tmp_path / "empty"))
    assert outcomes() == before
    assert "could lose cards" in run("event", "lock").stderr


@pytest.mark.parametrize("parent", ["ygo-goat", "ygo-ocg"])
def test_a_lock_does_not_outlast_a_house_formats_change_of_list(run, parent):
    Path("house.toml").write_text('extends = "ygo-tcg"')
    write_event({"a.txt": LEGAL}, format="house.toml")
    assert run("event", "lock").exit_code == 0
    Path("house.toml").write_text(f'extends = "{parent}"')
    result = run("event", "check")
    assert result.exit_code == 2
    assert "was made for another" in result.stderr
