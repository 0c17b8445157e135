"""Whether some cards are the right materials or Tributes for a monster."""

from dataclasses import replace
from itertools import product

from tests.simulate.yugioh.replay.board import require
from tests.simulate.yugioh.replay.seeing import grants_on, is_at, matches, values_of


def check_materials(board, kind, monster, materials):
    """All are `Sight`s from before the Summon."""
    for material in materials:
        _check_usable(board, kind, monster, material)
    if kind == "ritual":
        return
    effects = board.rules.effects(monster.piece.card)
    recipes = [effect.materials for effect in effects if effect.materials]
    require(recipes, f"the materials of {monster.piece} are not known")
    fitting = [
        way
        for recipe in recipes
        for way in _ways_to_count(board, kind, recipe, materials, monster)
        if _fit(board, recipe, way, monster)
    ]
    require(fitting, f"these are not the materials of {monster.piece}")
    _check_sums(kind, monster, board.guess(fitting))


def _check_sums(kind, monster, materials):
    if kind == "synchro":
        levels = [each.card.number("level") for each in materials]
        require(all(levels), "a Synchro Material needs a Level")
        require(sum(levels) == monster.card.number("level"), "the Levels do not add up")
        require(any("Tuner" in each.card.values("type") for each in materials), "no Tuner")
    if kind == "link":
        worths = [{1, each.card.number("link", default=1)} for each in materials]
        sums = {sum(way) for way in product(*worths)}
        require(monster.card.number("link") in sums, "the Link Ratings do not add up")


def check_ritual_levels(monster, tributes, must_be_exact):
    if len(tributes) == 1 and "whole ritual tribute" in tributes[0].keywords:
        return
    levels = [each.card.number("level") for each in tributes]
    needed = monster.card.number("level")
    require(levels and all(levels), "a Ritual Tribute needs a Level")
    require(sum(levels) >= needed, "the Tributes have too few Levels")
    require(sum(levels) - min(levels) < needed, "one of the Tributes is not needed")
    require(sum(levels) == needed or not must_be_exact, "the Levels must be equal")


def includes_each(board, sights, queries):
    return all(any(matches(board, sight, query) for sight in sights) for query in queries)


def all_differ(sights, name):
    if len(sights) < 2:
        return True
    values = [values_of(sight, name) for sight in sights]
    return all(values) and len(set(values)) == len(values)


def _check_usable(board, kind, monster, material):
    piece = material.piece
    require(piece is not monster.piece, f"{piece} cannot be its own material")
    require(f"not {kind} material" not in material.keywords, f"{piece} is no {kind} material")
    is_monster = "Monster" in material.card.values("type")
    is_monster_card = "Monster" in piece.printed_types and kind in ("fusion", "contact")
    require(is_monster or is_monster_card, f"{piece} is no monster")
    if kind in ("synchro", "xyz", "link"):
        require(not piece.is_face_down, f"{piece} is face-down")
    if kind != "contact":
        for limit in (*board.rules.effects(piece.card), *grants_on(board, piece)):
            is_for_it = matches(board, monster, limit.material_only_for)
            require(is_for_it, f"{piece} is no material for {monster.piece}")


def _ways_to_count(board, kind, recipe, materials, monster):
    ways = _with_stand_ins(board, recipe.stand_in, materials) if recipe.stand_in else [materials]
    if kind == "synchro":
        return [each for way in ways for each in _as_tuners_or_not(way)]
    if kind == "fusion" and "takes no substitute" not in monster.keywords:
        return [*ways, *_with_one_renamed(recipe, materials)]
    return ways


def _with_one_renamed(recipe, materials):
    names = [need.of[5:].strip('"') for need in recipe.need if need.of.startswith("name=")]
    for index, material in enumerate(materials):
        is_able = "fusion substitute" in material.keywords and "negated" not in material.keywords
        if is_able and material.piece.area in ("hand", "monster zone", "graveyard"):
            for name in names:
                card = replace(material.card, key=name, name=name)
                yield [*materials[:index], material._replace(card=card), *materials[index + 1 :]]


def _with_stand_ins(board, stand_in, materials):
    options = []
    for material in materials:
        options.append([material])
        if "monster zone" in material.places and matches(board, material, stand_in.of):
            options[-1].append(_standing_in(stand_in, material))
    ways = []
    for way in product(*options):
        changed = sum(seen is not real for seen, real in zip(way, materials, strict=True))
        if stand_in.at_most is None or changed <= stand_in.at_most:
            ways.append(way)
    return ways


def _standing_in(stand_in, material):
    fields = dict(material.card.fields)
    if stand_in.level:
        fields["level"] = stand_in.level
    if stand_in.tuner:
        fields["type"] = [*material.card.values("type"), "Tuner"]
    return material._replace(card=replace(material.card, fields=fields))


def _as_tuners_or_not(materials):
    options = []
    for material in materials:
        options.append([material])
        if "may be a non-tuner" in material.keywords:
            types = [each for each in material.card.values("type") if each != "Tuner"]
            card = replace(material.card, fields={**material.card.fields, "type": types})
            options[-1].append(material._replace(card=card))
    return list(product(*options))


def _fit(board, recipe, materials, monster):
    source = monster.piece
    for name in recipe.same:
        values = {values_of(each, name) for each in materials}
        if len(values) != 1 or () in values:
            return False
    for place in recipe.one_from_each:
        if not any(is_at(each, [place], source) for each in materials):
            return False
    if not all(all_differ(materials, name) for name in recipe.different):
        return False
    if not includes_each(board, materials, recipe.including):
        return False

    options = [
        [
            index
            for index, need in enumerate(recipe.need)
            if matches(board, each, need.of) and (not need.from_ or is_at(each, need.from_, source))
        ]
        for each in materials
    ]
    return any(_fills(recipe.need, way) for way in product(*options))


def _fills(needs, way):
    for index, need in enumerate(needs):
        count = way.count(index)
        if count < need.count or (count > need.count and not need.or_more):
            return False
    return True
