"""Tells one game as the steps of a trace."""

from collections.abc import Sequence
from itertools import groupby

from deckcli.effects.words.steps import life_lost
from deckcli.simulate.play_results import TraceStep
from deckcli.simulate.yugioh.games.battle import Attack, atk_of
from deckcli.simulate.yugioh.games.deck_order import DRAW
from deckcli.simulate.yugioh.games.phases import LEAVES
from deckcli.simulate.yugioh.lines.board import Board, Piece
from deckcli.simulate.yugioh.lines.recording import Began, Entry, Moved, Noted

_WITHIN_AN_EFFECT = "  "
_SOURCES = {
    "deck": " from the Deck",
    "extra deck": " from the Extra Deck",
    "graveyard": " from the GY",
    "banished": " from banishment",
    "hand": " from the hand",
}
_WHERE_IT_IS_USED = {"hand": "in the hand", "graveyard": "in the GY", "banished": "while banished"}
_MANNERS = {
    "tribute": "Tributes",
    "discard": "discards",
    "destroy": "destroys",
    "detach": "detaches",
    "equip": "equips",
    DRAW: "draws",
    LEAVES: "loses at the end of the turn",
}
_DESTINATIONS = {
    "hand": "adds to the hand",
    "graveyard": "sends to the GY",
    "banished": "banishes",
    "deck": "returns to the Deck",
    "extra deck": "returns to the Extra Deck",
    "spell zone": "places face-up",
    "materials": "attaches",
}


class Tracer:
    def __init__(self, steps: list[TraceStep], life: int) -> None:
        self.turn = 0
        self._steps = steps
        self._life = life

    def tell(self, action: str, cards: Sequence[str] = ()) -> None:
        self._steps.append(TraceStep(self.turn, action, cards))

    def tell_play(self, entries: Sequence[Entry]) -> None:
        """What an effect does is indented under it, and cards that fare alike share a line."""
        links = sum(isinstance(each, Began) and each.kind == "activate" for each in entries)
        lines = []
        indent = ""
        for entry in entries:
            if isinstance(entry, Began):
                lines.append((_beginning(entry, is_in_a_chain=links > 1), entry.piece))
                indent = _WITHIN_AN_EFFECT if entry.effect else ""
            elif isinstance(entry, Moved):
                lines.append((self._move(entry, indent), entry.before))
            else:
                lines.append((_other(entry, indent), entry.piece))
        for action, alike in groupby((line for line in lines if line[0]), key=lambda line: line[0]):
            self.tell(action, [_name(piece) for _, piece in alike if piece])

    def tell_attacks(self, made: Sequence[Attack], after: Board) -> None:
        attackers = [f"{_name(attack.monster)} ({attack.damage})" for attack in made]
        self.tell(f"attacks, leaving the opponent {self._life_left(after)} LP", attackers)

    def tell_board(self, board: Board) -> None:
        monsters = [f"{_name(each)} ({atk_of(each.form)})" for each in board.areas["monster zone"]]
        others = [_name_in_spell_zone(each) for each in board.areas["spell zone"]]
        if monsters or others:
            self.tell("field", monsters + others)
        if board.areas["hand"]:
            self.tell("hand", [_name(piece) for piece in board.areas["hand"]])
        self.tell(f"LP {board.life}, opponent's LP {self._life_left(board)}")

    def _life_left(self, board: Board) -> int:
        return max(0, self._life - board.damage)

    def _move(self, moved: Moved, indent: str) -> str:
        """Empty for what goes without saying."""
        origin = moved.before.form.area
        source = _SOURCES.get(origin, "")
        if not self.turn:
            return "opening hand"
        if moved.how in ("activate", "rule") or (moved.how == "material" and origin == "materials"):
            return ""
        if moved.how in _MANNERS:
            return indent + _MANNERS[moved.how]
        if moved.how == "special summon":
            return f"{indent}Special Summons{source}"
        if moved.how.endswith("summon"):
            return f"{indent}{moved.how.title()}s"
        if moved.how == "material":
            return f"{indent}uses as material{source}"
        if moved.how == "set":
            return f"{indent}Sets{source}" if indent else "Sets"
        return indent + _DESTINATIONS.get(moved.after.form.area, "removes") + source


def _beginning(began: Began, is_in_a_chain: bool) -> str:
    if began.piece is None or began.effect is None:
        return ""
    has_no_result = all(step.aside for step in (*began.effect.cost, *began.effect.do))
    if has_no_result and "activated" not in began.effect.when:
        return ""
    if began.kind == "resolve":
        is_delayed = any(step.at_end_of_turn for step in began.effect.do)
        return "resolves" if is_in_a_chain or is_delayed else ""
    if began.kind == "summon":
        return "uses its own way to Summon"
    area = began.piece.form.area
    if area == "skill":
        return "uses the Skill"
    if "activated" in began.effect.when:
        return "activates"
    return f"uses an effect {_WHERE_IT_IS_USED.get(area, 'on the field')}"


def _other(noted: Noted, indent: str) -> str:
    step = noted.step
    if noted.kind == "reveal":
        return f"{indent}reveals"
    if noted.kind == "grant" and step.gains and step.gains.add_atk:
        return f"{indent}changes ATK by {step.gains.add_atk:+}"
    if noted.kind == "grant" and step.gains and (step.gains.level or step.gains.add_level):
        return f"{indent}changes the Level"
    if step.look:
        return f"{indent}looks at the top {step.look}"
    if step.damage:
        return f"{indent}inflicts {step.damage} damage"
    if step.opponent_gains:
        return f"{indent}gives the opponent {step.opponent_gains} LP"
    if step.pay:
        amount = life_lost(step).replace("your", "the")
        return f"{indent}{step.told_as}s {amount}"
    return ""


def _name(piece: Piece) -> str:
    return piece.form.rules.card.name


def _name_in_spell_zone(piece: Piece) -> str:
    return f"{_name(piece)} (Set)" if piece.form.is_face_down else _name(piece)
