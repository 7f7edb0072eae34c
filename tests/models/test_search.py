import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from roomwise.models.search import Schedule, search, step


class Rastrigin:
    """A bowl full of local minima; the only zero is at the origin."""

    def cost(self, x):
        return sum(v * v + 10 - 10 * math.cos(2 * math.pi * v) for v in x)

    def perturb(self, x, temperature, random):
        at = random.randrange(len(x))
        return (*x[:at], min(5, max(-5, x[at] + 10 * step(temperature, random))), *x[at + 1 :])

    def cross(self, one, other, random):
        return tuple(map(random.choice, zip(one, other, strict=True)))


STARTS = [tuple(random.Random(10 * n + i).uniform(2, 5) for i in range(5)) for n in range(8)]


def run(seed, method="sa+ga", budget=3000):
    return search(Rastrigin(), STARTS, Schedule(budget, energy=10, method=method), seed)


@pytest.mark.parametrize("method", ["sa", "ga", "sa+ga"])
def test_each_method_escapes_local_minima_on_exactly_its_budget(method):
    result = run(0, method)
    assert result.ranked[0][1] == Rastrigin().cost(result.best) == result.trace[-1] < 1
    assert len(result.trace) == 3000
    assert result.trace == sorted(result.trace, reverse=True)


def test_the_best_start_is_never_lost():
    assert search(Rastrigin(), [*STARTS, (0,) * 5], Schedule(50, energy=1e6)).best == (0,) * 5


def test_searches_side_by_side_keep_their_seeds_and_leave_the_global_one_alone():
    before = random.getstate()
    alone = [run(seed, budget=500) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda seed: run(seed, budget=500), range(4))) == alone
    assert alone[0] != alone[1]
    assert random.getstate() == before


def test_steps_stay_in_range_and_shrink_as_it_cools():
    hot, cold = (sorted(abs(step(t, random.Random(n))) for n in range(200)) for t in (1, 0.001))
    assert max(hot + cold) <= 1
    assert cold[100] < hot[100] / 5
