"""A line names cards, not copies, and is silent on the steps that it passes over.

Where it can be read in several ways, the replay guesses, and starts again if it is refused.
"""


class Guesses:
    def __init__(self):
        self._made = []
        """For each guess so far: the option that was taken, and how many there were."""
        self._position = 0

    def guess(self, options):
        if len(options) == 1:
            return options[0]
        if self._position == len(self._made):
            self._made.append((0, len(options)))
        taken, _ = self._made[self._position]
        self._position += 1
        return options[taken]

    def try_another_way(self):
        """False once every way has been tried."""
        self._position = 0
        while self._made:
            taken, count = self._made.pop()
            if taken + 1 < count:
                self._made.append((taken + 1, count))
                return True
        return False
