"""Reads one activated effect: `opening: costs; actions.`, with its bullets and follow-ups."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from deckcli.effects.grammar import tokenize
from deckcli.effects.vocabulary import SELF
from deckcli.effects.yugioh.drafts import Keys, Steps, without
from deckcli.effects.yugioh.passages import Passage, may_be_old_effect, words_of
from deckcli.effects.yugioh.pronouns import UnclearError, finish
from deckcli.effects.yugioh.rules import ACTIONS
from deckcli.effects.yugioh.sentences import Clauses, Sentence, split_clauses
from deckcli.effects.yugioh.summons import RITUAL_SPELL
from deckcli.effects.yugioh.timings import OPENING, Opening

_ONE_OF = (
    r"(?:activate|apply|choose|select and activate) (?:1|one) of (?:these|the following) effects"
)
_MENU = re.compile(
    rf"(?P<before>.*?)(?:, then |^|(?<=can )){_ONE_OF}"
    r"(?P<each_once> \(but you can only use each effect of \"[^\"]*\" once per turn\))?"
    r"(?:, or if [^.;]*in sequence)?(?:, but (?P<rider>[^.;]*))?[.;:]?$",
    re.I,
)
_APPLY_ONE = re.compile(rf"{_ONE_OF}[.;:]?$", re.I)
_APPLY = re.compile(r"apply (?:this|the following) effect[.;:]?$", re.I)
_REVEAL_MENU = re.compile(
    rf"you can {_ONE_OF}, by revealing monster\(s\) in your hand with the listed Attribute\(s\);?$",
    re.I,
)
_YOU_CAN = re.compile(r"^you (?:can|may)(?: also)? ", re.I)
_LISTED_ATTRIBUTE = re.compile(r"(?:(\d) )?([A-Z]{4,6})")


class Activation(NamedTuple):
    """One way to use an effect."""

    opening: Opening
    cost: Steps = ()
    do: Steps = ()
    is_optional: bool = False
    unread_words: Sequence[str] = ()
    has_own_limit: bool = False


def read_activations(passage: Passage) -> list[Activation | None]:
    """One for each choice that the effect offers. None stands for one that is not understood."""
    return [_first_reading(readings) for readings in _choices(passage)]


def opening_of(passage: Passage) -> str:
    return split_clauses(passage.sentences[0].text).opening


def _first_reading(readings: Sequence[tuple[Clauses, bool]]) -> Activation | None:
    for clauses, has_own_limit in readings:
        activation = _read(clauses)
        if activation:
            return activation._replace(has_own_limit=has_own_limit)
    return None


def _choices(passage: Passage) -> Iterator[list[tuple[Clauses, bool]]]:
    """For each choice, the ways in which its text may be divided."""
    first, *rest = passage.sentences
    clauses = split_clauses(first.text)
    has_menu = first.bullets and not _APPLY.search(first.text)
    if has_menu or any(sentence.bullets and _APPLY_ONE.search(sentence.text) for sentence in rest):
        yield from ([choice] for choice in _menu(passage, clauses))
        return
    follow_ups = [_with_bullets(sentence) for sentence in rest]
    spliced = split_clauses(_with_bullets(first))
    divisions = [spliced] if passage.is_effect else [spliced, *_old_divisions(spliced.actions)]
    yield [(each._replace(actions=_joined(each.actions, *follow_ups)), False) for each in divisions]


def _with_bullets(sentence: Sentence) -> str:
    """`apply this effect` gives way to the words of its one bullet."""
    if len(sentence.bullets) == 1 and _APPLY.search(sentence.text):
        bullet = " ".join(each.text for each in sentence.bullets[0])
        return _APPLY.sub("", sentence.text) + bullet
    return sentence.whole_text()


def _joined(*sentences: str) -> str:
    return ". ".join(text.strip().removesuffix(".") for text in sentences if text.strip())


def _menu(passage: Passage, clauses: Clauses) -> Iterator[tuple[Clauses, bool]]:
    unreadable = (Clauses("", "", "?"), False)
    first, *rest = passage.sentences
    body = "; ".join(part for part in (clauses.costs, clauses.actions) if part)
    follow_ups = [sentence.whole_text() for sentence in rest]
    if first.bullets and _REVEAL_MENU.match(body):
        for bullet in first.bullets:
            listed = split_clauses(" ".join(each.text for each in bullet))
            revealed = [
                f"{count or 1} {attribute} monster"
                for count, attribute in _LISTED_ATTRIBUTE.findall(listed.opening)
            ]
            costs = f"You can reveal {' and '.join(revealed)} in your hand"
            yield Clauses(clauses.opening, costs, _joined(listed.actions, *follow_ups)), False
        return

    menu = _MENU.match(body)
    if menu is None or not first.bullets:
        yield unreadable
        return
    before = split_clauses(menu["before"].strip().removesuffix(";") + ";" * (";" in menu["before"]))
    for bullet in first.bullets:
        inner = split_clauses(" ".join(each.whole_text() for each in bullet))
        actions = _joined(inner.actions, menu["rider"] or "", *follow_ups)
        opening = ", ".join(part for part in (clauses.opening, inner.opening) if part)
        yield (
            _under_menu(before, inner._replace(opening=opening, actions=actions), body),
            bool(menu["each_once"]),
        )


def _under_menu(before: Clauses, bullet: Clauses, body: str) -> Clauses:
    """A bullet, with what the sentence says before it offers the choice."""
    lead = before.actions.strip()
    can = "You can " if _YOU_CAN.match(body) else ""
    if lead.lower() in ("you can", ""):
        lead = ""
    costs = [before.costs, bullet.costs]
    actions = bullet.actions
    if lead and (before.costs or "apply" in body.lower()):
        separator = " " if lead.endswith("you can") else ", then "
        actions = f"{lead}{separator}{actions}"
    elif lead:
        costs.insert(0, lead)
    cost_text = ", then ".join(_YOU_CAN.sub("", cost) for cost in costs if cost)
    if cost_text:
        return Clauses(bullet.opening, can + cost_text, actions)
    return Clauses(bullet.opening, "", can + _YOU_CAN.sub("", actions))


def _old_divisions(text: str) -> Iterator[Clauses]:
    openings = [("", text)]
    if may_be_old_effect(text):
        openings += [(text[: m.start()], text[m.end() :]) for m in re.finditer(", ", text)][::-1]
    for opening, body in openings:
        if opening:
            yield Clauses(opening, "", body)
        for match in re.finditer(" to (?=[A-Za-z])", body):
            yield Clauses(opening, body[: match.start()], body[match.end() :])


def _read(clauses: Clauses) -> Activation | None:
    opening = OPENING.read(tokenize(clauses.opening)) if clauses.opening else Opening()
    if opening is None:
        return None
    if opening.is_never:
        return Activation(opening)
    first_part = clauses.costs or clauses.actions
    is_optional = opening.is_optional or bool(_YOU_CAN.match(first_part))
    cost: Steps | None = ()
    action_text = clauses.actions
    if clauses.costs:
        cost_text = re.sub("^activate this card by ", "", clauses.costs, flags=re.I)
        cost = ACTIONS.read(words_of(_YOU_CAN.sub("", cost_text)))
    else:
        action_text = _YOU_CAN.sub("", action_text)
    words = words_of(action_text)
    do = ACTIONS.read(words) if words[:3] != ["activate", "this", "card"] else None
    if do is None:
        do = RITUAL_SPELL.read(words)
    if do is None and words[:4] == ["activate", "this", "card", "by"]:
        cost, do = ACTIONS.read(words[4:]), ()
    if cost is None or do is None:
        return None

    has_event_card = any("of" in trigger for trigger in opening.triggers or ())
    try:
        finished = finish(cost, do, has_event_card)
    except UnclearError:
        return None
    if not finished.is_possible:
        return Activation(opening._replace(phase="never"))
    return Activation(opening, finished.cost, finished.do, is_optional, finished.unread_words)


def tables_of_activation(activation: Activation, is_card_activation: bool) -> list[dict[str, Any]]:
    """One for each different event that sets it off."""
    opening = activation.opening
    table: dict[str, Any] = {"cost": activation.cost, "do": activation.do, "if": opening.conditions}
    if opening.copy_uses:
        table.update(limit="once per turn per copy", times=opening.copy_uses)
    if opening.is_first_action:
        table["first_action"] = True
    if is_card_activation:
        if activation.is_optional and opening.phase == "activated":
            steps = (*activation.cost, *activation.do)
            table.update(cost=(), do=({"either": (steps,), "optional": True},))
        return [{"when": ("activated",), **table}]

    places = opening.places or implied_places(activation)
    if opening.triggers is None:
        is_mandatory = bool(opening.phase) and not activation.is_optional
        when = opening.phase or "main phase"
        return [{"when": (when,), "in": places, "mandatory": is_mandatory, **table}]
    table["mandatory"] = not activation.is_optional
    return [
        {"when": when, "in": places if "of" in event else opening.places, "event": event, **table}
        for when, event in _by_event(opening, activation.is_optional)
    ]


def implied_places(activation: Activation) -> tuple[str, ...]:
    """Where the first step about the card itself takes it from."""
    for step in _flattened((*activation.cost, *activation.do)):
        is_about_itself = SELF in (step.get("move"), step.get("reveal"), *step.get("with", ()))
        if is_about_itself or SELF in step.get("using", {}).get("with", ()):
            return tuple(step.get("from", ())) if is_about_itself else ()
    return ()


def _flattened(steps: Steps) -> Iterator[Keys]:
    for step in steps:
        yield step
        for branch in step.get("either", ()):
            yield from _flattened(branch)


def _by_event(opening: Opening, is_optional: bool) -> list[tuple[tuple[str, ...], Keys]]:
    grouped: list[tuple[tuple[str, ...], Keys]] = []
    for trigger in opening.triggers or ():
        event = without(trigger, "when") if is_optional else without(trigger, "when", "can_miss")
        if grouped and grouped[-1][1] == event:
            grouped[-1] = ((*grouped[-1][0], trigger["when"]), event)
        else:
            grouped.append(((trigger["when"],), event))
    return grouped
