"""Where a release date is from, how it is overridden, and what is said when there is none."""

from pathlib import Path

import pytest

from tests.decks import lines
from tests.legality.support import only_fault
from tests.support import EXAMPLES, rules

ASH = "Ash Blossom & Joyous Spring"


def edison_deck(name=ASH):
    return f"1 {name}\n{lines(39, 'ygo-edison')}"


def messages(deck, rule):
    return [finding["message"] for finding in deck["findings"] if finding["rule"] == rule]


def write_event(*keys):
    Path("lists").mkdir(exist_ok=True)
    Path("lists/a.txt").write_text(edison_deck())
    event = ['name = "Cup"', 'format = "ygo-edison"', "date = 2026-08-01", *keys]
    Path("event.toml").write_text("\n".join(event))


def test_a_refusal_says_what_is_known_of_the_date(check, run):
    fault = only_fault(check(edison_deck(), "ygo-edison"))
    assert "according to YGOPRODeck (this card data does not name the set)" in fault["message"]
    assert "`already_released`, in event.toml" in fault["fix"]

    Path("own.csv").write_text(f"name,released\n{ASH},2018-01-01")
    run("db", "import", "own.csv", "-g", "ygo")
    assert "your own card data" in only_fault(check(edison_deck(), "ygo-edison"))["message"]


def test_a_refusal_names_the_set_and_so_does_a_lock(check, run, run_json, synced, home):
    write_event()
    message = only_fault(check(edison_deck(), "ygo-edison"))["message"]
    assert "according to YGOPRODeck (set: Maximum Crisis)" in message

    assert run("event", "lock").exit_code == 0
    (home / "catalogue" / "ygo.sqlite").unlink()
    assert only_fault(run_json("event", "check")["decks"][0])["message"] == message


def test_only_a_refusal_for_a_date_offers_the_override(check):
    Path("house.toml").write_text(f'extends = "ygo-edison"\nlist.exclude = ["{ASH}"]')
    assert only_fault(check(edison_deck(), "house.toml"))["fix"] == "replace 1 copy"


def test_an_event_overrides_a_date_even_once_it_is_locked(run, run_json):
    write_event()
    assert run("event", "lock").exit_code == 0
    assert run("event", "check").exit_code == 1
    write_event(f'already_released = ["{ASH.lower()}"]')
    [deck] = run_json("event", "check")["decks"]
    assert (deck["verdict"], deck["findings"]) == ("legal", [])


def test_a_misspelt_override_is_an_error_with_its_line(run, synced):
    write_event('already_released = ["Ash Blosom & Joyous Spring"]')
    result = run("event", "check")
    assert result.exit_code == 2
    assert "event.toml:4: already_released" in result.stderr


def test_a_card_with_no_date_gets_a_note_on_a_past_day(run, check):
    Path("own.csv").write_text("name,type,pool\nTin Promo,Spell,tcg")
    run("db", "import", "own.csv", "-g", "ygo")
    decklist = "1 Tin Promo\n" + lines(39, where="released<=2003")
    past = check(decklist, "ygo-tcg", "2026-06-01")
    assert rules(past) == []
    assert messages(past, "no-release-date") == [
        "no release date is known for Tin Promo, so it is not checked that it was out on 2026-06-01"
    ]
    assert messages(check(decklist, "ygo-tcg", "2036-01-01"), "no-release-date") == []


@pytest.mark.parametrize("format_id", ["ygo-ocg", "ygo-master-duel", "ygo-rush"])
def test_a_format_without_dates_says_so_once_on_a_past_day(run, format_id):
    example = EXAMPLES / "legal" / f"{format_id}.txt"
    Path("copy.txt").write_bytes(example.read_bytes())
    past = run("check", example, "copy.txt", "--date", "2026-08-10")
    assert past.exit_code == 0
    assert past.output.count("not checked that the cards were out on 2026-08-10") == 1
    assert "not checked" not in run("check", example, "--date", "2036-01-01").output
