"""Finishes an effect's steps: works out its pronouns, and drops what needs the opponent."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from deckcli.effects.vocabulary import ALL, EVENT, HOST, SELF
from deckcli.effects.yugioh.drafts import (
    BOTH,
    IMPOSSIBLE,
    IT,
    PREVIOUS,
    THAT,
    Conditions,
    Keys,
    Steps,
    merged,
    without,
)

_VERBS = ("move", "choose", "reveal", "grant")
_TO_THE_FIELD = ("field", "main monster zone", "extra monster zone", "linked zone")
_LABEL_KEYS = {*_VERBS, "among", "host", "over", "card", "named_as", "level_of", "add_level_of"}
_UNSEEN = "@unseen"
_LABEL_LIST_KEYS = {"except", "with"}


class UnclearError(Exception):
    """A pronoun or a remark has nothing that it could be about."""


class Mention(NamedTuple):
    label: str
    marks: frozenset[str]
    """What was done to the cards, as in `@destroy`."""
    is_in_cost: bool


class Finished(NamedTuple):
    cost: Steps
    do: Steps
    is_possible: bool
    unread_words: tuple[str, ...]
    """Of the optional clauses that were left out."""
    conditions: Conditions = ()


def finish(cost: Steps, do: Steps, has_event_card: bool, conditions: Conditions = ()) -> Finished:
    """Raises `UnclearError`."""
    resolver = _Resolver(has_event_card)
    possible_cost = resolver.possible(_amended(cost))
    possible_do = resolver.possible(_amended(do))
    if possible_cost is None or possible_do is None:
        return Finished((), (), is_possible=False, unread_words=())
    resolved_conditions = tuple(map(resolver.resolved, conditions))
    resolved_cost = resolver.steps(possible_cost, is_cost=True)
    resolved_do = resolver.steps(possible_do, is_cost=False)
    return Finished(
        cost=resolver.less_unused_labels(resolved_cost),
        do=resolver.less_unused_labels(resolved_do),
        is_possible=True,
        unread_words=tuple(resolver.unread_words),
        conditions=resolved_conditions,
    )


def _amended(steps: Steps) -> Steps:
    """A remark such as "this is treated as an Xyz Summon" is about the last Summon."""
    result: list[Keys] = []
    for step in steps:
        if "either" in step:
            step = {**step, "either": tuple(_amended(branch) for branch in step["either"])}
        if "amends" not in step:
            result.append(step)
            continue
        summons = [index for index, each in enumerate(result) if each.get("to") in _TO_THE_FIELD]
        amended = merged(result[summons[-1]], step["amends"]) if summons else None
        if amended is None:
            raise UnclearError
        result[summons[-1]] = amended
    return tuple(result)


class _Resolver:
    def __init__(self, has_event_card: bool) -> None:
        self._first_subject = EVENT if has_event_card else SELF
        self._mentions: list[Mention] = []
        self._used = {"target"}
        self._labels_made = 0
        self.unread_words: list[str] = []

    def possible(self, steps: Steps) -> Steps | None:
        """None if a step that must be done cannot be."""
        kept = []
        for step in steps:
            if "either" in step:
                branches = [self.possible(branch) for branch in step["either"]]
                possible_branches = tuple(branch for branch in branches if branch is not None)
                step = {**step, "either": possible_branches}
            if "at_end_of_turn" in step:
                later = self.possible(step["at_end_of_turn"])
                step = {**step, "at_end_of_turn": later} if later else IMPOSSIBLE
            if "unread" in step:
                self.unread_words.extend(step["words"])
            elif "impossible" not in step and step.get("either") != ():
                kept.append(step)
            elif not step.get("optional"):
                return None
        return tuple(kept)

    def steps(self, steps: Steps, is_cost: bool) -> Steps:
        return tuple(self._step(step, is_cost) for step in steps)

    def less_unused_labels(self, steps: Steps) -> Steps:
        result = []
        for step in steps:
            if step.get("label") not in self._used:
                step = without(step, "label")
            if "either" in step:
                step = {**step, "either": tuple(map(self.less_unused_labels, step["either"]))}
            if "at_end_of_turn" in step:
                step = {**step, "at_end_of_turn": self.less_unused_labels(step["at_end_of_turn"])}
            result.append(step)
        return tuple(result)

    def _step(self, draft: Keys, is_cost: bool) -> Keys:
        inner = ("either", "at_end_of_turn", "together")
        step = self.resolved(without(draft, *inner))
        step = self._narrowed(step, draft)
        if "either" in draft:
            step["either"] = self._branches(draft["either"], is_cost)
        if "at_end_of_turn" in draft:
            step["at_end_of_turn"] = self.steps(draft["at_end_of_turn"], is_cost)
        self._note(step, is_cost, is_together=bool(draft.get("together")))
        if step.get("of") == "":
            del step["of"]
        return step

    def _narrowed(self, step: dict[str, Any], draft: Keys) -> dict[str, Any]:
        """Of two lots of targets, "that monster you control" is the one that is there."""
        lots = sum(each.label == "target" and each.is_in_cost for each in self._mentions)
        if lots > 1 and draft.get("move") == THAT and "from" in step:
            return {**step, "move": 1, "among": "target"}
        return step

    def _branches(self, branches: tuple[Steps, ...], is_cost: bool) -> tuple[Steps, ...]:
        """Each branch starts from the same mentions, and gives its cards the same labels."""
        before = self._mentions
        labels_before = self._labels_made
        most_labels = labels_before
        resolved = []
        for branch in branches:
            self._mentions = list(before)
            self._labels_made = labels_before
            resolved.append(self.steps(branch, is_cost))
            most_labels = max(most_labels, self._labels_made)
        self._labels_made = most_labels
        return tuple(resolved)

    def _note(self, step: dict[str, Any], is_cost: bool, is_together: bool) -> None:
        amount = next((step[verb] for verb in _VERBS if verb in step), None)
        if amount is None and not {"summon", "token", "draw", "mill"} & set(step):
            return
        names_its_cards = isinstance(amount, str) and amount != ALL
        if is_together and self._mentions and self._mentions[-1].label not in (SELF, EVENT, HOST):
            label = step.setdefault("label", self._mentions[-1].label)
            if "move" not in step and not names_its_cards:
                step["except"] = (*step.get("except", ()), label)
                self._used.add(label)
        elif names_its_cards and "label" not in step:
            label = amount
        else:
            self._labels_made += 1
            label = step.setdefault("label", f"card {self._labels_made}")
        self._mentions.append(Mention(label, _marks(step), is_cost))

    def resolved(self, draft: Keys) -> dict[str, Any]:
        resolved: dict[str, Any] = {}
        for key, value in draft.items():
            if isinstance(value, Mapping):
                value = self.resolved(value)
            elif key in _LABEL_LIST_KEYS:
                value = tuple(map(self._label, value))
            elif isinstance(value, tuple):
                value = tuple(self.resolved(v) if isinstance(v, Mapping) else v for v in value)
            elif isinstance(value, str) and (key in _LABEL_KEYS or (key == "to" and "is" in draft)):
                value = self._label(value)
            resolved[key] = value
        return resolved

    def _label(self, written: str) -> str:
        label = self._meant_by(written) if written.startswith("@") else written
        if label == "target" and not any(each.label == label for each in self._mentions):
            raise UnclearError
        self._used.add(label)
        return label

    def _meant_by(self, pronoun: str) -> str:
        mentions = self._mentions
        targets = [each for each in mentions if each.label == "target"]
        others = [each for each in mentions if each.label != SELF]
        is_after_a_draw = bool(mentions) and _UNSEEN in mentions[-1].marks
        if is_after_a_draw and pronoun in (IT, THAT):
            raise UnclearError  # no line may rest on what the card turns out to be
        if pronoun == BOTH:
            label = self._meant_by(IT)
            if label in (SELF, EVENT, HOST):
                raise UnclearError  # each of these is one card
            return label
        if pronoun == IT:
            is_now_equipped = bool(mentions) and "@equipped" in mentions[-1].marks
            if is_now_equipped and mentions[-1].label == SELF and targets:
                return "target"
            if mentions and not mentions[-1].is_in_cost:
                return mentions[-1].label
            candidates = targets or others or mentions
            return candidates[-1].label if candidates else self._first_subject
        if pronoun == PREVIOUS:
            if not mentions or mentions[-1].label in ("target", SELF):
                raise UnclearError
            return mentions[-1].label
        if pronoun == THAT:
            candidates = targets or others
            if candidates:
                return candidates[-1].label
        else:
            candidates = [each for each in mentions if pronoun in each.marks]
            if candidates:
                return candidates[-1].label
        if self._first_subject == EVENT:
            return EVENT
        raise UnclearError


def _marks(step: Keys) -> frozenset[str]:
    marks = {f"@{step[key]}" for key in ("to", "how") if key in step}
    if "draw" in step or "mill" in step:
        marks.add(_UNSEEN)
    if "reveal" in step:
        marks.add("@revealed")
    if step.get("to") in _TO_THE_FIELD or "summon" in step or "token" in step:
        marks.add("@summoned")
    return frozenset(marks)
