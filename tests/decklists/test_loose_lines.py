"""Lines that name a card only at a second look: rare counts, remarks and other names."""

import shutil
from pathlib import Path

import pytest

from deckcli import api, decklists
from deckcli.cards.catalogue.other_names import other_names
from deckcli.services.workspace import Workspace
from tests.decklists.support import read
from tests.decks import lines
from tests.support import DAY, notes, sample


@pytest.fixture
def card_pool(synced):
    formats = Workspace().formats
    return formats.card_pool(formats.by_id("ygo-tcg"))


def meaning(card_pool, line):
    entry = card_pool.resolver.resolve_line(line)
    if not entry.card.known:
        return None
    return entry.count, entry.card.name


def misread(card_pool, typed, expected):
    return [line for line in typed if meaning(card_pool, line) != expected]


def test_rare_counts(card_pool):
    typed = [
        *("Sangan*3", "Sangan * 3", "Sanganx3", "Sangan 3pcs", "3pcs Sangan", "3 pcs. Sangan"),
        *("Sangan - x3", "Sangan: 3x", "Sangan 3 x", "Sangan (3 copies)", "Sangan, 3 copies"),
        *("3 copies of Sangan", "3 of Sangan", "3-of Sangan", "Sangan qty: 3", "Sangan {3}"),
        *(
            "Three Sangan",
            "three copies of Sangan",
            "Sangan (three)",
            "tres Sangan",
            "3 mal Sangan",
        ),
        *("３ Sangan", "Sangan×３", "Sangan ｘ３", "Sangan＊３", "Sangan（３）", "Sangan ✕3"),
        *("3Sangan", "3-Sangan", "x3Sangan", "Sangan=3", "Sangan:3", "Sangan ... 3", "26202165*3"),
        *(
            "クリッター3枚",
            "《クリッター》×3",
            "クリッター　３",
            "3张 三眼怪",
            "三眼怪3张",
            "크리터 3장",
        ),
        *("- Sangan*3 [starter]  # why", "**Sangan***3"),
    ]
    assert misread(card_pool, typed, (3, "Sangan")) == []
    assert meaning(card_pool, "Harpie Lady*3") == (3, "Harpie Lady")
    assert meaning(card_pool, "7 Colored Fish*3") == (3, "7 Colored Fish")
    assert meaning(card_pool, "Two Thousand Needles") == (1, "Two Thousand Needles")


def test_a_line_with_two_counts_names_no_card(card_pool):
    assert misread(card_pool, ["2 Sangan*3", "2-3 Sangan", "two Sangan x3"], None) == []


def test_remarks_that_can_be_passed_over(card_pool):
    typed = [
        *("3 Sangan (searcher)", "Sangan x3 (for big boards)", "Sangan (searcher) x3"),
        *("3 Sangan - floater", "3 Sangan, my favourite", "3 Sangan <- MVP", "3 Sangan -> combo"),
        *("Sangan x3, for the search", "Sangan x3 for the search", "3 Sangan - Hand Trap"),
        *("3 Sangan (Ultra Rare)", "3 Sangan (1st Edition)", "3 Sangan (going second)"),
        *("3 Sangan (deck thinner)", "3 Sangan (MRD-069) (foil)", "Sangan*3 (tech) [a]  # b"),
        *(
            "3 Sangan (GOAT)",
            "3 Sangan (old art)",
            "3 Sangan (I side this out a lot)",
            "3 Sangan (1st Ed)",
            "3 Sangan *MVP*",
            "Sangan (Pre-Errata) x3",
            "クリッター×3（サーチ）",
        ),
    ]
    assert misread(card_pool, typed, (3, "Sangan")) == []
    assert meaning(card_pool, "Nibiru, the Primal Being - hand trap")[1].startswith("Nibiru")


def test_remarks_that_may_change_the_line(card_pool):
    typed = [
        *("Sangan (or Witch of the Black Forest)", "Sangan (Witch of Black Forest)"),
        *("Sangan -> Kuriboh", "Sangan (Ash)", "Sangan (kuriboh)", "Sangan x3 Kuriboh"),
        *("3 Sangan (2 in side)", "Sangan (two more)", "Sangan - sideboard", "Sangan (playset)"),
        *(
            "Sangan (maybe cut)",
            "Sangan (good?)",
            "Sangan (S)",
            "1 Sangan (benched)",
            *("1 Sangan (old)", "1 Sangan (nope)", "1 Sangan - not anymore", "1 Sangan (axed)"),
            *("Sangan (doubled)", "Sangan (a couple)", "Sangan (pair)", "Sangan (all of them)"),
            "1 Sangan (retiré)",
            "1 Sangan (不採用)",
            "Sangan (SD)",
            "Sangan (vier)",
            "Kuriboh (Anime)",
            "Mirror Wall (Skill)",
        ),
        *("Ash Blossom & Joyous Spring (Rush)", "クリッター（サイド）"),
        *("Black Luster Soldier - Envoy", "Black Luster Soldier - envoy of the begining"),
        *("Cyber Dragon (infinty)", "Dark Magician (toon)", "Kuriboh - multiplie"),
        *("Dark Magician, the Newest Card", "Dark Magician - Newest Card"),
    ]
    assert misread(card_pool, typed, None) == []


def test_a_remark_gets_a_note_or_an_honest_message(check, synced):
    deck = check(
        "Dark Hole x3 (for big boards)\nSangan x3 (maybe cut)\nMirror Forse (shiny)", "ygo-tcg"
    )
    assert '"for big boards" after the name is read as a remark' in notes(deck)
    unknown = [finding for finding in deck["findings"] if finding["rule"] == "unknown-card"]
    assert [finding["suggestions"] for finding in unknown] == [[], ["Mirror Force"]]
    assert '"maybe cut"' in unknown[0]["message"]


@pytest.mark.parametrize("line", ["Sangan // x4", "3 Sangan (2 in side)"])
def test_a_verdict_does_not_rest_on_what_a_line_may_also_say(check, line):
    assert check(f"{lines(39)}{line}", "ygo-tcg")["verdict"] == "unverified"


def test_the_starter_cards_never_cut_down_a_name_that_they_lack():
    assert list(read("1 Kuriboh - multiply\n1 Sangan (searcher)")["main"]) == [
        "?kuribohmultiply",
        "Sangan",
    ]


def test_fmt_and_edits_keep_a_remark(run):
    path = Path("deck.txt")
    path.write_text("Sangan x2 (searcher)\nRaigeki x1 <- faithful friend\n")
    run("add", path, "Sangan")
    assert "Sangan x3 (searcher)" in path.read_text()
    run("fmt", path)
    assert path.read_text() == "3 Sangan  # searcher\n1 Raigeki  # faithful friend\n"


@pytest.mark.parametrize(
    "text", ["name,count\nSangan (searcher),2\n", '{"main": ["2 Sangan (searcher)"]}']
)
def test_fmt_keeps_a_remark_in_a_sheet_or_json(run, text):
    Path("deck").write_text(text)
    run("fmt", "deck")
    assert "searcher" in Path("deck").read_text()


def test_other_names_need_no_sync(check):
    text = "1 Red-Eyes B. Dragon\n1 Droll and Lock Bird\n1 Sinister Serpent (Pre-Errata)"
    assert list(read(text)["main"]) == [
        "Red-Eyes Black Dragon",
        "Droll & Lock Bird",
        "Sinister Serpent",
    ]
    assert '"Red-Eyes Black Dragon", its name today' in notes(check(text))[0]


def test_each_former_name_leads_to_a_card(card_pool):
    catalogue = card_pool.catalogue
    for name in other_names("ygo").names_by_former.values():
        assert catalogue.find_name(name).exact, name
    assert meaning(card_pool, "2 Light & Darkness Dragon") == (2, "Light and Darkness Dragon")


def test_an_exact_name_always_wins(card_pool):
    all_names = card_pool.catalogue.column("name").values()
    names = ["Maliss <C> TB-11", *sample(dict.fromkeys(all_names), 30)]
    # Only Rush Duel has a card named `Fusion`. In any other format the word is a heading.
    names = [name for name in names if name != "Fusion"]
    assert misread_names(card_pool, names, "{}", count=1) == []
    for style in ("2 {}", "2x {}", "{} x2", "{} (2)", "{}*2"):
        assert misread_names(card_pool, names, style, count=2) == [], style


def misread_names(card_pool, names, style, count):
    found = set()
    for start in range(0, len(names), 1500):
        text = "\n".join(["Side", *map(style.format, names[start : start + 1500])])
        deck = card_pool.resolver.resolve("", decklists.parse(text, card_pool.heading_reader))
        found.update((entry.card.name, entry.count) for entry in deck.entries if entry.card.known)
    return [name for name in names if (name, count) not in found]


def test_a_lock_keeps_remarks_and_older_names_readable(run, run_json, synced, home):
    Path("lists").mkdir()
    typed = "1 Sangan - never came up\n1 Kinetic Soldier\n1 Light & Darkness Dragon\n"
    Path("lists/ana.txt").write_text(lines(37) + typed)
    Path("event.toml").write_text(f'name = "Cup"\nformat = "ygo-tcg"\ndate = {DAY}\n')
    assert run("event", "lock").exit_code == 0
    shutil.rmtree(home / "catalogue")
    [deck] = run_json("event", "check")["decks"]
    assert deck["verdict"] == "legal"


def test_a_strange_remark_may_be_the_count_that_its_line_lacks(synced):
    def doubts(line):
        return api.parse_deck(f"3 Kuriboh\n{line}\n2 Battle Ox", "ygo-tcg").doubts

    [doubt] = doubts("Sangan (a brace)")
    assert '"a brace" may say how many' in doubt.message
    for line in ["1 Sangan (a brace)", "Sangan (searcher)", "Sangan (secret rare)"]:
        assert not doubts(line), line
