"""The steps of an effect in words."""

from collections.abc import Iterator

from deckcli.base.words import pluralize
from deckcli.effects.language import Step
from deckcli.effects.vocabulary import ALL, SELF
from deckcli.effects.words import terms
from deckcli.effects.words.cards import a_card, capitalised_terms, cards_in_words, counted_cards
from deckcli.effects.words.common_steps import CommonStepWords
from deckcli.effects.words.parts import PartWords

_MOVES = {
    "hand": "add {cards} to your hand",
    "deck": "shuffle {cards} into your Deck",
    "extra deck": "put {cards} in your Extra Deck",
    "graveyard": "send {cards} to the GY",
    "banished": "banish {cards}",
    "field": "Special Summon {cards}",
    "monster zone": "Special Summon {cards}",
    "main monster zone": "Special Summon {cards} to {place}",
    "extra monster zone": "Special Summon {cards} to {place}",
    "linked zone": "Special Summon {cards} to {place}",
    "materials": "attach {cards} to {host}",
    "equipped": "equip {cards} to {host}",
    "set": "Set {cards}",
    "top of deck": "put {cards} on {place}",
    "bottom of deck": "put {cards} on {place}",
}
_PLACING = "place {cards} face-up in {place}"


class StepWords(CommonStepWords):
    def __init__(self, parts: PartWords, *, is_cost: bool, is_continuous: bool) -> None:
        super().__init__(parts.conditions, is_continuous=is_continuous)
        self._parts = parts
        self._game = parts.game
        self._is_cost = is_cost

    def _whole_action(self, step: Step) -> str:
        words = self._action(step)
        if step.gains and step.grant is None:
            words += f" (it {self._parts.gains(step.gains)})"
        return words

    def _action(self, step: Step) -> str:
        if step.move is not None:
            return self._move(step, step.move)
        if step.choose is not None:
            verb = "target" if self._is_cost else "choose"
            return f"{verb} {self._picked(step, step.choose, is_moved=False)}"
        if step.reveal is not None:
            return f"reveal {self._picked(step, step.reveal, is_moved=False)}"
        if step.grant is not None:
            return self._grant(step, step.grant)
        if step.summon:
            return self._summon(step, step.summon)
        if step.lock:
            return self._parts.lock(step.lock, self._is_continuous)
        if len(step.either) == 1:
            return f"({self.steps(step.either[0])})"
        if step.either:
            return self._either(step)
        if step.at_end_of_turn:
            return f"in the End Phase ({self.steps(step.at_end_of_turn)})"
        return self._action_without_choice(step)

    def _action_without_choice(self, step: Step) -> str:
        if step.draw:
            return f"draw {pluralize(step.draw, 'card')}"
        if step.look:
            taken = counted_cards(1, step.of, self._game)
            return f"look at {_top_of_deck(step.look)}, and add {taken} from there to your hand"
        if step.mill:
            words = _MOVES[step.to or "graveyard"].format(cards=_top_of_deck(step.mill))
            return f"{words} face-down" if step.face_down else words
        if step.token:
            tokens = pluralize(step.token, "Token") + self._mark(step)
            return f"Special Summon {tokens}{self._to_zone(step)}"
        if step.extra_summon:
            monster = a_card(step.of, self._game) if step.of else "a monster"
            return f"you can Normal Summon {monster} in addition to your Normal Summon"
        if step.pay:
            return f"{step.told_as} {life_lost(step)}"
        if step.damage:
            return f"inflict {step.damage} damage to your opponent"
        if step.opponent_gains:
            return f"your opponent gains {step.opponent_gains} LP"
        return f"({step.aside}: this changes nothing here)"

    def _move(self, step: Step, amount: int | str) -> str:
        destination = step.to or "graveyard"
        template = _MOVES.get(destination, _PLACING)
        if step.how and destination == "graveyard":
            template = capitalised_terms(step.how) + " {cards}"
        elif step.how:
            template += f", which counts as a {capitalised_terms(step.how)}"
        elif step.from_ == ("materials",) and destination == "graveyard":
            template = "detach {cards}"
        clauses = [
            template.format(
                cards=self._picked(step, amount, is_moved=True),
                place=self._place(step, destination),
                host=self._host(step),
            )
        ]
        if step.face_down:
            clauses.append("face-down")
        if step.over:
            clauses.append(f"using {self._parts.label(step.over)} as its Xyz Material")
        if step.counts_as:
            clauses.append(f"treated as {terms.summon(step.counts_as)}")
        if step.ignoring_conditions:
            clauses.append("ignoring its Summoning conditions")
        return ", ".join(clauses)

    def _grant(self, step: Step, amount: int | str) -> str:
        gains = self._parts.gains(step.gains) if step.gains else "is unchanged"
        cards = self._picked(step, amount, is_moved=False)
        is_several = amount == ALL or step.up_to or (isinstance(amount, int) and amount > 1)
        return f"of {cards}, each {gains}" if is_several else f"{cards} {gains}"

    def _summon(self, step: Step, kind: str) -> str:
        if kind == "contact":
            words = "Special Summon this card with its materials"
        else:
            monster = counted_cards(1, step.of, self._game) if step.of else "1 monster"
            details = [monster + self._mark(step), *self._whereabouts(step, is_moved=True)]
            words = f"{kind.title()} Summon {' '.join(details)}"
        clauses = [words + self._to_zone(step), *self._restrictions(step)]
        if step.using:
            clauses.append(self._parts.using(step.using))
        if step.ignoring_conditions:
            clauses.append("ignoring its Summoning conditions")
        return ", ".join(clauses)

    def _picked(self, step: Step, amount: int | str, *, is_moved: bool) -> str:
        cards = self._amount(step, amount) + self._mark(step)
        return " ".join([cards, *self._whereabouts(step, is_moved), *self._restrictions(step)])

    def _amount(self, step: Step, amount: int | str) -> str:
        if amount == ALL:
            return f"all {self._parts.plural(step.of)}"
        if isinstance(amount, str):
            label = self._parts.label(amount)
            return f"{label} (if {a_card(step.of, self._game)})" if step.of else label
        if step.up_to is None or step.up_to == amount:
            return counted_cards(amount, step.of, self._game)
        cards = cards_in_words(step.of, self._game, plural=step.up_to > 1)
        return f"{amount} to {step.up_to} {cards}" if amount else f"up to {step.up_to} {cards}"

    def _mark(self, step: Step) -> str:
        return f" {self._parts.label(step.label)}" if step.label else ""

    def _host(self, step: Step) -> str:
        return "your monsters" if step.host == ALL else self._parts.label(step.host or SELF)

    def _place(self, step: Step, destination: str) -> str:
        if destination != "linked zone" or not step.host:
            return terms.places([destination])
        host = "one of your monsters" if step.host == ALL else self._parts.label(step.host)
        return f"a zone that {host} points to"

    def _to_zone(self, step: Step) -> str:
        if step.to in (None, "field", "monster zone"):
            return ""
        return f" to {self._place(step, str(step.to))}"

    def _whereabouts(self, step: Step, is_moved: bool) -> Iterator[str]:
        if step.among:
            yield f"among {self._parts.label(step.among)}"
        if step.from_:
            yield f"from {terms.places(step.from_)}" if is_moved else terms.in_places(step.from_)
        if "materials" in step.from_:
            yield f"of {self._host(step)}"

    def _restrictions(self, step: Step) -> Iterator[str]:
        if step.except_:
            yield f"other than {self._parts.labels(step.except_)}"
        if step.with_:
            yield f"including {self._parts.labels(step.with_)}"
        if step.including:
            yield self._parts.including(step.including)
        if step.different:
            yield f"each with a different {terms.field_names(step.different)}"
        for relation in step.relation:
            yield self._parts.relation(relation)


def life_lost(step: Step) -> str:
    """What follows the verb of a `pay` step."""
    if step.pay == "half":
        return "damage equal to half your LP" if step.told_as == "take" else "half your LP"
    unit = "damage" if step.told_as == "take" else "LP"
    return f"{step.pay} {unit}"


def _top_of_deck(cards: int) -> str:
    return "the top card of your Deck" if cards == 1 else f"the top {cards} cards of your Deck"
