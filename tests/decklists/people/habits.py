"""The choices that one writer makes."""

import random
from collections.abc import Mapping


class Habits(random.Random):
    """Random choices, of which the named ones are kept for the report."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.styles: list[str] = []
        self.leaves_zones_open = False
        """Whether a careful reader could count the zones in another way."""

    def weighted(self, weights: Mapping[str, float]) -> str:
        return self.choices(list(weights), weights=list(weights.values()))[0]

    def pick(self, topic: str, weights: Mapping[str, float]) -> str:
        style = self.weighted(weights)
        self.styles.append(f"{topic}: {style}")
        return style

    def chance(self, share: float) -> bool:
        return self.random() < share

    def sometimes(self, style: str, share: float) -> bool:
        is_used = self.chance(share)
        if is_used:
            self.styles.append(style)
        return is_used
