"""What the steps of every game have in common, in words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

from deckcli.effects.language import Condition, Step


class CommonStepWords(ABC):
    def __init__(
        self, conditions_in_words: Callable[[Iterable[Condition]], str], *, is_continuous: bool
    ) -> None:
        self._conditions_in_words = conditions_in_words
        self._is_continuous = is_continuous

    def steps(self, steps: Sequence[Step]) -> str:
        joint = "; " if self._is_continuous else "; then "
        return joint.join(self._step(step) for step in steps) or "do nothing"

    def _step(self, step: Step) -> str:
        words = self._whole_action(step)
        if self._needs_if_you_like(step):
            words = f"if you like, {words}"
        if step.if_:
            words = f"if {self._conditions_in_words(step.if_)}, {words}"
        return words

    @abstractmethod
    def _whole_action(self, step: Step) -> str:
        """What the step does, but not whether it is done."""

    def _needs_if_you_like(self, step: Step) -> bool:
        return step.optional

    def _either(self, step: Step) -> str:
        return "either " + " or ".join(f"({self.steps(option)})" for option in step.either)
