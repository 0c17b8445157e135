"""What each policy thinks a card is worth. docs/goldfish.md gives the same sums in words."""

from collections.abc import Sequence

from deckcli.simulate.duel_masters.profiles import CardProfile
from deckcli.simulate.play_models import Policy

_MAIN_AIM = 1000
"""The weight of what a policy aims for. The other terms of a card's worth only break ties."""
_GROWTH_PER_MANA = 2
_DAMAGE_PER_SHIELD = 3
_DAMAGE_PER_SHIELD_WITH_HASTE = 5
_DAMAGE_LOST_PER_BASE = 3
_CURVE_WEIGHT_OF_GROWTH = 3


def casting_worth(
    card_index: int, cost: int, profiles: Sequence[CardProfile], policy: Policy
) -> int:
    """What casting a card at this cost is worth. A card that is worth 0 is never cast."""
    profile = profiles[card_index]
    growth = _growth(card_index, profiles)
    damage = _damage(profile)
    if policy == "race":
        if damage + growth <= 0:
            return 0
        return _MAIN_AIM * (damage + growth) + cost
    # The last 1 makes even a free card that does nothing worth casting.
    tie_break = _CURVE_WEIGHT_OF_GROWTH * max(0, growth) + damage + int(profile.is_creature) + 1
    return _MAIN_AIM * cost + tie_break


def mana_wanted(profiles: Sequence[CardProfile], policy: Policy) -> int:
    """The size that the mana zone grows to: the highest cost, or in a race, of an attacker."""
    if policy == "race":
        profiles = [profile for profile in profiles if profile.breaks]
    return max((profile.cost for profile in profiles), default=0)


def _damage(profile: CardProfile) -> int:
    per_shield = _DAMAGE_PER_SHIELD_WITH_HASTE if profile.has_haste else _DAMAGE_PER_SHIELD
    return max(0, profile.breaks * per_shield - _DAMAGE_LOST_PER_BASE * len(profile.bases))


def _growth(card_index: int, profiles: Sequence[CardProfile]) -> int:
    profile = profiles[card_index]
    mana_gained = profile.ramp + int(profile.is_charger)
    growth = _GROWTH_PER_MANA * mana_gained + profile.draws - profile.discards
    if any(_helps_to_cast(card_index, other) for other in profiles):
        growth += 1
    return growth


def _helps_to_cast(card_index: int, other: CardProfile) -> bool:
    """Whether the other card evolves from this one, or is made cheaper by it."""
    if any(card_index in bases for bases in other.bases):
        return True
    return any(discount.reducer == card_index for discount in other.discounts)
