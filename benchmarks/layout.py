"""Rooms emptied and furnished again with their own things: valid, complete, quick, and as good as the original?

A room is emptied of whatever stands on its floor, whose positions the solver is never shown. Fixtures stay, unless
`--bare` is given. The rule score is Roomwise's own measure, and the one that the search aims at.
"""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from random import Random
from statistics import fmean, median

import numpy as np

from benchmarks import layout_limits
from benchmarks.layouts import rooms
from roomwise.models.search import search
from roomwise.ontology import shipped
from roomwise.rooms.boxes import Floats
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context
from roomwise.tools.layout import scoring
from roomwise.tools.layout.brief import Brief, Solution, Span
from roomwise.tools.layout.costing import Costing
from roomwise.tools.layout.inventory import Inventory
from roomwise.tools.layout.problem import START_TRIES, Arranging
from roomwise.tools.layout.proposing import propose
from roomwise.tools.layout.refining import SCHEDULE, STARTS
from roomwise.tools.layout.site import Site
from roomwise.tools.layout.slots import Ground
from roomwise.tools.layout.solving import solve
from roomwise.tools.layout.walk import ROUTE_M

SAME_COST = 0.25  # half of what the lightest rule weighs


@dataclass(frozen=True)
class Run:
    room: Room
    pieces: int
    solution: Solution
    faults: list[set[str]]  # for each layout
    own_faults: set[str]
    own_score: float
    seconds: float
    cpu_seconds: float


def _context(room: Room) -> Context:
    return Context(Scene(room, shipped()))


def emptied(room: Room, bare: bool = False) -> Room:
    """What carries a lamp or a TV is taken away with it, so that the two stay together."""
    inventory = Inventory(Scene(room, shipped()), Brief())
    standing = [
        u for u in inventory.units if not u.stays or (bare and u.piece.bottom < 0.05 and u.piece.mount == "floor")
    ]
    hosts = {host for _, host in inventory.trimmings}
    lifted = {unit.piece.thing.id for unit in standing if not unit.cargo and unit not in hosts}
    gone = {piece.thing.id for piece in inventory.staying if bare and piece.bottom > 0.5} - lifted
    objects = (item for item in room.objects if item.id not in gone)
    blank = {"center": None, "yaw": None}
    return room.model_copy(
        update={"objects": tuple(o.model_copy(update=blank) if o.id in lifted else o for o in objects)}
    )


def run(room: Room, bare: bool, profile: str | None) -> Run | None:
    context = _context(emptied(room, bare))
    inventory = Inventory(context.scene, Brief())
    if not inventory.movers:
        return None
    moved = {item.id for item in room.objects} - {piece.thing.id for piece in inventory.staying}
    width = 0.915 if profile == "wheelchair-accessible" else 0.55
    start, cpu = time.perf_counter(), time.process_time()
    solution = solve(context, Brief(profile=profile), proposals=propose(context.scene))
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
    for layout in solution.layouts:
        accounted = [*(item.id for item in layout.room.objects), *(item.id for item, _ in solution.unplaced)]
        assert Counter(accounted) == Counter(item.id for item in context.scene.room.objects), room.name
    faults = [layout_limits.broken(layout.room, moved, width) for layout in solution.layouts]
    own = layout_limits.broken(room, moved, width)
    return Run(room, len(inventory.movers), solution, faults, own, scoring.score(_context(room), profile), seconds, cpu)


def _share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({fmean(hits):.1%})" if hits else "none"


def report(name: str, runs: Sequence[Run]) -> None:
    whole = [run for run in runs if not run.solution.unplaced]
    best = [0.0 if run.solution.unplaced else run.solution.layouts[0].score for run in runs]
    print(f"{name}: {len(runs)} rooms with something to place")
    print("  layouts that meet every hard limit:", _share([not faults for run in runs for faults in run.faults]))
    print("    the original layouts:", _share([not run.own_faults for run in runs]))
    print("  rooms with every item placed:", _share([not run.solution.unplaced for run in runs]))
    print(
        "    where the original meets the limits:", _share([not r.solution.unplaced for r in runs if not r.own_faults])
    )
    print(
        "  all placed and scored as well as the original:",
        _share([s >= r.own_score for s, r in zip(best, runs, strict=True)]),
    )
    ours, theirs = fmean(run.solution.layouts[0].score for run in whole), fmean(run.own_score for run in whole)
    print(f"  mean rule score where all is placed: {ours:.3f}; the originals: {theirs:.3f}")
    print("  layouts offered:", dict(sorted(Counter(len(run.solution.layouts) for run in runs).items())))
    for label, some in (("all rooms", runs), ("8 to 12 pieces", [run for run in runs if 8 <= run.pieces <= 12])):
        if some:
            wall, cpu = median(run.seconds for run in some), median(run.cpu_seconds for run in some)
            print(f"  median time, {label} ({len(some)}): {wall:.2f} s, {cpu:.2f} s of CPU")
    print(f"  slowest: {max(run.cpu_seconds for run in runs):.2f} s of CPU")
    for run in runs:
        if faults := set().union(*run.faults):
            print("  BROKEN", run.room.name, sorted(faults))
        if run.solution.unplaced:
            left = [item.label for item, _ in run.solution.unplaced]
            print(f"  left out of {run.room.name}: {', '.join(left)}; the original breaks {sorted(run.own_faults)}")


def _trace(context: Context, proposals: Sequence[Span], tries: int, seed: int) -> Floats:
    """The search for one layout, on its own cost."""
    inventory, random = Inventory(context.scene, Brief()), Random(seed)
    ground = Ground(inventory, Site(inventory), Brief(), ROUTE_M, desperate=False)
    problem = Arranging(Costing(ground, scoring.weights(inventory.scene)))
    starts = [problem.start(random, proposals, tries) for _ in range(STARTS)]
    return np.array(search(problem, starts, SCHEDULE, seed).trace)


def seeding(name: str, some: Sequence[Room], seeds: int) -> None:
    """Evaluations until each search first reaches the cost at which the worse of the pair ends."""
    contexts = [_context(emptied(room)) for room in some]
    contexts = [context for context in contexts if len(Inventory(context.scene, Brief()).movers) >= 3]
    print(f"{name}: mean evaluations to the same cost, over {len(contexts) * seeds} pairs of searches")
    for label, tries in (("as shipped: the best of a few draws", START_TRIES), ("one draw", 1)):
        needed = []
        for context, seed in product(contexts, range(seeds)):
            traces = [_trace(context, proposals, tries, seed) for proposals in (propose(context.scene), ())]
            target = max(trace[-1] for trace in traces) + SAME_COST
            needed.append([1 + int(np.argmax(trace <= target)) for trace in traces])
        seeded, random = np.mean(needed, axis=0)
        print(f"  {label} for each group: seeded {seeded:.1f}, random {random:.1f}, ratio {seeded / random:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "test"), default="test")
    parser.add_argument("--most", type=int, help="rooms from each source, evenly spread")
    parser.add_argument("--bare", action="store_true", help="place the fixtures too")
    parser.add_argument("--profile", help="a quality, such as wheelchair-accessible")
    parser.add_argument("--seeding", type=int, metavar="SEEDS", help="compare the classifier's starts with random ones")
    options = parser.parse_args()
    for name in ("sweethome3d", "procthor"):
        some = rooms(name, options.split)
        some = some[:: max(1, len(some) // (options.most or len(some)))][: options.most]
        propose(_context(some[0]).scene)  # loads the model
        if options.seeding:
            seeding(name, some, options.seeding)
        else:
            report(name, [done for room in some if (done := run(room, options.bare, options.profile))])


if __name__ == "__main__":
    main()
