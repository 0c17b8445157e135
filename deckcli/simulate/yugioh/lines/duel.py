"""What stays the same while one deck is played: its cards, and the format's limits."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deckcli.base.memo import Memo
from deckcli.effects.first_turn import on_first_turn
from deckcli.effects.language import Condition, Grant
from deckcli.effects.library import EffectLibrary
from deckcli.effects.understanding import CardEffects
from deckcli.model import Card, Value
from deckcli.simulate.lines import BLANK
from deckcli.simulate.pile import DrawPile
from deckcli.simulate.yugioh.lines.card_rules import Ability, Bits, CardRules
from deckcli.simulate.yugioh.lines.forms import Form, FormStore, Traits
from deckcli.simulate.yugioh.lines.survey import DeckSurvey
from deckcli.simulate.yugioh.lines.walking import conditions_of, steps_of
from deckcli.simulate.yugioh.turn_limits import read_turn_limits

if TYPE_CHECKING:
    from deckcli.simulate.yugioh.lines.guide import Guide

_MOST_COPIES_PLAYED = 12
"""More copies of a card in a Deck than this change nothing within one turn."""

Recipe = tuple[Form, tuple[int, ...]]
"""An Extra Deck monster, and which monsters of a field, in order of their codes, make it."""


class Duel:
    """Each physical card has a number: its place in `first_forms`."""

    def __init__(
        self,
        pile: DrawPile,
        library: EffectLibrary,
        hand_size: int,
        guide: "Guide",
        is_whole_game: bool = False,
    ) -> None:
        """Unless it `is_whole_game`, only the first turn is played."""
        self.guide = guide
        self.is_whole_game = is_whole_game
        self.game = pile.deck.game
        self.limits = read_turn_limits(pile.setup)
        self.deck_size = pile.size
        self.hand_size = hand_size
        self.copies = dict(pile.deck.played_cards())
        self._bits = Bits()
        self.rules: dict[Card, CardRules] = {}
        for card in self.copies:
            understood = library.effects_of(card)
            played = _in_a_whole_game(understood) if is_whole_game else on_first_turn(understood)
            rules = CardRules(card, played, self.game, self._bits)
            rules.bit = 1 << len(self.rules)
            self.rules[card] = rules

        self.abilities = [ability for rules in self.rules.values() for ability in rules.abilities]
        self.survey = DeckSurvey([ability.effect for ability in self.abilities], self.game)
        self.forms = FormStore(self.game, self.survey, has_battles=is_whole_game)
        self.blank = self.forms.form(Traits(self._rules_without_effects(BLANK), "hand"))
        self.token_rules = Memo(self._token_rules)

        self.first_forms: list[Form] = []
        self.numbers: dict[CardRules, list[int]] = {}
        in_main = Counter(pile.cards())
        for card, copies in self.copies.items():
            self._add_copies(self.rules[card], self._first_areas(card, copies, in_main[card]))
        self.deck_matches = Memo(self._deck_matches)
        """By query: the numbers of the cards that match it while they are in the Deck."""

        self.watchers: dict[str, list[Ability]] = {}
        """By happening: the triggers that wait for it to happen to some other card."""
        for ability in self.abilities:
            if not ability.is_about_itself and _is_worth_using(ability):
                for happening in sorted(ability.happenings):
                    self.watchers.setdefault(happening, []).append(ability)
        self.has_extra_monster_zone = any(map(_needs_extra_monster_zone, self.rules.values()))
        steps = [step for ability in self.abilities for step in steps_of(ability.effect)]
        self.has_field_locks = any(step.lock for step in steps)
        self.has_auras = any(_has_aura(ability, self.forms) for ability in self.abilities)
        self.worth_setting = {rules for rules in self.numbers if self._is_worth_setting(rules)}
        self.recipes: dict[tuple[Form, ...], list[Recipe]] = {}
        """What each field of monsters can make."""
        self.choices_cut = 0
        """How often a choice has had more ways than are tried."""

    def _is_worth_setting(self, rules: CardRules) -> bool:
        """Whether any effect could make use of a Spell or Trap that is Set from the hand."""
        if rules.types.isdisjoint(["Spell", "Trap"]) or rules.is_blocked:
            return False
        if any(ability.effect.turn_it_is_set for ability in rules.abilities):
            return True
        traits = Traits(rules, "spell zone", states=frozenset(["face-down"]))
        form = self.forms.form(traits)
        for ability in self.abilities:
            queries = [c.of for c in conditions_of(ability.effect) if _takes_in_spells(c.in_)]
            queries += [c.of for c in conditions_of(ability.effect) if _limits_the_hand(c)]
            queries += [s.of for s in steps_of(ability.effect) if _takes_in_spells(s.from_)]
            if "set" in ability.happenings or any(form.fits[query] for query in queries):
                return True
        return False

    def _first_areas(self, card: Card, copies: int, in_main: int) -> list[str]:
        """Where each copy that is played begins. A whole game deals the Main Deck as it is."""
        rules = self.rules[card]
        area = ""
        if rules.is_extra:
            area = "extra deck"
        elif in_main and not self.is_whole_game:
            area = "deck"
        elif "Skill" in rules.types:
            area = "skill"
        dealt = in_main if self.is_whole_game else 0
        others = min(copies - dealt, _MOST_COPIES_PLAYED) if area else 0
        return ["deck"] * dealt + [area] * others

    def _add_copies(self, rules: CardRules, areas: Sequence[str]) -> None:
        if areas:
            first = len(self.first_forms)
            self.numbers[rules] = list(range(first, first + len(areas)))
            self.first_forms.extend(self.forms.form(Traits(rules, area)) for area in areas)

    def _deck_matches(self, query: str) -> list[int]:
        return [
            number
            for number, form in enumerate(self.first_forms)
            if form.area == "deck" and form.fits[query]
        ]

    def _rules_without_effects(self, card: Card) -> CardRules:
        return CardRules(card, CardEffects(), self.game, self._bits)

    def _token_rules(self, description: Grant) -> CardRules:
        name = description.name or "Token"
        types: list[Value] = ["Monster", "Token", "Normal"]
        return self._rules_without_effects(Card(key=f"?{name}", name=name, fields={"type": types}))


def _in_a_whole_game(understood: CardEffects) -> CardEffects:
    """An effect that must be used cannot be left out, so its card is not played."""
    left_out = [effect for effect in understood.effects if effect.first_turn_only]
    if not left_out:
        return understood
    is_forced = any(effect.mandatory or "always" in effect.when for effect in left_out)
    return understood._replace(
        effects=tuple(effect for effect in understood.effects if not effect.first_turn_only),
        is_blocked=understood.is_blocked or is_forced,
        does_more_later=True,
    )


def _takes_in_spells(places: Sequence[str]) -> bool:
    return "field" in places or "spell zone" in places


def _limits_the_hand(condition: Condition) -> bool:
    return "hand" in condition.in_ and condition.at_most is not None


def _has_aura(ability: Ability, forms: FormStore) -> bool:
    if "always" not in ability.effect.when:
        return False
    return any(step.gains and forms.noticed_grants[step.gains] for step in ability.effect.do)


def _is_worth_using(ability: Ability) -> bool:
    return ability.does_something or ability.effect.mandatory


def _needs_extra_monster_zone(rules: CardRules) -> bool:
    """A deck with no such card may be of a format that has no Extra Monster Zone."""
    steps: Sequence[object] = [
        step.to for ability in rules.abilities for step in steps_of(ability.effect)
    ]
    return rules.kind == "link" or "extra monster zone" in steps
