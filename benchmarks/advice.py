"""Does advice work? Applies it to real layouts and checks the result afresh, beside the same proposals unchecked.

python -m benchmarks.advice [train|test] [ROOMS_PER_SET]
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import affinity

from benchmarks import layouts
from roomwise.ontology import shipped
from roomwise.rooms.changes import Change, apply
from roomwise.rooms.model import Item, Room
from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS, criteria
from roomwise.tools.advice.search import Search, leads
from roomwise.tools.findings import Context, Finding
from roomwise.tools.trial import Trial

SETS = ("sweethome3d", "procthor", "ithor")
QUALITIES = ("well-designed", "well-arranged", "cosy", "calm", "bright", "wheelchair-accessible")
OVERLAP_M = 0.15  # how deep one piece may newly run into another, or into a wall


def fresh(room: Room) -> Context:
    return Context(Scene(room, shipped()))


def lost(context: Context, criterion: str) -> list[float]:
    """What each reading lacks of a full score."""
    return [1 - f.score for f in criteria.check(context, shipped().criteria[criterion]) if f.score is not None]


def improves(before: Context, after: Context, criterion: str | None) -> bool:
    """The worst reading or their total is better; or what wasn't known is now met. A request need only be added."""
    if criterion is None:
        return len(after.scene.objects) > len(before.scene.objects)
    was, now = lost(before, criterion), lost(after, criterion)
    return (sum(now) < sum(was) or max(now, default=0) < max(was)) if was else bool(now) and not any(now)


def serious(context: Context, quality: str) -> set[tuple[str | None, frozenset[str]]]:
    ontology = shipped()
    rules = {*ontology.weights(ontology.qualities[quality]), *(c for c in ontology.criteria.values() if c.general)}
    findings = (finding for rule in rules for finding in criteria.check(context, rule))
    return {(f.criterion, frozenset(f.objects[:2] if f.line else ())) for f in findings if f.severity == "serious"}


def _shape(item: Item) -> shapely.Polygon:
    assert item.center and item.size
    (x, y, _), (width, depth, _) = item.center, item.size
    return affinity.rotate(shapely.box(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2), item.yaw or 0)


def intrusions(context: Context) -> set[frozenset[str | None]]:
    """By plain geometry: furniture that runs into other furniture or out of the room. Seats may tuck under tables."""
    scene = context.scene
    solid = [t for t in scene.objects if t.item and t.item.center and t.item.size and t.is_a("furniture", "appliance")]
    cores = {thing: _shape(thing.item).buffer(-OVERLAP_M / 2) for thing in solid if thing.item}
    floor = shapely.Polygon(scene.room.outline).buffer(OVERLAP_M / 2)
    found = {frozenset([thing.id, None]) for thing, core in cores.items() if not (core.is_empty or floor.covers(core))}
    for index, one in enumerate(solid):
        for other in solid[:index]:
            assert one.box and other.box
            level = min(one.box.top, other.box.top) - max(one.box.bottom, other.box.bottom) > OVERLAP_M
            tucked = any(a.is_a("chair", "stool") and b.is_a("table") for a, b in ((one, other), (other, one)))
            if level and not tucked and cores[one].intersects(cores[other]):
                found.add(frozenset([one.id, other.id]))
    return found


def verdict(room: Room, changes: list[Change], aims: list[str | None], quality: str) -> tuple[bool, bool]:
    """Whether every aim improves, and whether nothing serious is new."""
    before, after = fresh(room), fresh(apply(room, changes))
    safe = serious(after, quality) <= serious(before, quality) and intrusions(after) <= intrusions(before)
    return all(improves(before, after, aim) for aim in aims), safe


def unchecked(room: Room, quality: str) -> Iterator[tuple[list[Change], str | None]]:
    """The first proposal for each of the three foremost findings."""
    trial = Trial(fresh(room), shipped().weights(shipped().qualities[quality]))
    search, (weak, unknown) = Search(trial, 3), leads(trial, ())
    firsts = ((next(search.proposals(lead), None), lead.criterion) for lead in (*weak, *unknown))
    for _, (proposal, criterion) in zip(range(3), (pair for pair in firsts if pair[0]), strict=False):
        assert proposal and criterion
        yield proposal.changes, criterion.id


def timed(room: Room, quality: str, most: int) -> tuple[list[Finding], float]:
    start = time.process_time()
    findings = TOOLS["advise"](fresh(room), {"quality": quality, "most": most})
    return [finding for finding in findings if finding.advice], time.process_time() - start


def main(split: layouts.Split = "test", number: int = 20) -> None:
    tally: Counter[str] = Counter()
    seconds: dict[int, list[float]] = {1: [], 3: []}
    for name in SETS:
        rooms = layouts.rooms(name, split)
        timed(rooms[0], QUALITIES[0], 3)
        for room in random.Random(0).sample(rooms, min(number, len(rooms))):
            for quality in QUALITIES:
                seconds[1].append(timed(room, quality, 1)[1])
                advice, took = timed(room, quality, 3)
                seconds[3].append(took)
                pieces = [(f.advice.changes, f.criterion) for f in advice if f.advice and f.advice.changes]
                tally.update(asked=1, three=len(advice) == 3, one=len(pieces) >= 1, all=len(pieces) == 3)
                trials = [("checked", changes, [aim]) for changes, aim in pieces]
                trials += [("unchecked", changes, [aim]) for changes, aim in unchecked(room, quality)]
                if len(pieces) > 1:
                    trials.append(("together", [c for changes, _ in pieces for c in changes], [a for _, a in pieces]))
                for row, changes, aims in trials:
                    better, safe = verdict(room, changes, aims, quality)
                    tally.update({row: 1, f"{row} better": better, f"{row} safe": safe, f"{row} both": better and safe})
                    if row != "unchecked" and not (better and safe):
                        print(f"miss ({row}): {name} {room.name} {quality} {aims} improves={better} safe={safe}")
    print(f"{'':10} {'pieces':>7} {'improve':>8} {'safe':>7} {'both':>7}")
    for row in ("checked", "together", "unchecked"):
        shares = (f"{tally[f'{row} {column}'] / max(tally[row], 1):7.1%}" for column in ("better", "safe", "both"))
        print(f"{row:10} {tally[row]:7} ", *shares)
    asked = tally["asked"]
    print(f"Of {asked} questions: three pieces of advice {tally['three'] / asked:.0%}, ", end="")
    print(f"at least one checked change {tally['one'] / asked:.0%}, three checked changes {tally['all'] / asked:.0%}")
    for most, times in seconds.items():
        print(
            f"most={most}: median {np.median(times) * 1e3:.0f} ms, p95 {np.percentile(times, 95) * 1e3:.0f} ms of CPU"
        )


if __name__ == "__main__":
    main("train" if "train" in sys.argv else "test", *(int(word) for word in sys.argv[1:] if word.isdigit()))
