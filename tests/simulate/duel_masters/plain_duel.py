"""The Duel Masters goldfish for one game, in plain Python, for the vectorised engine to agree with.

It follows docs/goldfish.md and shares no code with the engine: it reads the cards' fields for
itself, pays by searching for a real assignment of mana cards, and tries every charge with every
plan. A mana card is the set of its colours.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from deckcli.cards import query

SHIELDS = 5
OPENING_HAND = 5


class PlainCard:
    """One object stands for all the copies of a card. Cards sort with the cheapest first."""

    def __init__(self, card, game):
        abilities = card.values("ability")
        self.card = card
        self.cost = card.number("cost")
        self.order = (self.cost, card.key)
        self.colours = frozenset(card.values("civilization"))
        self.races = set(card.values("race"))
        self.is_creature = "Creature" in card.values("type")
        self.is_evolution = "Evolution" in card.values("type")
        self.attacks_at_once = self.is_evolution or "speed attacker" in abilities
        self.is_charger = "charger" in abilities
        self.ramp = card.number("ramp")
        self.draws = card.number("draws")
        self.discards = card.number("discards")
        self.discount = card.number("discount")
        if self.discount:
            self.discount_query = query.parse(card.value_text("discount_for"), game)

        self.breaks = 1
        if "double breaker" in abilities:
            self.breaks = 2
        if "triple breaker" in abilities:
            self.breaks = 3
        if not self.is_creature or {"cannot attack", "cannot attack players"} & set(abilities):
            self.breaks = 0

        self.base_races = []
        """For each creature that it evolves from, the races that will do."""
        races = card.values("evolves_from") or card.values("race")
        if "vortex" in abilities:
            self.base_races = [{race} for race in races]
        elif self.is_evolution:
            self.base_races = [set(races)]

    def __lt__(self, other):
        return self.order < other.order

    def is_base_for(self, races):
        return not self.is_evolution and bool(self.races & races)

    def makes_cheaper(self, other):
        return bool(self.discount) and self.discount_query.matches(other.card)

    def helps_to_cast(self, other):
        is_base = any(self.is_base_for(races) for races in other.base_races)
        return is_base or self.makes_cheaper(other)


class PlainPlayer:
    """What a policy makes of a deck, whatever the shuffle."""

    def __init__(self, deck, game, policy):
        self.policy = policy
        self.plain_cards = {card: PlainCard(card, game) for card in set(deck)}
        cards = sorted(self.plain_cards.values())
        self.reducers = {}
        self.growth = {}
        for card in cards:
            self.reducers[card] = [other for other in cards if other.makes_cheaper(card)]
            helps = any(card.helps_to_cast(other) for other in cards)
            mana_gained = card.ramp + card.is_charger
            self.growth[card] = 2 * mana_gained + card.draws - card.discards + helps

        copies = Counter()
        for card in deck:
            copies.update(card.values("civilization"))
        self.commonest_colours = sorted(copies, key=lambda colour: (-copies[colour], colour))
        wanted = [card for card in cards if policy == "curve" or card.breaks]
        self.mana_wanted = max((card.cost for card in wanted), default=0)

    def worth(self, card, cost):
        """The policy's aim and its tie-break, or None if the card is never cast."""
        per_shield = 5 if card.attacks_at_once else 3
        damage = max(0, card.breaks * per_shield - 3 * len(card.base_races))
        growth = self.growth[card]
        if self.policy == "curve":
            return cost, 3 * max(0, growth) + damage + 1 + card.is_creature
        if damage + growth > 0:
            return damage + growth, cost
        return None

    def never_casts(self, card):
        return self.worth(card, card.cost) is None


class Creature(NamedTuple):
    card: PlainCard
    is_ready: bool


class TurnEnd(NamedTuple):
    """Its fields have the names of the engine's measures."""

    mana: int
    spent: int
    hand: int
    won: bool


def can_assign(needs, providers):
    """Whether each need can have a provider of its own. A provider is a set of what it can meet."""
    if not needs:
        return True
    for provider in set(providers):
        if needs[0] in provider and can_assign(needs[1:], without(providers, [provider])):
            return True
    return False


def without(items, removed):
    rest = list(items)
    for item in removed:
        rest.remove(item)
    return rest


def colours_needed(plan):
    needed = []
    for card in plan:
        needed.extend(card.colours)
    return needed


def untapped_mana_from(card):
    if card is None or len(card.colours) > 1:
        return []
    return [card.colours]


class PlainDuel:
    def __init__(self, player, shuffled_deck, going_second):
        self.player = player
        self.going_second = going_second
        self.deck = [player.plain_cards[card] for card in shuffled_deck]
        self.take(SHIELDS)
        self.hand = self.take(OPENING_HAND)
        self.mana = []
        self.untapped = []
        self.creatures = []
        self.turn = 0
        self.opponent_shields = SHIELDS
        self.won = False

    def play_turn(self):
        self.turn += 1
        self.untapped = list(self.mana)
        self.creatures = [Creature(creature.card, is_ready=True) for creature in self.creatures]
        if self.turn > 1 or self.going_second:
            self.hand += self.take(1)
        spent = 0
        if self.deck:
            plan = self.best_plan(may_charge=True)
            self.charge(plan)
            while plan:
                spent += self.cast(plan)
                plan = self.best_plan(may_charge=False)
            self.attack()
        return TurnEnd(mana=len(self.mana), spent=spent, hand=len(self.hand), won=self.won)

    def take(self, count):
        taken = self.deck[:count]
        del self.deck[:count]
        return taken

    def add_mana(self, card):
        self.mana.append(card.colours)
        self.untapped += untapped_mana_from(card)

    def cost_of(self, card):
        cost = card.cost
        for reducer in self.player.reducers[card]:
            in_play = sum(creature.card is reducer for creature in self.creatures)
            floor = max(len(card.colours), reducer.card.number("discount_floor"))
            cost = max(min(cost, floor), cost - reducer.discount * in_play)
        return cost

    def price_of(self, plan):
        return sum(self.cost_of(card) for card in plan)

    def can_pay(self, plan, charged=None):
        mana = self.untapped + untapped_mana_from(charged)
        return self.price_of(plan) <= len(mana) and can_assign(colours_needed(plan), mana)

    def can_cast(self, card):
        if self.player.never_casts(card) or len(self.deck) <= card.draws + card.ramp:
            return False
        needs = [frozenset(races) for races in card.base_races]
        providers = []
        for creature in self.creatures:
            providers.append(frozenset(need for need in needs if creature.card.is_base_for(need)))
        return can_assign(needs, providers)

    def best_plan(self, may_charge):
        cards = sorted(card for card in self.hand if self.can_cast(card))
        plans = set()
        for size in (1, 2, 3):
            plans.update(combinations(cards, size))
        for plan in sorted(plans, key=self.plan_order):
            if sum(card.is_evolution for card in plan) > 1:
                continue
            charges = [None]
            if may_charge:
                charges += without(self.hand, plan)
            if any(self.can_pay(plan, charged) for charged in charges):
                return plan
        return ()

    def plan_order(self, plan):
        """The best plan sorts first."""
        total_aim = 0
        total_tie_break = 0
        for card in plan:
            aim, tie_break = self.player.worth(card, self.cost_of(card))
            total_aim += aim
            total_tie_break += tie_break
        return -total_aim, -total_tie_break, len(plan), plan

    def charge(self, plan):
        unplanned = without(self.hand, plan)
        options = [card for card in unplanned if self.can_pay(plan, charged=card)]
        if not options:
            return
        card = max(options, key=lambda option: self.charge_order(option, unplanned))
        if not self.can_pay(plan) or self.is_more_mana_useful(card, without(unplanned, [card])):
            self.hand.remove(card)
            self.add_mana(card)

    def charge_order(self, card, unplanned):
        """The card to charge sorts last."""
        next_play = max((other for other in unplanned if not self.is_far_off(other)), default=None)
        has_spare_copy = unplanned.count(card) > 1
        is_far_off = self.is_far_off(card)
        place_by_cost = sorted(unplanned).index(card)
        return (
            self.brings_new_colour(card),
            self.player.never_casts(card),
            has_spare_copy or card is not next_play,
            len(card.colours) > 1,
            is_far_off,
            has_spare_copy,
            place_by_cost if is_far_off else -place_by_cost,
        )

    def is_far_off(self, card):
        if card.cost > len(self.mana) + 2 or self.player.never_casts(card):
            return True
        at_hand = self.hand + [creature.card for creature in self.creatures]
        for races in card.base_races:
            if not any(other.is_base_for(races) for other in at_hand):
                return True
        return False

    def brings_new_colour(self, card):
        return bool(card.colours.difference(*self.mana))

    def is_more_mana_useful(self, card, kept):
        mana = len(self.mana)
        if sum(other.cost for other in kept) > mana:
            return True
        if kept and self.brings_new_colour(card):
            return True
        can_be_spared = bool(kept) or card.cost > mana + 1 or self.player.never_casts(card)
        return mana < self.player.mana_wanted and can_be_spared

    def cast(self, plan):
        price = self.price_of(plan)
        self.pay(plan, price)
        self.hand = without(self.hand, plan)
        for card in plan:
            self.take_bases(card)
        for card in plan:
            if card.is_creature:
                self.creatures.append(Creature(card, is_ready=card.attacks_at_once))
        chargers = [card for card in plan if card.is_charger]
        for card in self.take(sum(card.ramp for card in plan)) + chargers:
            self.add_mana(card)
        self.hand += self.take(sum(card.draws for card in plan))
        for _ in range(sum(card.discards for card in plan)):
            if self.hand:
                self.hand.remove(max(self.hand))
        return price

    def pay(self, plan, price):
        """One mana of each colour stays untapped if it can, and then the commonest colours."""
        wishes = list(self.player.commonest_colours)
        for colour in self.player.commonest_colours:
            wishes += [colour] * len(self.untapped)
        kept = []
        for colour in wishes:
            has_room = len(kept) < len(self.untapped) - price
            if has_room and can_assign([*colours_needed(plan), *kept, colour], self.untapped):
                kept.append(colour)
        self.untapped = [frozenset([colour]) for colour in kept]

    def take_bases(self, evolution):
        for place, races in enumerate(evolution.base_races):
            later_races = set().union(*evolution.base_races[place + 1 :])
            options = {}
            for creature in self.creatures:
                card = creature.card
                if card.is_base_for(races):
                    is_needed_later = card.is_base_for(later_races)
                    options[creature] = (is_needed_later, card.breaks, creature.is_ready, card)
            self.creatures.remove(min(options, key=options.get))

    def attack(self):
        attacks = [creature.card.breaks for creature in self.creatures if creature.is_ready]
        for breaks in sorted(attacks, reverse=True):
            if breaks and not self.opponent_shields:
                self.won = True
            self.opponent_shields = max(0, self.opponent_shields - breaks)
