"""Scripted chats, written without sight of the code. Usage: python -m benchmarks.conversations [dev|test]"""

import json
import sys
import tempfile
from collections import Counter

from benchmarks import wordings
from roomwise import Roomwise


def failures(answer, expect, before, after, undone, labels):
    """The expectations that the turn misses. `undone` is the store as it was before the last change."""
    proposed = [change for advice in answer.advice for change in advice.changes]
    touched = [labels.get(c.target, "") for c in proposed if c.op != "add"] + [f for c in proposed for f in c.fields]
    tests = {
        "status": lambda wanted: answer.status in ([wanted] if isinstance(wanted, str) else wanted),
        "says": lambda groups: all(any(word.lower() in answer.text.lower() for word in group) for group in groups),
        "advice": lambda wanted: bool(answer.advice) == wanted,
        "untouched": lambda names: not any(name in part for name in names for part in touched),
        "ops": lambda ops: all(change.op in ops for change in proposed),
        "changed": lambda wanted: (before != after) == wanted,
        "restored": lambda _: after == undone,
    }
    return [
        name
        for name, wanted in expect.items()
        if not (tests[name](wanted) if name in tests else wordings.is_right(answer, {name: wanted}))
    ]


def play(roomwise, script, remembering, verbose):
    for name in script["rooms"]:
        roomwise.add(wordings.room_path(name), name=name)
    chat, earlier = None, []
    for turn in script["turns"]:
        before = roomwise.rooms()
        labels = {item.id: item.label for room in before for item in room.objects}
        answer = roomwise.ask(turn["say"], None if chat else script["room"], chat)
        chat, after = answer.chat if remembering else None, roomwise.rooms()
        undone = earlier.pop() if "restored" in turn["expect"] and earlier else None
        earlier += [before] * (before != after and "restored" not in turn["expect"])
        missed = failures(answer, turn["expect"], before, after, undone, labels)
        if verbose:
            print(f"  {'MISSED' if missed else 'ok'}: {turn['say']}")
            if missed:
                print("     ", {name: turn["expect"][name] for name in missed})
                print("     ", answer.value, repr(answer.text[:330]))
        yield not missed
    for room in roomwise.rooms():
        roomwise.remove(room.id)


def main(split="test"):
    scripts = map(json.loads, (wordings.HERE / "data" / f"conversations-{split}.jsonl").read_text().splitlines())
    tally = Counter()
    with tempfile.TemporaryDirectory() as store, Roomwise(store) as roomwise:
        for script in scripts:
            results = list(play(roomwise, script, remembering=True, verbose=split != "test"))
            baseline = sum(play(roomwise, script, remembering=False, verbose=False))
            tally.update(turns=len(results), right=sum(results), baseline=baseline)
    print(f"right: {tally['right']} of {tally['turns']} turns ({tally['right'] / tally['turns']:.1%})")
    print(f"baseline, each message in a chat of its own: {tally['baseline'] / tally['turns']:.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
