"""The work that one letter may cause. A game is pure, so it counts steps and not time.

A step is a microsecond or less. It is counted whether or not a cache spares it, so that a letter
has one answer in every process.
"""

from turnpost.errors import TurnpostError

READING = 400_000
SUGGESTING = 150_000


class Exhausted(TurnpostError):
    pass


class Work:
    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Exhausted(
                "This letter is more work to read than the judge allows, so none of its orders "
                "was read. Send them again, one to a line, with less other text."
            )
