"""`check --fix`."""

from pathlib import Path

DECK = Path("deck.txt")


def test_fix_applies_only_what_is_confirmed(run):
    DECK.write_text(
        "Main\n3x Ash Blosom & Joyous Spring # why\n1 Stardust Dragon\n1 Dark Magican\nExtra\n"
    )
    run("check", DECK, "--fix", input="y\nyes\n")
    assert (
        DECK.read_text()
        == "Main\n3x Ash Blossom & Joyous Spring # why\n1 Dark Magican\nExtra\n1 Stardust Dragon\n"
    )


def test_a_list_with_every_name_misspelt_can_be_fixed(run):
    DECK.write_text("3 Sangn\n2 Dark Magican\n")
    run("check", DECK, "--fix", input="y\ny\n")
    assert DECK.read_text() == "3 Sangan\n2 Dark Magician\n"
