"""What a card makes its player do in a later phase, where the grammar has not read that."""

import re
from typing import Any

from deckcli.effects.vocabulary import SELF
from deckcli.effects.yugioh import relevance
from deckcli.effects.yugioh.drafts import Keys

_IN_A_PHASE = re.compile(
    r"(?:standby|end|draw) phases?|end of (?:your|the|each|your opponent's) (?:\w+ )?turn"
)
_AFTER_ATTACKING = re.compile(
    r"(?:this card|equipped monster|it) (?:attacks|attacked|battles|battled|declares an attack"
    r"|inflicts (?:battle )?damage)|end of (?:the|your|each) battle phase"
)
_NEEDS_THEIR_MONSTER = re.compile(
    r"(?:attacks|attacked|battles|battled|with|destroys|destroyed) (?:an?|your) [^,:]*monster"
    r"|destroyed by battle|(?:the|that) (?:opponent's )?monster (?:it|that|this card) battled"
)
_IS_A_CHOICE = re.compile(
    r"^(?:[^.;]*[:,] )?you (?:can|may)\b(?! only)|^pay \d+ [\w ]+ to special summon"
)
_IS_ELSEWHERE = re.compile(
    r"(?<!or )(?<!, )this card (?:is|was) (?:in (?:your|the) (?:gy|graveyard|hand)"
    r"|banished|sent|destroyed|flipped)"
    r"|^flip|this (?:banished|destroyed) card|opponent (?:activates|summons)"
)
_MAINTENANCE = re.compile(r"pays? (\d+) (?:lp|life points)")
_DAMAGE_TAKEN = re.compile(
    r"(?:you|controller(?: of this card)?|: ?|, )takes? (\d+) (?:points of )?damage"
)
_LOSES_ITSELF = re.compile(
    r"(?:destroy|tribute|send|return|banish|shuffle|remove|place|control of) (?:this card|it\b"
    r"|this (?:face-up )?(?:card|monster))|(?:this card|it) is (?:destroyed|removed|returned|sent)"
    r"|this card (?:loses|gets)|this card's atk|atk of this card"
    r"|this card to (?:face-\w+ )?defense|\b(?:tribute|discard|pay|lose|take)s?\b"
    r"|\b(?:send|banish|destroy|return|shuffle) (?:\d|the top|the \d)(?![^.;]*opponent)"
    r"|opponent gains"
)
_LOSES_OTHER_CARDS = re.compile(
    r"(?:destroy|send|banish|return|tribute|shuffle|discard)s? (?:all|your (?:entire )?hand|each"
    r"|(?:the|that) equipped)(?![^.;]*opponent)|equipped monster (?:loses|is)|you lose the duel"
    r"|atk of the equipped|control of the equipped"
)
_HARMS_THEM = re.compile(
    r"opponent (?:must |randomly )?(?:discards?|takes?|loses?|pays?|sends?|cannot)|take no"
    r"|(?:discard|send|banish|destroy|return) [^.;]*(?:their|opponent's) (?:hand|deck)"
)
_GIVES_THEM_A_MONSTER = re.compile(
    r"^(?![^:]*(?:opponent|battle))[^.]*: special summon [^.]* to your opponent's"
)
_RESTS = re.compile(
    r"to (?:face-up )?defense.*(?:cannot be changed|cannot change|can't be changed)"
)
_ONLY_TURNS_SIDEWAYS = re.compile(
    r"^[^.]*(?:change|changed)[\w' ]* to (?:face-up )?defense[^.]*\.$"
)
_SKIPS_A_DRAW = re.compile(
    r"skips? (?:your|their|the|each)(?! opponent)[\w ]* draw phase(?! of (?:their|your opp))"
)
_MAY_HALVE_LIFE = re.compile(r"if you call it wrong, lose half your lp\.$")
_SKIPS_MORE = re.compile(r"skips? (?:your|the) (?:next )?(?:main phase(?! 2)|turn\b)")
_UNKNOWN_PRICE = re.compile(
    r"(?:you |: |; |, |then )(?:lose|take) (?:lp|life points|damage) equal|you lose the duel"
    r"|opponent gains (?:lp|life points) equal|opponent gains \d+ (?:lp|life points) for each"
    r"|cannot use this effect next turn|leaves the field[^.]*skip"
)
_HARM_IN_A_LATER_PHASE = re.compile(
    r"during (?:your|the|your opponent's) (?:next |second |2nd )?(?:standby|draw|battle) phase"
    r"[^.:]*\b(?:destroy|discard|banish|send|return|take|pay|lose|tribute|shuffle)\b"
)

FIRST_TURN_ONLY: Keys = {"when": "always", "first_turn_only": True}


def self_grant(keyword: str) -> Keys:
    return {"grant": SELF, "gains": {"keywords": (keyword,)}}


def upkeep_tables(text: str) -> list[Keys]:
    """For a passage that is not played."""
    words = relevance.plain(text)
    if _IS_A_CHOICE.match(words) and "or destroy" not in words:
        return []
    if _IS_ELSEWHERE.search(words.partition(":")[0]):
        return []
    if _SKIPS_MORE.search(words) or "leaves the field, skip" in words:
        return [FIRST_TURN_ONLY]
    if _GIVES_THEM_A_MONSTER.search(words):
        return [FIRST_TURN_ONLY]
    if _MAY_HALVE_LIFE.match(words):
        loss = {"pay": "half", "told_as": "lose"}
        return [{"when": "start of turn", "mandatory": True, "do": (loss,)}]
    if _SKIPS_A_DRAW.search(words):
        return [_while_in_play({"lock": {"no": "normal draw"}})]
    if _AFTER_ATTACKING.search(words.partition(":")[0]):
        return _after_attacking(words)
    if not _IN_A_PHASE.search(re.sub(r"until (?:the|your)[\w' ]*(?:phase|turn)", "", words)):
        return []
    if _LOSES_OTHER_CARDS.search(words):
        return [FIRST_TURN_ONLY]
    return _in_each_turn(words)


def is_guess(text: str) -> bool:
    """Whether the tables of a passage give up attacks, or LP, that a player might keep."""
    never_attacks = _while_in_play(self_grant("cannot attack")) in upkeep_tables(text)
    return never_attacks or bool(_MAY_HALVE_LIFE.match(relevance.plain(text)))


def has_unknown_price(text: str) -> bool:
    """For an effect that is played: whether it costs more later than its steps say."""
    words = relevance.plain(text)
    after_its_timing = words.partition(":")[2] or words
    if _HARM_IN_A_LATER_PHASE.search(after_its_timing) and not words.startswith("during"):
        return True
    return bool(_UNKNOWN_PRICE.search(words) or _SKIPS_MORE.search(words))


def skips_a_draw(text: str) -> bool:
    return bool(_SKIPS_A_DRAW.search(relevance.plain(text)))


def _while_in_play(step: Keys) -> Keys:
    return {"when": "always", "do": (step,)}


def _after_attacking(words: str) -> list[Keys]:
    if _NEEDS_THEIR_MONSTER.search(words):
        return []
    if _RESTS.search(words) and "equipped" not in words:
        return [_while_in_play(self_grant("rests after attacking"))]
    if _ONLY_TURNS_SIDEWAYS.match(words):
        return []
    if "equipped" in words and relevance.might_hinder(_less_harm_to_them(words)):
        return [FIRST_TURN_ONLY]
    if _LOSES_ITSELF.search(_less_harm_to_them(words)) or _LOSES_OTHER_CARDS.search(words):
        return [_while_in_play(self_grant("cannot attack"))]
    return []


def _in_each_turn(words: str) -> list[Keys]:
    words = _less_harm_to_them(words)
    payment = _MAINTENANCE.search(words) or _DAMAGE_TAKEN.search(words)
    if payment and "for each" not in words:
        return [_maintenance(int(payment[1]), words)]
    return [_while_in_play(self_grant("unknown upkeep"))] if _LOSES_ITSELF.search(words) else []


def _maintenance(life: int, words: str) -> Keys:
    """What each player's phase asks for is paid for both at once."""
    is_once_a_round = re.search(r"\b(?:your|their|controller's|its) (?:\w+ )?\w+ phase", words)
    step: dict[str, Any] = {"pay": life if is_once_a_round else 2 * life}
    if not _MAINTENANCE.search(words):
        step["told_as"] = "take"
    may_refuse = "not optional" not in words and re.search(
        r"or destroy|if you do not|unless", words
    )
    if may_refuse:
        step = {"either": ((step,), ({"move": SELF, "how": "destroy"},))}
    return {"when": "start of turn", "mandatory": True, "do": (step,)}


def _less_harm_to_them(words: str) -> str:
    return _HARMS_THEM.sub("", words)
