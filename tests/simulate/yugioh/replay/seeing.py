"""What a card is now, where it is, and whether a query or a condition holds."""

from dataclasses import replace

from deckcli.simulate.lines import BLANK, EXTRA_MONSTER_ZONE
from tests.simulate.yugioh.replay.board import FIELD, Sight, Use

_BELOW_EXTRA_MONSTER_ZONE = {"bottom-left": 0, "bottom": 1, "bottom-right": 2}
_SIDEWAYS = {"left": -1, "right": 1}


def see(board, piece):
    printed = board.rules.printed(piece.card)
    fields = {**printed.fields, "state": [*printed.values("state"), *_states(board, piece)]}
    card = replace(printed, fields=fields)
    if piece.area == "spell zone" and "Monster" in piece.printed_types:
        is_trap = any("Trap" in grant.type for grant in piece.grants)
        fields["type"] = ["Trap" if is_trap else "Spell", _kind_of_spell(piece)]
    if piece.area == "monster zone" and "Monster" not in piece.printed_types:
        fields["type"] = ["Monster"]

    keywords = {word for effect in board.rules.effects(piece.card) for word in effect.keywords}
    for grant in grants_on(board, piece):
        keywords.update(grant.keywords)
        card = _with_grant(card, grant)
    if "tuner" in keywords:
        card.fields["type"] = [*card.values("type"), "Tuner"]
    return Sight(piece, card, _places(piece), frozenset(keywords))


def grants_on(board, piece):
    """Its own, and those of continuous effects. These do not see each other's changes."""
    grants = list(piece.grants)
    if board.is_reading_auras:
        return grants
    board.is_reading_auras = True
    for use, step in continuous_steps(board, "grant"):
        if _is_in_aura(board, piece, use, step):
            grants.append(step.gains)
    board.is_reading_auras = False
    return grants


def continuous_steps(board, verb):
    """The steps with this verb of the `always` effects that apply now."""
    found = []
    for piece in board.pieces:
        for effect in board.rules.effects(piece.card):
            steps = [step for step in effect.do if getattr(step, verb)]
            if "always" not in effect.when or not steps or not is_in_place(board, piece, effect):
                continue
            use = new_use(board, piece, effect)
            if not is_negated(board, piece) and all_hold(board, effect.if_, use):
                found += [(use, step) for step in steps if all_hold(board, step.if_, use)]
    return found


def new_use(board, piece, effect):
    labels = {"self": [see(board, piece)]}
    if piece.host and piece.area == "spell zone":
        labels["host"] = [see(board, piece.host)]
    return Use(piece, effect, labels=labels)


def is_negated(board, piece):
    return piece.area in FIELD and "negated" in see(board, piece).keywords


def is_in_place(board, piece, effect):
    """For an effect that by default works face-up on the field."""
    if piece.is_face_down:
        return False
    if "Skill" in piece.printed_types:
        return True
    is_monster_card = "Monster" in piece.printed_types
    if not effect.in_:
        return piece.area == "monster zone" if is_monster_card else piece.area in FIELD
    places = _places(piece)
    if is_monster_card and piece.area == "spell zone":
        places -= {"field"}
    return not places.isdisjoint(effect.in_)


def matches(board, sight, text):
    if not text:
        return True
    if is_unknown(sight):
        return False
    query = board.rules.query(text)
    asks_for_stats = any(term.field in ("atk", "def") for term in query.terms())
    if asks_for_stats and "unknown stats" in sight.keywords:
        return False
    return query.matches(sight.card)


def is_unknown(sight):
    is_hidden = "banished" in sight.places and "face-down" in sight.card.values("state")
    return is_hidden or sight.piece.card is BLANK


def is_at(sight, places, source):
    """`source` is the effect's card, which says which zones are linked."""
    if "linked zone" in places:
        places = [*places, *(f"zone {zone}" for zone in zones_pointed_to(source))]
    return not sight.places.isdisjoint(places)


def zones_pointed_to(piece):
    if piece.area != "monster zone":
        return set()
    arrows = piece.card.values("arrows")
    if piece.zone == EXTRA_MONSTER_ZONE:
        return {zone for arrow, zone in _BELOW_EXTRA_MONSTER_ZONE.items() if arrow in arrows}
    beside = {piece.zone + offset for arrow, offset in _SIDEWAYS.items() if arrow in arrows}
    return beside & set(range(EXTRA_MONSTER_ZONE))


def all_hold(board, conditions, use):
    return all(_holds(board, condition, use) for condition in conditions)


def _holds(board, condition, use):
    if condition.any:
        return any(_holds(board, each, use) for each in condition.any)
    sights = _sights_asked_about(board, condition, use)
    if condition.other:
        sights = [sight for sight in sights if sight.piece is not use.piece]
    matching = [sight for sight in sights if matches(board, sight, condition.of)]
    count = len(matching)
    for name in condition.different:
        count = min(count, len({values_of(sight, name) for sight in matching} - {()}))
    # An unknown card may be just what must not be there.
    unknown = sum(sight.piece.card is BLANK and sight not in matching for sight in sights)
    most = count + unknown
    if condition.happened:
        count, most = min(count, 1), min(most, 1)
    return count >= condition.at_least and (condition.at_most is None or most <= condition.at_most)


def _sights_asked_about(board, condition, use):
    if condition.happened:
        past = [each for each in board.history if condition.happened in each.happenings]
        sights = [sight for each in past for sight in (each.before, each.after)]
        labelled = use.pieces(condition.card)
        return [sight for sight in sights if not condition.card or sight.piece in labelled]
    pieces = use.pieces(condition.card) if condition.card else board.pieces
    if "materials" in condition.in_ and not condition.card:
        pieces = [each for each in pieces if each.area != "materials" or each.host is use.piece]
    sights = [see(board, piece) for piece in pieces]
    if condition.card and not condition.in_:
        return sights
    return [sight for sight in sights if is_at(sight, condition.in_, use.piece)]


def values_of(sight, name):
    if is_unknown(sight):
        return ()
    return (sight.card.name,) if name == "name" else tuple(sight.card.values(name))


def _is_in_aura(board, piece, use, step):
    if isinstance(step.grant, str) and step.grant != "all":
        is_meant = piece in use.pieces(step.grant)
        if not is_meant or not step.from_:
            return is_meant and matches(board, see(board, piece), step.of)
    if any(piece in use.pieces(label) for label in step.except_):
        return False
    sight = see(board, piece)
    return is_at(sight, step.from_, use.piece) and matches(board, sight, step.of)


def _places(piece):
    places = {piece.area}
    if piece.area in FIELD:
        places.add("field")
    if piece.area == "monster zone":
        is_extra = piece.zone == EXTRA_MONSTER_ZONE
        places.add("extra monster zone" if is_extra else "main monster zone")
        places.add(f"zone {piece.zone}")
    if piece.role:
        places.add(piece.role)
    if piece.role == "field zone":
        places.remove("spell zone")
    return frozenset(places)


def _states(board, piece):
    states = set(piece.states)
    if piece.area in (*FIELD, "banished") and not piece.is_face_down:
        states.add("face-up")
    if piece.area != "monster zone":
        return states
    if board.held_by(piece, "materials"):
        states.add("has materials")
    for equip_card in board.held_by(piece, "spell zone"):
        states.add("equipped")
        if "Monster" in equip_card.printed_types:
            states.add("equipped with monster")
    return states


def _kind_of_spell(piece):
    if piece.host:
        return "Equip"
    return "Pendulum" if piece.role == "pendulum zone" else "Continuous"


def _with_grant(card, grant):
    fields = dict(card.fields)
    given = {
        "race": grant.race or None,
        "attribute": grant.attribute or None,
        "level": grant.level,
        "atk": grant.atk,
        "def": grant.def_,
        "named": grant.name or None,
    }
    if {"Xyz", "Link"} & set(card.values("type")):
        del given["level"]
    fields.update({name: value for name, value in given.items() if value is not None})
    for name, more, least in (
        ("level", grant.add_level, 1),
        ("atk", grant.add_atk, 0),
        ("def", grant.add_def, 0),
    ):
        if more and isinstance(fields.get(name), int):
            fields[name] = max(least, fields[name] + more)
    fields["type"] = [*card.values("type"), *grant.type]
    return replace(card, name=grant.name or card.name, fields=fields)
