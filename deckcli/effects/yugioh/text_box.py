"""Reads one text box: a monster's, a Spell's or Trap's, a Pendulum Effect, or a Skill."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from deckcli.effects.vocabulary import SELF
from deckcli.effects.yugioh import relevance
from deckcli.effects.yugioh.activations import (
    Activation,
    implied_places,
    opening_of,
    read_activations,
    tables_of_activation,
)
from deckcli.effects.yugioh.descriptions import FACE_UP
from deckcli.effects.yugioh.draft_tables import (
    DraftTable,
    add_rider,
    finished_table,
    is_unread_rule,
    needs_to_stay_on_the_field,
    only_places_the_card,
    states_a_fact,
    with_follow_up,
)
from deckcli.effects.yugioh.drafts import Keys, Steps, all_of
from deckcli.effects.yugioh.limits import UseLimit, apply_limit
from deckcli.effects.yugioh.passages import Passage, may_be_old_effect, passages_of, words_of
from deckcli.effects.yugioh.rules import ACTIONS, STANDING
from deckcli.effects.yugioh.sentences import Sentence
from deckcli.effects.yugioh.whole_game.amending import ReadPassage, amend

BoxKind = Literal["monster", "spent", "lasting", "equip", "skill"]
"""A `spent` Spell or Trap goes to the GY once it resolves, and a `lasting` one stays."""

_ABOUT_ITS_ACTIVATION = re.compile(
    r"activate this card|this card is activated|^activate only|^equip only"
    r"|can only be (activated|equipped)",
    re.I,
)
_SAYS_YOU_CAN = re.compile(r"(^|: |, )you (can|may)\b(?!not| only)", re.I)
_BEGINS_WITH_ITS_COST = re.compile(r"(Discard|Tribute|Pay) [^.:]*;")
_GIVES_AN_EFFECT = re.compile(r"gains? (this|these|the following) effects?", re.I)
_LOOKS_LIKE_A_LIMIT = re.compile(r"you can only (use|activate|apply)|per (turn|duel)(?!,)", re.I)
_RITUAL_GOES_ON = "You must also"
_BINDS_EVERY_EFFECT = re.compile(
    r"(?<!but )you can only (use|activate) (each|1(?! other)|the effects)"
    r"|cannot [^.]*the turn you activate "
    r"(this card|either|any)",
    re.I,
)


@dataclass
class BoxReading:
    tables: list[DraftTable] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)
    is_blocked: bool = False
    later_tables: list[Keys] = field(default_factory=list)
    """Those that matter only in a battle or a later turn."""
    does_more_later: bool = False
    remarks: list[Keys] = field(default_factory=list)
    """What sentences add to other parts of the text, such as to the materials."""

    def remark(self, key: str) -> Any:
        return next((remark[key] for remark in self.remarks if key in remark), None)


def read_box(sentences: Sequence[Sentence], kind: BoxKind) -> BoxReading:
    return _BoxReader(kind).read(passages_of(sentences))


class _BoxReader:
    def __init__(self, kind: BoxKind) -> None:
        self._kind = kind
        self._reading = BoxReading()
        self._effects: list[list[DraftTable]] = []
        """The tables of each effect so far, even of one that is not played."""
        self._limits: list[tuple[UseLimit, int]] = []
        """Each with the number of effects before it."""
        self._may_be_activated = kind in ("spent", "lasting", "equip")
        self._awaits_activation = self._may_be_activated
        self._riders: list[tuple[str, Steps]] = []
        """Locks that come with an activation, each with the text that says of what."""

    def read(self, passages: Iterable[Passage]) -> BoxReading:
        read_passages = []
        for passage in passages:
            if passage.limit:
                self._limits.append((passage.limit, len(self._effects)))
            else:
                read_passages.append(self._read_passage(passage))
        self._add_plain_activation()
        self._add_riders()
        self._add_early_activations()
        for number, (limit, effects_before) in enumerate(self._limits):
            apply_limit(limit, self._limited_by(limit, effects_before), f"limit {number + 1}")
        for number, tables in enumerate(self._effects):
            for table in tables:
                if len(tables) > 1 and "limit" in table:
                    table.setdefault("shared", f"effect {number + 1}")
            self._reading.tables.extend(tables)
        amendments = amend(read_passages, is_spent=self._kind == "spent")
        self._reading.later_tables = amendments.tables
        self._reading.does_more_later = amendments.does_more
        idle = self._reading.idle
        self._reading.idle = [text for text in idle if text not in amendments.played_texts]
        return self._reading

    def _read_passage(self, passage: Passage) -> ReadPassage:
        tables_before = len(self._reading.tables)
        effects_before = len(self._effects)
        if passage.is_effect or not self._read_rule(passage):
            self._read_effect(passage)
        if len(self._effects) > effects_before:
            return ReadPassage(passage.text, is_effect=True, tables=self._effects[-1])
        return ReadPassage(passage.text, False, tables=self._reading.tables[tables_before:])

    def _read_rule(self, passage: Passage) -> bool:
        return self._read_rider(passage) or self._read_standing(passage)

    def _read_rider(self, passage: Passage) -> bool:
        """Whether the passage is like `You cannot ... the turn you activate this card`."""
        if "turn you activate" not in passage.text:
            return False
        steps = ACTIONS.read(words_of(passage.text))
        if steps is None or not all("lock" in step or "aside" in step for step in steps):
            return False
        self._riders.append((passage.text, tuple(step for step in steps if "lock" in step)))
        return True

    def _add_riders(self) -> None:
        """Unless a rider is said to be the card's, it is given to every effect."""
        for text, locks in self._riders:
            is_for_the_card = "activate this card" in text and "card's" not in text
            for table in (table for tables in self._effects for table in tables):
                if table["when"] == ("activated",) or not is_for_the_card:
                    add_rider(table, locks, spares_own_summons="Summon other monsters" in text)

    def _add_early_activations(self) -> None:
        """For a Trap that says how it can be activated the turn it was Set."""
        extra_cost = self._reading.remark("early_cost")
        for tables in self._effects if extra_cost else ():
            for table in [each for each in tables if each["when"] == ("activated",)]:
                cost = (*extra_cost, *table["cost"])
                tables.append({**table, "cost": cost, "turn_it_is_set": True})

    def _read_standing(self, passage: Passage) -> bool:
        """Whether the passage is understood as one that starts no Chain."""
        first, *rest = passage.sentences
        tables = None if first.bullets else STANDING.read(words_of(first.text))
        if any(_RITUAL_GOES_ON in sentence.text for sentence in rest):
            return False
        is_first_of_a_spell = self._awaits_activation and self._kind == "spent"
        if tables is None or (is_first_of_a_spell and not states_a_fact(tables, first.text)):
            return False
        if self._kind == "spent" and any(map(needs_to_stay_on_the_field, tables)):
            return False
        if not tables and any(map(is_unread_rule, rest)):
            return False
        remarks = [table for table in tables if not {"when", "unread"} & set(table)]
        self._reading.remarks.extend(remarks)
        tables = tuple(table for table in tables if table not in remarks)
        finished = [finished_table(table) for table in tables if "unread" not in table]
        for sentence in rest:
            finished = [with_follow_up(table, sentence) for table in finished]
        played = [table for table in finished if table]
        has_lost_a_rule = any(
            kept is None and table["when"] == "always"
            for table, kept in zip(tables, finished, strict=False)
        )
        if has_lost_a_rule:
            return False
        if len(played) < len(tables):
            self._reading.unread.append(passage.text)
        elif not played and not remarks:
            self._reading.idle.append(passage.text)
        self._reading.tables.extend(played)
        return True

    def _read_effect(self, passage: Passage) -> None:
        opening = opening_of(passage)
        has_its_timing = passage.is_effect or may_be_old_effect(passage.text)
        if not has_its_timing and not self._awaits_activation and self._kind != "skill":
            self._give_up_on_rule(passage)
            return
        activations = read_activations(passage)
        is_first = self._awaits_activation
        tables: list[DraftTable] = []
        for activation in activations:
            if activation is None or activation.opening.is_never:
                continue
            new_tables = self._tables_of(activation, is_first)
            if activation.own_limit:
                apply_limit(UseLimit("all", is_shared=True), new_tables, activation.own_limit)
            tables.extend(new_tables)
        if self._kind == "spent" and any(map(needs_to_stay_on_the_field, tables)):
            activations, tables = [None], []
        self._effects.append(tables)
        self._awaits_activation = False

        is_played_card = any(table["when"] == ("activated",) for table in tables)
        if not is_played_card and _ABOUT_ITS_ACTIVATION.search(passage.text):
            self._may_be_activated = False
        if None in activations and _BINDS_EVERY_EFFECT.search(passage.text):
            self._reading.unread.append(passage.text)
            self._reading.is_blocked = True
        elif None in activations:
            self._give_up_on_effect(passage, opening, is_first)
        elif any(relevance.might_help(" ".join(each.unread_words)) for each in activations if each):
            self._reading.unread.append(passage.text)
        elif not tables:
            self._reading.idle.append(passage.text)

    def _tables_of(self, activation: Activation, is_first: bool) -> list[DraftTable]:
        opening = activation.opening
        is_card_activation = opening.phase == "activated"
        if is_first and not is_card_activation:
            has_no_other_timing = opening.triggers is None and not opening.phase
            is_used_elsewhere = opening.places or implied_places(activation)
            could_be_used_later = activation.is_optional and self._kind != "spent"
            is_bare = not could_be_used_later and not opening.copy_uses
            is_card_activation = has_no_other_timing and is_bare and not is_used_elsewhere
        if is_card_activation and not self._may_be_activated:
            return []
        return tables_of_activation(activation, is_card_activation)

    def _give_up_on_effect(self, passage: Passage, opening: str, is_first: bool) -> None:
        text = passage.text
        timing = opening or text.partition(",")[0]
        if not passage.is_effect and not is_first and not may_be_old_effect(text):
            self._give_up_on_rule(passage)
        elif relevance.may_answer_own_card(text) or relevance.waits_for_the_end_phase(text):
            self._note_unplayed(text)
        elif relevance.punishes_own_card(text):
            self._give_up_on_rule(passage)
        elif (opening or may_be_old_effect(timing)) and relevance.is_out_of_reach(timing):
            self._reading.idle.append(text)
        elif self._may_be_left_unused(text, is_first):
            self._note_unplayed(text)
        else:
            self._give_up_on_rule(passage)

    def _may_be_left_unused(self, text: str, is_first: bool) -> bool:
        if self._kind == "monster" and _BEGINS_WITH_ITS_COST.match(text):
            return True
        is_whole_spell = is_first and self._kind == "spent"
        return is_whole_spell or bool(_SAYS_YOU_CAN.search(text.partition(";")[0]))

    def _give_up_on_rule(self, passage: Passage) -> None:
        text = passage.text
        if _GIVES_AN_EFFECT.search(passage.sentences[0].text):
            is_harmless = not re.search("you cannot|neither player", text, re.I)
        elif _LOOKS_LIKE_A_LIMIT.search(text) and not passage.is_effect:
            is_harmless = False
        else:
            is_harmless = not relevance.might_hinder(text)
        if is_harmless:
            self._note_unplayed(text)
            return
        self._reading.unread.append(text)
        self._reading.is_blocked = True

    def _note_unplayed(self, text: str) -> None:
        notes = self._reading.unread if relevance.might_help(text) else self._reading.idle
        notes.append(text)

    def _add_plain_activation(self) -> None:
        """A card that stays on the field can be played for no effect, if nothing says more."""
        tables = [table for tables in self._effects for table in tables]
        activations = [table for table in tables if table["when"] == ("activated",)]
        if self._kind in ("lasting", "equip") and self._may_be_activated and not activations:
            activations = [{"when": ("activated",), "cost": (), "do": ()}]
            self._effects.append(activations)
        if self._kind != "equip":
            return
        for table in activations:
            if not any(step.get("to") == "equipped" for step in table["do"]):
                wearer = all_of(FACE_UP, self._reading.remark("equips_to") or "")
                host = {"choose": 1, "of": wearer, "from": ("monster zone",)}
                table["cost"] = (*table["cost"], {**host, "label": "wearer"})
                table["do"] = ({"move": SELF, "to": "equipped", "host": "wearer"}, *table["do"])

    def _limited_by(self, limit: UseLimit, effects_before: int) -> list[DraftTable]:
        if limit.scope == "procedure":
            return [table for table in self._reading.tables if table["when"] == "procedure"]
        effects = {
            "previous": self._effects[max(effects_before - 1, 0) : effects_before],
            "preceding": self._effects[:effects_before],
            "following": self._effects[effects_before:],
            "none": [],
        }.get(limit.scope, self._effects)
        tables = [table for tables in effects for table in tables]
        if limit.scope == "activation":
            return [table for table in tables if table["when"] == ("activated",)]
        if self._kind not in ("lasting", "equip") or limit.scope == "previous":
            return tables
        return [table for table in tables if not only_places_the_card(table)]
