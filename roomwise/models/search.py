"""Simulated annealing inside a genetic algorithm. It knows nothing of what it optimises.

The annealing is that of Liu et al. (Informatica 48, 2024), equations 5 to 7. DEAP's random operators share the
`random` module's state, so ours draw from the search's own generator, and searches can run side by side.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeVar

from deap import base, tools

S = TypeVar("S")

Method = Literal["sa", "ga", "sa+ga"]


class Problem(Protocol[S]):
    """Solutions are never changed in place."""

    def cost(self, solution: S) -> float: ...

    def perturb(self, solution: S, temperature: float, random: Random) -> S:
        """A neighbour. `temperature` falls from 1 towards 0, and `step` turns it into a distance."""

    def cross(self, one: S, other: S, random: Random) -> S: ...


@dataclass(frozen=True)
class Schedule:
    budget: int  # evaluations of the cost, those of the starts among them
    energy: float  # a rise in cost that is taken about one time in three at the start
    method: Method = "sa+ga"
    population: int = 8
    chain: int = 12  # annealing steps for each offspring
    crossing: float = 0.7  # the share of offspring that have two parents
    coldest: float = 0.002
    variables: int = 2  # the paper's N: how many a perturbation changes. More cools sooner

    def temperature(self, spent: int) -> float:
        """Very fast cooling, T = exp(-C k^(1/N)), with C such that it ends at `coldest`."""
        return math.exp(math.log(self.coldest) * (spent / self.budget) ** (1 / self.variables))


@dataclass(frozen=True)
class Result(Generic[S]):
    ranked: list[tuple[S, float]]  # the last population and the best ever seen, with their costs, cheapest first
    trace: list[float]  # the best cost so far, after each evaluation

    @property
    def best(self) -> S:
        return self.ranked[0][0]


def step(temperature: float, random: Random) -> float:
    """The paper's perturbation, as a share of a variable's range: in [-1, 1], mostly small but with long tails."""
    u = random.random()
    return math.copysign(temperature * (math.pow(1 + 1 / temperature, abs(2 * u - 1)) - 1), u - 0.5)


def search(problem: Problem[S], starts: Sequence[S], schedule: Schedule, seed: int = 0) -> Result[S]:
    """The result is never worse than the best of `starts`, and the same seed gives the same result."""
    return _Search(problem, schedule, Random(seed)).run(starts)


class _Cost(base.Fitness):  # type: ignore[misc]
    weights = (-1.0,)


class _Individual(Generic[S]):
    def __init__(self, solution: S, cost: float) -> None:
        self.solution, self.cost, self.fitness = solution, cost, _Cost((cost,))

    def __deepcopy__(self, memo: Any) -> "_Individual[S]":
        return self  # the hall of fame copies what it keeps, and a solution may be large


class _Search(Generic[S]):
    def __init__(self, problem: Problem[S], schedule: Schedule, random: Random) -> None:
        self._problem, self._schedule, self._random = problem, schedule, random
        self._best = tools.HallOfFame(1)
        self._trace: list[float] = []

    def run(self, starts: Sequence[S]) -> Result[S]:
        schedule = self._schedule
        population = tools.selBest([self._evaluate(start) for start in starts], schedule.population)
        if schedule.method == "sa":
            population = [self._anneal(population[0], schedule.budget)[0]]
        while self._left:
            offspring = [self._breed(population) for _ in range(schedule.population - 1 or 1) if self._left]
            population = [*self._best, *(child for child in offspring if child is not self._best[0])]
        ranked = tools.selBest(list(dict.fromkeys([*self._best, *population])), len(population) + 1)
        return Result([(one.solution, one.cost) for one in ranked], self._trace)

    @property
    def _left(self) -> int:
        return max(self._schedule.budget - len(self._trace), 0)

    @property
    def _temperature(self) -> float:
        return self._schedule.temperature(len(self._trace))

    def _evaluate(self, solution: S) -> _Individual[S]:
        individual = _Individual(solution, self._problem.cost(solution))
        if not self._trace or individual.cost < self._trace[-1]:
            self._best.update([individual])
        self._trace.append(self._best[0].cost)
        return individual

    def _breed(self, population: Sequence[_Individual[S]]) -> _Individual[S]:
        """Tournament selection, crossover and mutation; then, in the hybrid, annealing."""
        random, problem = self._random, self._problem
        one, other = (tools.selBest(random.choices(population, k=2), 1)[0].solution for _ in range(2))
        crossed = one is not other and random.random() < self._schedule.crossing
        child = problem.cross(one, other, random) if crossed else one
        if not crossed or random.random() < 0.5:
            child = problem.perturb(child, self._temperature, random)
        return self._anneal(self._evaluate(child), self._schedule.chain if self._schedule.method != "ga" else 0)[1]

    def _anneal(self, current: _Individual[S], steps: int) -> tuple[_Individual[S], _Individual[S]]:
        """A Metropolis walk. Returns where it ended, and the best place on the way."""
        best = current
        for _ in range(min(steps, self._left)):
            temperature = self._temperature
            candidate = self._evaluate(self._problem.perturb(current.solution, temperature, self._random))
            rise = candidate.cost - current.cost
            if rise <= 0 or self._random.random() < math.exp(-rise / (temperature * self._schedule.energy)):
                current = candidate
                best = current if current.cost < best.cost else best
        return current, best
