"""Replays a line from its first play to its last."""

from collections import Counter

from deckcli.simulate.lines import BLANK, Position
from tests.simulate.yugioh.replay import activations, moves
from tests.simulate.yugioh.replay.board import FIELD, Board, RefusedError, require
from tests.simulate.yugioh.replay.guesses import Guesses
from tests.simulate.yugioh.replay.seeing import is_in_place, is_negated, new_use, see
from tests.simulate.yugioh.replay.steps import run_steps
from tests.simulate.yugioh.replay.summons import summon_by_rules
from tests.simulate.yugioh.replay.triggers import HAPPENINGS, setting_off

_CASTINGS = {"normal summoned", "special summoned", "card activated"}


def replay(rules, line, reaches=None, goal=None):
    """Raises `RefusedError` unless the line is legal, and gets the card or meets the goal."""
    guesses = Guesses()
    refusals = []
    while True:
        turn = Turn(Board(rules, line, guesses))
        try:
            _check_cards(rules, line)
            turn.play_all(line.plays)
            _check_result(turn.board, line, reaches, goal)
            return
        except RefusedError as refusal:
            refusals.append((turn.plays_begun, turn.board.clock, str(refusal)))
        if not guesses.try_another_way():
            number, _, rule = max(refusals, key=lambda each: each[:2])
            raise RefusedError(f"play {number}: {rule}")


def _follows_by_itself(change):
    is_handed_over = change.how == "material" and change.origin == change.destination == "materials"
    return is_handed_over or change.how == "rule"


def _check_cards(rules, line):
    require(rules.blanks_beside(line.hand) >= line.blanks_needed, "the hand is too small")
    needed = Counter(line.hand) + Counter(line.deck_needs)
    del needed[BLANK]
    for card in needed - Counter(rules.cards_in("main")):
        raise RefusedError(f"the deck has too few copies of {card.name}")


def _check_result(board, line, reaches, goal):
    blanks_used = sum(blank.arrived > 0 for blank in board.opening_blanks)
    require(blanks_used <= line.blanks_needed, f"it uses up {blanks_used} other cards")
    if reaches:
        arrivals = [each.after for each in board.history if each.after.piece.card is reaches]
        has_arrived = any(sight.places & {"hand", "field"} for sight in arrivals)
        require(has_arrived, f"{reaches.name} never comes to the hand or the field")
    cast = [each.after.piece for each in board.history if each.happenings & _CASTINGS]
    groups = (board.at("hand"), board.at(*FIELD), board.at("graveyard"), cast)
    position = Position(*([piece.card for piece in group] for group in groups))
    require(goal is None or goal.is_met(position), "the goal is not met")
    for place, said, found in zip(Position._fields, line.end, position, strict=True):
        require(not Counter(said) - Counter(found), f"it does not end with that {place}")


class Turn:
    def __init__(self, board):
        self.board = board
        self.plays_begun = 0
        self._phase = "start of duel"
        self._has_acted = False
        self._chain = []
        self._resolved = []
        self._fresh = []
        """What happened in the last Chain or Summon, and may now set triggers off."""
        self._noticed = 0
        """How much of the history has been fresh."""
        self._last_time = None
        self._owed = []
        self._answered = set()
        self._said_by_rule = Counter()

    def play_all(self, plays):
        by_kind = {
            "summon": self._summon,
            "set": self._set,
            "activate": self._activate,
            "resolve": self._resolve,
            "end phase": self._end_phase,
        }
        for play in plays:
            self.plays_begun += 1
            self.board.clock += 1
            changes = [change for change in play.changes if not _follows_by_itself(change)]
            by_rule = [change for change in play.changes if change.how == "rule"]
            self._said_by_rule.update(
                (each.card, each.origin, each.destination) for each in by_rule
            )
            by_kind[play.kind](play, changes)
            require(not changes, "it does more than its steps allow")
        require(not self._chain, "the Chain is not resolved")

    def _summon(self, play, changes):
        self._act_at_will()
        use = self._use_of(play)
        if play.effect is None:
            summon_by_rules(self.board, use, changes)
            changes.clear()
        else:
            require("procedure" in play.effect.when, "this effect starts a Chain")
            activations.check_procedure_place(self.board, use.piece, play.effect)
            activations.check_and_count(self.board, use)
            use.cause, use.paid_at = "procedure", self.board.clock
            run_steps(self.board, use, (*play.effect.cost, *play.effect.do), changes)
        self._open_window()

    def _set(self, play, changes):
        self._act_at_will()
        piece = self._use_of(play).piece
        require(piece.area == "hand", f"{piece} is not in the hand")
        said = [(change.card, change.origin, change.destination) for change in changes]
        require(said == [(piece.card, "hand", "spell zone")], f"{piece} is not Set")
        changes.clear()
        moves.set_card(self.board, piece)
        self._open_window()

    def _activate(self, play, changes):
        board = self.board
        require(play.effect is not None and not self._resolved, "nothing can be activated now")
        use = self._use_of(play)
        require(not play.effect.first_action or not self._has_acted, "it is not the first action")
        self._check_timing(use)
        activations.check_can_activate(board, use)
        activations.check_and_count(board, use)
        before = see(board, use.piece)
        happenings = {"effect activated"}
        if use.is_card_activation:
            activations.play_card(board, use.piece, use.effect, changes)
            happenings.add("card activated")
        moves.note(board, happenings, before)
        use.cause = "cost"
        run_steps(board, use, play.effect.cost, changes)
        use.paid_at = board.clock
        self._chain.append(use)

    def _check_timing(self, use):
        board, piece, effect = self.board, use.piece, use.effect
        timings = [each for each in effect.when if each not in (*HAPPENINGS, "always", "procedure")]
        occurrences = setting_off(board, piece, effect, self._fresh, self._last_time)
        if occurrences and (piece, effect) not in self._answered:
            timings.insert(0, "trigger")
        require(timings, f"nothing has just set {piece} off")
        timing = board.guess(timings)
        if timing == "trigger":
            self._answered.add((piece, effect))
            use.labels["event"] = [each.after for each in occurrences]
            use.lost |= {o.after.piece for o in occurrences if o.after.piece.arrived > o.time}
        elif timing == "activated":
            self._act_at_will()
            activations.check_card_place(board, piece, effect)
            use.is_card_activation = True
        elif timing == "main phase":
            self._act_at_will()
            require(is_in_place(board, piece, effect), f"{piece} does not work from there")
        else:
            require(self._phase == timing, f"{piece} works at the {timing}")
            require(is_in_place(board, piece, effect), f"{piece} does not work from there")
            require(not piece.uses[timing, effect], f"{piece} has had its {timing}")
            piece.uses[timing, effect] += 1

    def _resolve(self, play, changes):
        board = self.board
        if self._chain:
            use = self._chain.pop()
            steps, since = use.effect.do, use.paid_at
            is_next = use.piece.card is play.card and use.effect == play.effect
            require(is_next, f"{use.piece} resolves next")
        else:
            use, steps, since = self._take_delayed(play)
        if not self._resolved:
            self._close_window()
        for label in use.labels:
            use.lost |= {piece for piece in use.pieces(label) if piece.arrived > since}
        use.cause = "effect"
        began = board.clock
        was_on_field = "field" in use.labels["self"][0].places and use.piece not in use.lost
        if not (was_on_field and is_negated(board, use.piece)):
            run_steps(board, use, steps, changes)
        self._resolved.append(use)
        if not self._chain:
            self._open_window(since=began)

    def _take_delayed(self, play):
        waiting = [each for each in self.board.delayed if each[0].piece.card is play.card]
        require(self._phase == "end of turn" and waiting, "there is nothing to resolve")
        delayed = self.board.guess(waiting)
        self.board.delayed = [each for each in self.board.delayed if each is not delayed]
        return delayed

    def _end_phase(self, play, changes):
        self._act_at_will()
        self._phase = "end of turn"
        for piece in self.board.at(*FIELD):
            if "leaves at end of turn" in see(self.board, piece).keywords:
                # The language does not say where it goes, so it is of no more use.
                moves.put(self.board, piece, None)
        moves.clear_up(self.board)
        gone = [piece.card for piece in self.board.at(None)]
        changes[:] = [change for change in changes if change.card not in gone]
        self._said_by_rule = Counter(self.board.moves_by_rule)
        self._noticed = len(self.board.history)

    def _use_of(self, play):
        require(play.card is not None, "a play has no card")
        piece = self.board.find(play.card, play.area, play.zone)
        is_own = play.effect is None or play.effect in self.board.rules.effects(play.card)
        require(is_own, f"{piece} has no such effect")
        return new_use(self.board, piece, play.effect)

    def _act_at_will(self):
        require(not self._chain, "a Chain is waiting to resolve")
        require(self._phase != "end of turn", "the Main Phase is over")
        self._close_window()
        self._phase = "main phase"
        self._has_acted = True

    def _open_window(self, since=0):
        """A Summon or a Chain is over. Only what happened after `since` can be the last thing."""
        board = self.board
        times = [each.time for each in board.history[self._noticed :] if each.time > since]
        self._last_time = max(times, default=None)
        for use in self._resolved:
            if activations.is_spent(use):
                moves.send_by_rule(board, use.piece)
        require(board.moves_by_rule == self._said_by_rule, "the rules move other cards than these")
        self._resolved = []
        self._fresh = board.history[self._noticed :]
        self._noticed = len(board.history)
        self._owed = list(self._mandatory_triggers())

    def _close_window(self):
        for piece, effect in self._owed:
            require((piece, effect) in self._answered, f"the trigger of {piece} is mandatory")
        self._fresh, self._owed, self._answered = [], [], set()

    def _mandatory_triggers(self):
        board = self.board
        for piece in board.pieces:
            for effect in board.rules.effects(piece.card):
                if not effect.mandatory or all(step.aside for step in effect.do):
                    continue
                occurrences = setting_off(board, piece, effect, self._fresh, self._last_time)
                if occurrences and activations.is_available(board, new_use(board, piece, effect)):
                    yield piece, effect
