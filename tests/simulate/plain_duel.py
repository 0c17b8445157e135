"""The Duel Masters goldfish for one game, in plain Python, for the vectorised engine to agree with.

It pays by searching for a real assignment of mana cards, and tries every charge with every plan.
"""

from itertools import combinations

from deckcli.simulate.duel_masters.profiles import worth


def needs(colours):
    return [1 << bit for bit in range(8) if colours >> bit & 1]


def assignable(wanted, mana):
    if not wanted:
        return True
    options = {colours for colours in mana if colours & wanted[0]}
    return any(assignable(wanted[1:], without(mana, [colours])) for colours in options)


def without(items, gone):
    rest = list(items)
    for item in gone:
        rest.remove(item)
    return rest


class Duel:
    def __init__(self, model, deck, second, policy):
        self.kinds, self.policy, self.second, self.wanted = (
            model.kinds,
            policy,
            second,
            model.mana_wanted,
        )
        self.colours = needs((1 << len(model.civilizations)) - 1)
        self.hand, self.deck = list(deck[5:10]), list(deck[10:])
        self.mana, self.untapped, self.board = [], [], []
        self.turn, self.shields, self.won = 0, 5, False

    def play_turn(self):
        self.turn += 1
        self.untapped = list(self.mana)
        self.board = [(kind, True) for kind, _ in self.board]
        if self.turn > 1 or self.second:
            self.hand += self.take(1)
        spent, plan = 0, self.best_plan(charging=True)
        if self.deck:
            self.charge(plan)
        while plan:
            spent += self.cast(plan)
            plan = self.best_plan(charging=False)
        for breaks in sorted(
            (self.kinds[kind].breaks for kind, ready in self.board if ready and self.deck),
            reverse=True,
        ):
            self.won |= breaks > 0 and not self.shields
            self.shields = max(0, self.shields - breaks)
        return len(self.mana), spent, len(self.hand), self.won

    def take(self, count):
        taken, self.deck = self.deck[:count], self.deck[count:]
        return taken

    def add_mana(self, kind):
        self.mana.append(self.kinds[kind].civilizations)
        self.untapped += self.entering(kind)

    def entering(self, kind):
        return (
            []
            if kind is None or self.kinds[kind].multicoloured
            else [self.kinds[kind].civilizations]
        )

    def cost(self, kind):
        cost = self.kinds[kind].cost
        for by, less, floor in self.kinds[kind].discounts:
            cost = max(min(cost, floor), cost - less * sum(other == by for other, _ in self.board))
        return cost

    def wanted_by(self, plan):
        return [bit for kind in plan for bit in needs(self.kinds[kind].civilizations)]

    def payable(self, plan, charged=None):
        mana = self.untapped + self.entering(charged)
        return sum(map(self.cost, plan)) <= len(mana) and assignable(self.wanted_by(plan), mana)

    def castable(self, kind):
        card = self.kinds[kind]
        fitting = [
            sum(1 << place for place, need in enumerate(card.bases) if other in need)
            for other, _ in self.board
        ]
        return len(self.deck) > card.draws + card.ramp and assignable(
            needs((1 << len(card.bases)) - 1), fitting
        )

    def best_plan(self, charging):
        def value(kind):
            return worth(kind, self.cost(kind), self.kinds, self.policy)

        cards = sorted(kind for kind in self.hand if self.castable(kind) and value(kind))
        plans = {
            plan
            for size in (1, 2, 3)
            for plan in combinations(cards, size)
            if sum(bool(self.kinds[k].bases) for k in plan) < 2
        }
        possible = [
            p
            for p in plans
            if any(self.payable(p, c) for c in [None, *without(self.hand, p) * charging])
        ]
        return min(possible, key=lambda plan: (-sum(map(value, plan)), len(plan), plan), default=())

    def charge(self, plan):
        left, size = without(self.hand, plan), len(self.mana)
        around = self.hand + [kind for kind, _ in self.board]

        def idle(kind):
            return not worth(kind, self.kinds[kind].cost, self.kinds, self.policy)

        def far(kind):
            baseless = any(not set(need) & set(around) for need in self.kinds[kind].bases)
            return self.kinds[kind].cost > size + 2 or baseless or idle(kind)

        def new_colour(kind):
            return any(
                not any(bit & held for held in self.mana)
                for bit in needs(self.kinds[kind].civilizations)
            )

        def rank(kind):
            spare, next_play = (
                left.count(kind) > 1,
                max((other for other in left if not far(other)), default=None),
            )
            return (
                new_colour(kind),
                idle(kind),
                spare or kind != next_play,
                self.kinds[kind].multicoloured,
                far(kind),
                spare,
                kind if far(kind) else -kind,
            )

        card = max((kind for kind in left if self.payable(plan, kind)), key=rank, default=None)
        if card is None:
            return
        rest = without(left, [card])
        growing = size < self.wanted and (rest or self.kinds[card].cost > size + 1 or idle(card))
        if (
            not self.payable(plan)
            or sum(self.kinds[k].cost for k in rest) > size
            or (new_colour(card) and rest)
            or growing
        ):
            self.hand.remove(card)
            self.add_mana(card)

    def cast(self, plan):
        cost, cards, kept = sum(map(self.cost, plan)), [self.kinds[kind] for kind in plan], []
        for bit in self.colours + [bit for bit in self.colours for _ in self.untapped]:
            if len(kept) < len(self.untapped) - cost and assignable(
                [*self.wanted_by(plan), *kept, bit], self.untapped
            ):
                kept.append(bit)
        self.untapped, self.hand = kept, without(self.hand, plan)
        for card in cards:
            for place, need in enumerate(card.bases):
                later = card.bases[1] if len(card.bases) > place + 1 else ()
                fitting = [
                    (kind in later, self.kinds[kind].breaks, ready, kind)
                    for kind, ready in self.board
                    if kind in need
                ]
                self.board.remove(min(fitting)[:1:-1])
        self.board += [(kind, self.kinds[kind].haste) for kind in plan if self.kinds[kind].creature]
        for kind in self.take(sum(card.ramp for card in cards)) + [
            kind for kind in plan if self.kinds[kind].charger
        ]:
            self.add_mana(kind)
        self.hand += self.take(sum(card.draws for card in cards))
        self.hand = sorted(self.hand)[
            : max(0, len(self.hand) - sum(card.discards for card in cards))
        ]
        return cost
