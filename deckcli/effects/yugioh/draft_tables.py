"""Tests and changes of one effect's table, while its text box is being read."""

from collections.abc import Sequence
from typing import Any

from deckcli.effects.yugioh import relevance
from deckcli.effects.yugioh.drafts import Keys, Steps
from deckcli.effects.yugioh.passages import words_of
from deckcli.effects.yugioh.procedures import THIS_WAY
from deckcli.effects.yugioh.pronouns import UnclearError, finish
from deckcli.effects.yugioh.rules import STANDING
from deckcli.effects.yugioh.sentences import Sentence

DraftTable = dict[str, Any]


def add_rider(table: DraftTable, locks: Steps, spares_own_summons: bool) -> None:
    bars_every_summon = all(set(step["lock"]) == {"no", "lasts"} for step in locks)
    if not spares_own_summons or not bars_every_summon:
        table["cost"] = (*locks, *table["cost"])
        return
    for barred in (step["lock"]["no"] for step in locks):
        kinds = ["normal summon", "special summon"] if barred == "summon" else [barred]
        none_yet = [{"happened": f"{kind}ed", "at_least": 0, "at_most": 0} for kind in kinds]
        table["if"] = (*table.get("if", ()), *none_yet)
        table["do"] = (*table["do"], {"lock": {"no": barred}})


def needs_to_stay_on_the_field(table: Keys) -> bool:
    is_continuous = table.get("when") == "always" and "do" in table
    watches_others = "of" in table.get("event", {})
    is_at_will = table.get("when") == ("main phase",)
    return (is_continuous or watches_others or is_at_will) and not table.get("in")


def only_places_the_card(table: Keys) -> bool:
    return table["when"] == ("activated",) and not table["do"]


def states_a_fact(tables: Sequence[Keys], text: str) -> bool:
    """A Spell's first sentence is what it does, unless it is a remark."""
    is_remark = text.startswith(("(", "This card's name", "This card can be used to"))
    return is_remark or any("do" not in table for table in tables)


def is_unread_rule(sentence: Sentence) -> bool:
    return relevance.might_hinder(sentence.text) and STANDING.read(words_of(sentence.text)) != ()


def finished_table(table: Keys) -> DraftTable | None:
    if "do" not in table:
        return dict(table)
    try:
        finished = finish(table.get("cost", ()), table["do"], False, table.get("if", ()))
    except UnclearError:
        return None
    if not finished.is_possible or finished.unread_words:
        return None
    return {**table, "cost": finished.cost, "do": finished.do, "if": finished.conditions}


def with_follow_up(table: DraftTable | None, sentence: Sentence) -> DraftTable | None:
    words = words_of(sentence.text)
    if table is None or STANDING.read(words) == ():
        return table
    steps = THIS_WAY.read(words)
    if sentence.bullets and "gains" in sentence.text and "cannot" not in sentence.whole_text():
        return table
    if table["when"] == "procedure":
        return finished_table({**table, "do": table["do"] + steps}) if steps is not None else None
    return table if steps is not None else None
