"""What the resolver offers to variants: defence, cover, and forces that share a space."""

import random
from itertools import combinations

from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.forces import Force, Relations
from turnpost.games.diplomacy.judging.resolver import resolve


class Alliances(Relations):
    """Y shares with X and with Z, which do not share with each other."""

    def share(self, one, other):
        return {one.power, other.power} in ({"X", "Y"}, {"Y", "Z"})


def resolved(*forces):
    return resolve(forces, EDITIONS["1976"], Alliances())


def test_defenders_add_up_and_their_cover_counts_once():
    stack = [Force("X", "a", defence=2, cover=1), Force("Y", "a", cover=1)]
    assert resolved(*stack, Force("W", "b", "a", strength=4)).dislodged == {}
    assert set(resolved(*stack, Force("W", "b", "a", strength=5)).dislodged) == set(stack)


def test_an_attack_passes_by_a_force_that_it_shares_with():
    enemy, friend = Force("X", "a"), Force("Y", "a", defence=5)
    assert list(resolved(enemy, friend, Force("Z", "b", "a", strength=2)).dislodged) == [enemy]


def test_only_forces_that_share_ever_end_in_one_space():
    for seed in range(1500):
        chance, spaces = random.Random(seed), "abcde"
        forces = [
            Force(power, at, strength=chance.randint(0, 3), defence=chance.randint(0, 3))
            for at in spaces
            for power in chance.choice(["", "W", "X", "Z", "XY", "YZ"])
        ]
        for force in forces:
            force.cover = chance.randint(0, 1)
            if chance.random() < 0.6:
                force.to = chance.choice(spaces.replace(force.at, ""))
            elif (other := chance.choice(forces)) is not force:
                force.helps = other
        done = resolved(*forces)
        ends = {f: f.at if f in done.failed else f.to or f.at for f in forces}
        for one, other in combinations([f for f in forces if f not in done.dislodged], 2):
            assert ends[one] != ends[other] or Alliances().share(one, other), seed
        assert all(ends[loser] == loser.at for loser in done.dislodged), seed
        assert resolved(*reversed(forces)).failed.keys() == done.failed.keys(), seed
