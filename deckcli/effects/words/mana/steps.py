"""The steps of an effect in words."""

from deckcli.base.words import pluralize
from deckcli.effects.language import Lock, Step
from deckcli.effects.vocabulary import ALL, ANY_NUMBER
from deckcli.effects.words.common_steps import CommonStepWords
from deckcli.effects.words.mana.parts import ManaPartWords, in_places, noun_in, place

_DESTINATIONS = {
    "shields": "face down among your shields",
    "top of deck": "on top of your deck",
    "bottom of deck": "on the bottom of your deck",
}
_EXTRA_TURNS = {
    "free": "take an extra turn",
    "then lose": "take an extra turn, and lose the game at its end",
}
_LOCKS = {"tap ability": "tap abilities cannot be used", "untap mana": "your mana does not untap"}


class ManaStepWords(CommonStepWords):
    def __init__(self, parts: ManaPartWords, *, is_continuous: bool) -> None:
        super().__init__(parts.conditions, is_continuous=is_continuous)
        self._parts = parts
        self._cards = parts.cards

    def _whole_action(self, step: Step) -> str:
        words = self._action(step)
        if step.for_each:
            words += f", for each {self._parts.each(step.for_each)}"
        if step.grant is not None and not self._is_continuous:
            words = f"this turn, {words}"
        return words

    def _needs_if_you_like(self, step: Step) -> bool:
        return step.optional and not _may_be_done_in_part(step)

    def _action(self, step: Step) -> str:
        if step.move is not None:
            return self._move(step, step.move)
        if step.grant is not None:
            return self._grant(step, step.grant)
        for verb, amount in (("choose", step.choose), ("tap", step.tap), ("untap", step.untap)):
            if amount is not None:
                return f"{verb} {self._picked(step, amount)}"
        if step.either:
            return self._either(step)
        if step.lock:
            return self._lock(step.lock)
        if step.extra_turn:
            return _EXTRA_TURNS[step.extra_turn]
        if step.aside:
            return f"({step.aside}: this changes nothing here)"
        return self._from_the_top(step)

    def _from_the_top(self, step: Step) -> str:
        up_to = "up to " if _may_be_done_in_part(step) else ""
        if step.draw:
            return f"draw {up_to}{pluralize(step.draw, 'card')}"
        if step.mill:
            return f"put {up_to}{_top_of_deck(step.mill)} {_destination(step)}"
        looking = f"look at {_top_of_deck(step.look)}"
        most = step.up_to or 1
        if step.to == "top of deck" and most >= step.look and not step.of:
            return f"{looking}, and put them back in any order"
        taken = f"up to {self._cards.counted(most, step.of)} from there {_into(step.to or 'hand')}"
        return f"{looking}, and put {taken} and the rest {_into(step.rest or 'bottom of deck')}"

    def _move(self, step: Step, amount: int | str) -> str:
        if step.from_ == ("opponent's shields",):
            shields = f"{_amount(step, amount)} of your opponent's shields"
            if step.how == "break":
                return f"this creature breaks {shields}"
            return f"put {shields} into their graveyard"
        if step.how:
            return f"{step.how} {self._picked(step, amount, is_moved=step.how == 'discard')}"

        cards = self._picked(step, amount, is_moved=True)
        words = f"put {cards} {_destination(step)}"
        if step.from_ == ("deck",):
            words = f"search, and {words}"
        if step.to == "deck":
            words = f"shuffle {cards} into your deck"
        if step.from_ == ("shields",) and step.to == "hand":
            words += ", and may use" if step.shield_triggers else ", and use no"
            words += " shield triggers"
        if step.gains:
            words += f" (it {self._parts.gains(step.gains)})"
        return words

    def _grant(self, step: Step, amount: int | str) -> str:
        gains = self._parts.gains(step.gains) if step.gains else "is unchanged"
        if amount == ALL:
            cards = self._cards.one(step.of, noun_in(step.from_))
            other = "other " if step.except_ else ""
            return f"each {other}{cards} {in_places(step.from_)} {gains}"
        cards = self._picked(step, amount)
        if step.up_to or (isinstance(amount, int) and amount > 1):
            return f"each of {cards} {gains}"
        return f"{cards} {gains}"

    def _lock(self, lock: Lock) -> str:
        if lock.no == "shield trigger":
            return f"you cannot use the shield triggers of {self._cards.several(lock.of)}"
        return _LOCKS.get(lock.no) or f"you cannot play {self._cards.several(lock.of)}"

    def _picked(self, step: Step, amount: int | str, is_moved: bool = False) -> str:
        if isinstance(amount, str) and amount != ALL:
            words = [self._parts.label(amount)]
            if step.of:
                words.append(f"(if {self._cards.a(step.of)})")
        else:
            is_one = (step.up_to or amount) == 1
            describe = self._cards.one if is_one else self._cards.several
            words = [_amount(step, amount), describe(step.of, noun_in(step.from_))]
            if step.up_to == ANY_NUMBER and not amount:
                words.insert(1, "of")
            if step.except_:
                words.insert(-1, "other")
        if step.label:
            words.append(self._parts.label(step.label))
        if step.from_:
            words.append(f"from {place(step.from_[0])}" if is_moved else in_places(step.from_))
        return " ".join(words)


def _may_be_done_in_part(step: Step) -> bool:
    return step.optional and (step.draw > 0 or step.mill > 1)


def _amount(step: Step, amount: int | str) -> str:
    if step.up_to is None or step.up_to == amount:
        return str(amount)
    if amount:
        return f"{amount} to {step.up_to}"
    return "any number" if step.up_to == ANY_NUMBER else f"up to {step.up_to}"


def _destination(step: Step) -> str:
    words = _into(step.to or "graveyard")
    return f"{words} tapped" if step.tapped else words


def _into(destination: str) -> str:
    return _DESTINATIONS.get(destination) or f"into {place(destination)}"


def _top_of_deck(cards: int) -> str:
    return "the top card of your deck" if cards == 1 else f"the top {cards} cards of your deck"
