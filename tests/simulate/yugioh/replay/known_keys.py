"""The parts of the effect language that the replay checks. Any other part stops it."""

from dataclasses import fields, is_dataclass

KEYS = {
    "Relation": "is_ to fields in_",
    "Condition": "of in_ card at_least at_most other different happened any",
    "Event": "of other from_ to by by_card using was can_miss",
    "Material": "of count or_more from_",
    "Materials": "need including same different one_from_each stand_in",
    "StandIn": "of level tuner at_most",
    "Using": "from_ to of including with_ at_least at_most exact_levels how",
    "Grant": """keywords name race attribute level add_level level_of add_level_of atk def_ add_atk
        add_def type material_only_for""",
    "Lock": "no of from_ lasts card named_as",
    "Step": """move choose reveal draw look mill summon token grant extra_summon lock pay either
        at_end_of_turn aside of from_ among up_to except_ with_ including different relation to how
        face_down host over counts_as ignoring_conditions told_as gains using label if_
        optional""",
    "Effect": """when in_ event if_ cost do mandatory limit times shared first_action turn_it_is_set
        materials keywords material_only_for summoned_by also_named not_named mentions""",
}

KEYWORDS = {
    "cannot be normal summoned",
    "cannot be special summoned",
    "only summoned its own way",
    "first summoned its own way",
    "may be fusion summoned",
    "may be protected",
    "special summoned once per turn",
    "only one on the field",
    "needs no tribute",
    "needs three tributes",
    "whole ritual tribute",
    "tuner",
    "may be a non-tuner",
    "fusion substitute",
    "takes no substitute",
    "negated",
    "cannot activate effects",
    "cannot be tributed",
    "cannot be destroyed",
    "cannot be targeted",
    "unaffected",
    "not fusion material",
    "not synchro material",
    "not xyz material",
    "not link material",
    "banished on leaving",
    "to deck on leaving",
    "leaves at end of turn",
    "may be activated this turn",
    "unknown stats",
}

BARRED = {
    "summon",
    "normal summon",
    "special summon",
    "fusion summon",
    "ritual summon",
    "synchro summon",
    "xyz summon",
    "link summon",
    "summon together",
    "activation",
    "set",
    "add to hand",
    "send to graveyard",
    "banish",
    "draw",
    "material",
}

WORDS = {
    "no": BARRED,
    "lasts": {"rest of turn", "whole turn", "while on field"},
    "limit": {None, "once per turn", "once per turn per copy", "once per duel"},
    "summon": {None, "normal", "fusion", "ritual", "synchro", "xyz", "link", "contact"},
}
"""Keys for which a new word would otherwise be taken for an old one."""


def require_known(part):
    """Raises `NotImplementedError` if an effect, or a part of one, uses anything else."""
    if isinstance(part, tuple):
        for each in part:
            require_known(each)
    if not is_dataclass(part):
        return
    kind = type(part).__name__
    used = [key.name for key in fields(part) if getattr(part, key.name) != key.default]
    unknown = set(used) - set(KEYS.get(kind, "").split())
    unknown |= set(getattr(part, "keywords", ())) - KEYWORDS
    for key, words in WORDS.items():
        if hasattr(part, key):
            unknown |= {getattr(part, key)} - words
    if unknown:
        raise NotImplementedError(f"the replay does not check {sorted(unknown)} of {kind}")
    for key in used:
        require_known(getattr(part, key))
