"""`compare`."""

from pathlib import Path

import pytest

OURS = "3 Sangan\n3 Jinzo\n2 Book of Moon\nSide\n1 Mirror Force"
LISTS = {
    "a.txt": "3 Sangan\n3 Jinzo\n2 Mirror Force",
    "b.txt": "3 Sangan\n2 Jinzo\n3 Mirror Force\nSide\n1 Book of Moon",
    "c.txt": "2 Sangan\n2 Jinzo\n3 Mirror Force\n1 Raigeki",
    "other.txt": "1 Sangan\n3 Dark Magician\n3 Raigeki",
}


@pytest.fixture(autouse=True)
def field():
    Path("field").mkdir()
    Path("field/ours.txt").write_text(OURS)
    for name, text in LISTS.items():
        Path("field", name).write_text(text)


@pytest.fixture
def compare(run_json):
    return lambda *options: run_json(
        "compare", "field/ours.txt", "field", "-f", "ygo-tcg", *options
    )


def test_it_takes_the_lists_that_share_half_and_leaves_out_the_deck_itself(compare):
    result = compare()
    likeness = {each["source"]: each["likeness"] for each in result["lists"]}
    assert likeness == {"field/a.txt": 6 / 8, "field/b.txt": 5 / 8, "field/c.txt": 4 / 8}
    assert (result["lists_read"], result["notes"]) == (4, [])


def test_each_card_has_its_share_its_copies_and_ours(compare):
    cards = {
        (card["zone"], card["name"]): (card["share"], card["average"], card["usual"], card["yours"])
        for card in compare()["cards"]
    }
    assert cards == {
        ("main", "Sangan"): (1, 8 / 3, 3, 3),
        ("main", "Jinzo"): (1, 7 / 3, 2, 3),
        ("main", "Mirror Force"): (1, 8 / 3, 3, 0),
        ("main", "Raigeki"): (1 / 3, 1, 1, 0),
        ("main", "Book of Moon"): (0, 0, 0, 2),
        ("side", "Book of Moon"): (1 / 3, 1, 1, 0),
        ("side", "Mirror Force"): (0, 0, 0, 1),
    }


@pytest.mark.parametrize(("top", "count"), [(1, 1), (9, 4)])
def test_top_takes_the_nearest(compare, top, count):
    lists = compare("--top", top)["lists"]
    assert (len(lists), lists[0]["source"]) == (count, "field/a.txt")


def test_the_text_sets_the_differences_apart(run):
    text = run("compare", "field/ours.txt", "field", "-f", "ygo-tcg").stdout
    theirs, _, rest = text.partition("You play, and")
    assert "Mirror Force" in theirs
    assert "1 in Side" in theirs
    assert "Sangan" not in theirs
    assert "Book of Moon" in rest.partition("You both play")[0]


def test_what_is_left_out_is_said(compare):
    Path("field/broken.txt").write_bytes(b"\0\1\2")
    Path("field/a.txt").write_text(LISTS["a.txt"] + "\n1 Raigekki")
    Path("field/ours.txt").write_text(OURS + "\n1 Sangann")
    notes = " ".join(compare()["notes"])
    for name in ("field/broken.txt", "field/a.txt", "Sangann"):
        assert name in notes


def test_a_field_of_other_decks_is_said_to_be_one(run, run_json):
    assert "another sort" in run_json("compare", "field/ours.txt", "field/other.txt")["notes"][0]
    Path("field/other.txt").write_text("3 Raigeki")
    result = run("compare", "field/ours.txt", "field/other.txt")
    assert result.exit_code == 2
    assert "shares a known card" in result.stderr
