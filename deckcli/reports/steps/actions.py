"""Puts what one play does into words, such as `add Sangan from the Deck to the hand`."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from deckcli.base.words import join_words, pluralize
from deckcli.effects.language import Grant, Step
from deckcli.effects.vocabulary import SELF
from deckcli.effects.words.steps import life_lost
from deckcli.model import Card
from deckcli.reports.steps.zones import ToldPlay, host_zone, zone_name
from deckcli.simulate.lines import BLANK, Change, Play
from deckcli.simulate.odds.line_facts import steps_in

_AREA_NAMES = {
    "hand": "the hand",
    "deck": "the Deck",
    "extra deck": "the Extra Deck",
    "graveyard": "the GY",
    "banished": "banishment",
    "monster zone": "the field",
    "spell zone": "the field",
    "materials": "the Xyz Materials",
}
_PLACED_IN = {
    "place": "face-up in the Spell & Trap Zone",
    "field zone": "face-up in the Field Zone",
    "pendulum zone": "in a Pendulum Zone",
}
_FROM_THE_FIELD = " from the field"
_THIS_CARD = "this card"
_UNSAID = ("activate", "rule")


class Action(NamedTuple):
    verb: str
    rest: str

    def command(self) -> str:
        return f"{self.verb} {self.rest}"

    def gerund(self) -> str:
        """As a cost is told: `sending Sangan to the GY`."""
        stem = "Sett" if self.verb == "Set" else self.verb.removesuffix("e")
        return f"{stem}ing {self.rest}"


def actions_of(told: ToldPlay) -> list[Action]:
    """Cards that fare alike are told together, and materials with their Summon."""
    play = told.play
    changes = [change for change in play.changes if _is_worth_telling(change, play)]
    actions = []
    for _, alike in groupby(changes, key=_fate):
        group = list(alike)
        if _is_summon(group[0]):
            actions.append(_summon(group, changes, play))
        elif not any(_is_material_of(group[0], other) for other in changes):
            actions.extend(_other_actions(group, told))
    return actions


def _is_worth_telling(change: Change, play: Play) -> bool:
    if change.how in _UNSAID:
        return False
    if change.kind == "choose" and play.kind != "activate":
        # The next words name the card anyway.
        return not any(other.card is change.card for other in play.changes if other.kind == "move")
    # Materials go with their Xyz Monster.
    return not (change.origin == "materials" and change.how == "material" and not change.step)


def _fate(change: Change) -> tuple[object, ...]:
    is_told_by_its_step = change.kind not in ("move", "reveal", "choose") or _is_summon(change)
    step = id(change.step) if is_told_by_its_step else None
    origin = _AREA_NAMES.get(change.origin or "")
    return (change.kind, change.how, origin, change.destination, host_zone(change), step)


def _is_summon(change: Change) -> bool:
    return change.destination == "monster zone" and change.how.endswith("summon")


def _is_material_of(change: Change, summon: Change) -> bool:
    if change.kind != "move" or _is_summon(change) or not _is_summon(summon):
        return False
    if change.step is None:
        return change.how in ("material", "tribute")
    return change.step is summon.step


def _summon(group: Sequence[Change], changes: Sequence[Change], play: Play) -> Action:
    first = group[0]
    verb = first.how.title().replace("Contact", "Special")
    materials = [change for change in changes if _is_material_of(change, first)]
    if verb == "Normal Summon" and materials:
        verb = "Tribute Summon"

    words = _names(group)
    is_from_usual_place = first.origin in ("hand", "extra deck") and verb != "Special Summon"
    if _is_own_card(group, play):
        words = _THIS_CARD
    elif first.origin == "spell zone":
        words += " from the Spell & Trap Zone"
    elif first.origin and not is_from_usual_place:
        words += _from(first)
    level = _chosen_token_level(first, play)
    if level:
        words += f" as Level {level}"
    if first.step and first.step.face_down:
        words += " face-down"
    zones = [zone_name(change.to_zone) for change in group if change.to_zone is not None]
    if len(zones) == len(group):
        words += f" to {join_words(zones)}"
    elif zones:
        words += f" ({_zone_of_each(group)})"
    if materials:
        words += _using(materials)
    return Action(verb, words)


def _chosen_token_level(change: Change, play: Play) -> int | None:
    """None unless the effect offers tokens of that name with other Levels."""
    token = change.step.gains if change.step else None
    if change.kind != "token" or token is None or play.effect is None:
        return None
    offered = [step.gains for step in steps_in(play.effect.do) if step.token and step.gains]
    levels = {other.level for other in offered if other.name == token.name}
    return token.level if len(levels) > 1 else None


def _zone_of_each(group: Sequence[Change]) -> str:
    placed = []
    for change in group:
        if change.to_zone is not None:
            placed.append(f"{_names([change])} to {zone_name(change.to_zone)}")
    return join_words(placed)


def _using(materials: Sequence[Change]) -> str:
    """Where they come from and go to is said only if it is not from the field to the GY."""
    sources = list(dict.fromkeys(map(_from, materials)))
    parts = []
    for source in sources:
        group = [change for change in materials if _from(change) == source]
        parts.append(_names(group) + ("" if sources == [_FROM_THE_FIELD] else source))
    words = join_words(parts)

    destinations = {change.destination for change in materials}
    them = "it" if len(materials) == 1 else "them"
    if materials[0].how == "tribute":
        return f", Tributing {words}"
    if materials[0].how == "destroy":
        return f" using {words}, destroying {them}"
    if materials[0].step and destinations == {"banished"}:
        return f" using {words}, banishing {them}"
    if materials[0].step and _returns_to_deck(materials[0].step):
        return f" using {words}, returning {them} to the Deck"
    return f" using {words}"


def _returns_to_deck(step: Step) -> bool:
    return step.using is not None and step.using.to.endswith("deck")


def _other_actions(group: Sequence[Change], told: ToldPlay) -> list[Action]:
    first = group[0]
    play = told.play
    if first.kind == "move":
        return [_move(group, told)]
    if first.kind == "choose":
        verb = "target" if play.kind == "activate" else "choose"
        return [Action(verb, _names(group) + _in(first))]
    if first.kind == "reveal":
        cards = _THIS_CARD if _is_own_card(group, play) else _names(group) + _in(first)
        return [Action("reveal", cards)]
    if first.step is None:
        return []
    if first.kind == "grant":
        return _grant(group, first.step.gains)
    return _cardless_actions(first.step)


def _move(group: Sequence[Change], told: ToldPlay) -> Action:
    first = group[0]
    play = told.play
    names = _names(group)
    source = _from(first)
    if _is_own_card(group, play):
        names, source = _THIS_CARD, ""
    host = told.hosts.get(host_zone(first))
    host_name = host.name if host else "the monster"
    source_unless_field = "" if source == _FROM_THE_FIELD else source
    match first.how:
        case "discard":
            return Action("discard", names)
        case "detach":
            return Action("detach", f"{names} from {host_name}")
        case "tribute":
            return Action("Tribute", names + source_unless_field)
        case "destroy":
            return Action("destroy", names + (_in(first) if source else ""))
        case "set":
            return Action("Set", names + ("" if play.kind == "set" else source))
        case "equip":
            return Action("equip", f"{names}{source} to {host_name}")
        case "face-down":
            return Action("banish", f"{names}{source}, face-down")
        case "pendulum zone" if len(group) > 1:
            return Action("place", f"{names}{source} in the Pendulum Zones")
        case how if how in _PLACED_IN:
            return Action("place", f"{names}{source} {_PLACED_IN[how]}")
    if first.destination == "materials":
        return Action("attach", f"{names}{source} to {host_name}")
    return _plain_move(first, names + source)


def _plain_move(change: Change, cards: str) -> Action:
    asked_for = change.step.to if change.step else None
    match change.destination:
        case "hand":
            verb = "return" if change.origin in ("monster zone", "spell zone") else "add"
            return Action(verb, f"{cards} to the hand")
        case "banished":
            return Action("banish", cards)
        case "deck" if asked_for in ("top of deck", "bottom of deck"):
            end = "top" if asked_for == "top of deck" else "bottom"
            return Action("place", f"{cards} on the {end} of the Deck")
        case "deck":
            return Action("shuffle", f"{cards} into the Deck")
        case "extra deck" if asked_for in ("graveyard", "extra deck") and _is_pendulum(change):
            return Action("send", f"{cards} to the Extra Deck, face-up")
        case "extra deck":
            return Action("return", f"{cards} to the Extra Deck")
        case "monster zone" if change.to_zone is not None:
            return Action("move", f"{cards} to {zone_name(change.to_zone)}")
        case None:
            return Action("remove", cards)
        case area:
            return Action("send", f"{cards} to {_AREA_NAMES[area]}")


def _grant(group: Sequence[Change], gains: Grant | None) -> list[Action]:
    """Only what a later Summon may rest on."""
    if gains is None:
        return []
    if gains.level or gains.add_level or gains.level_of or gains.add_level_of:
        group = [change for change in group if _can_have_a_level(change)]
    if not group:
        return []
    names = _names(group)
    traits = [trait for trait in (gains.name, gains.attribute, gains.race) if trait]
    if gains.level is not None:
        traits.append(f"Level {gains.level}")
    if "tuner" in gains.keywords:
        traits.append("a Tuner")

    actions = []
    if traits:
        actions.append(Action("make", f"{names} {join_words(traits)}"))
    if gains.add_level:
        verb = "increase" if gains.add_level > 0 else "reduce"
        actions.append(Action(verb, f"the Level of {names} by {abs(gains.add_level)}"))
    if gains.level_of or gains.add_level_of:
        actions.append(Action("change", f"the Level of {names}"))
    return actions


def _cardless_actions(step: Step) -> list[Action]:
    """A lock is no action: `locks` tells it."""
    if step.draw:
        return [Action("draw", pluralize(step.draw, "card"))]
    if step.look:
        return [Action("look", f"at {_top_cards(step.look)} and take one, if you can")]
    if step.mill and step.to == "banished":
        return [Action("banish", _top_cards(step.mill))]
    if step.mill:
        return [Action("send", f"{_top_cards(step.mill)} to the GY")]
    if step.pay:
        return [Action(step.told_as, life_lost(step))]
    if step.extra_summon:
        return [Action("gain", "an extra Normal Summon")]
    if step.at_end_of_turn:
        return [Action("finish", "it in the End Phase")]
    return []


def _top_cards(count: int) -> str:
    return "the top card of the Deck" if count == 1 else f"the top {count} cards of the Deck"


def _is_own_card(group: Sequence[Change], play: Play) -> bool:
    """Whether an activated effect does this to its own card alone, and not to another copy."""
    step = group[0].step
    is_activated = play.kind in ("activate", "resolve")
    return (
        is_activated and len(group) == 1 and step is not None and SELF in (step.move, step.reveal)
    )


def _names(group: Sequence[Change]) -> str:
    copies = Counter(change.card for change in group)
    return join_words([_copies_name(card, count) for card, count in copies.items() if card])


def _copies_name(card: Card, count: int) -> str:
    if card is BLANK:
        return pluralize(count, "spare card")
    return card.name if count == 1 else f"{count} copies of {card.name}"


def _from(change: Change) -> str:
    return f" from {_AREA_NAMES[change.origin]}" if change.origin else ""


def _in(change: Change) -> str:
    if change.origin in (None, "monster zone", "spell zone"):
        return ""
    return f" in {_AREA_NAMES[change.origin or '']}"


def _can_have_a_level(change: Change) -> bool:
    return change.card is not None and {"Xyz", "Link"}.isdisjoint(change.card.values("type"))


def _is_pendulum(change: Change) -> bool:
    return change.card is not None and "Pendulum" in change.card.values("type")
