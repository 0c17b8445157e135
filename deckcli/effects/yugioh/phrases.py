"""The whole grammar. Importing a module adds its phrases, and of two that fit the earlier wins."""

# isort: off
from deckcli.effects.yugioh import descriptions, places, card_phrases, moves, summons, locks
from deckcli.effects.yugioh import changes, clauses, conditions, timings, limits, materials
from deckcli.effects.yugioh import hedges, standing

MODULES = (
    descriptions,
    places,
    card_phrases,
    moves,
    summons,
    locks,
    changes,
    clauses,
    conditions,
    timings,
    limits,
    materials,
    hedges,
    standing,
)
