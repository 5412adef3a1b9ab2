"""Reading the battle table. The turn and the receipt's forecast both read it through this."""

from turnpost.games.ring.rules import Tables

ROLLS = range(1, 7)


def losses(tables: Tables, ours: int, theirs: int, walls: int, roll: int) -> tuple[int, int]:
    """The attacker's and the defender's in one round. `roll` has morale added."""
    column = next(one for one in reversed(tables.battle) if ours >= one.odds * theirs * walls)
    row = min(ROLLS[-1], max(ROLLS[0], roll)) - 1
    # Neither side kills more than its own strength in a round.
    lost = min(_percent(ours, column.attacker[row]), theirs * walls)
    return lost, min(_percent(theirs, column.defender[row]), ours)


def survivors(tables: Tables, ours: int, theirs: int, walls: int) -> set[tuple[int, int]]:
    """Every pair of strengths that a turn's battle can leave, whatever the dice and the leaders."""
    pairs = {(ours, theirs)}
    for _ in range(tables.battle_rounds):
        over = {pair for pair in pairs if not all(pair)}
        pairs = over | {
            (max(0, left - lost), max(0, facing - slain))
            for left, facing in pairs - over
            for lost, slain in (losses(tables, left, facing, walls, roll) for roll in ROLLS)
        }
    return pairs


def _percent(total: int, percent: int) -> int:
    return max(1, (total * percent + 50) // 100) if percent else 0
