"""Reddit titles that ask for advice, each with a fitting room. Usage: python -m benchmarks.reddit [SPLIT] [answers]

The splits are `dev` and `dev2`, which the advice was tuned on, and `test`.

`answers` prints the answers to be labelled, each with the baseline's: the nearest tip, which knows nothing of the room.
Without it, prints the share that the stored labels call useful.
"""

import csv
import json
import sys
import tempfile
import time
import zlib

import numpy as np

from benchmarks import DATA, wordings
from roomwise import Roomwise


def main(split="test", show=None):
    with (DATA / "text" / "questions-reddit" / "titles.csv").open(encoding="utf-8") as file:
        titles = {zlib.crc32(row["title"].encode()): row["title"] for row in csv.DictReader(file)}
    rows = [json.loads(line) for line in (wordings.HERE / "data" / f"reddit-{split}.jsonl").read_text().splitlines()]
    seconds, advised = [], 0
    with tempfile.TemporaryDirectory() as store, Roomwise(store) as roomwise:
        for row in rows:
            room = roomwise.describe(row["description"]) if "description" in row else wordings.room_path(row["room"])
            start = time.perf_counter()
            answer = roomwise.ask(titles[row["crc32"]], room)
            seconds.append(time.perf_counter() - start)
            advised += bool(answer.advice)
            if show:
                print(f"## {row['crc32']} {titles[row['crc32']]}")
                print(f"[{row.get('description') or row['room']}]\n{answer.text}")
                print(f"BASELINE: {roomwise.run('lookup', {'question': titles[row['crc32']], 'most': 1})[0].text}\n")
    print(f"with advice: {advised} of {len(rows)}; p95 {np.percentile(seconds, 95):.2f} s")
    if not show and (path := wordings.HERE / "data" / f"reddit-{split}-labels.json").exists():
        for name, useful in json.loads(path.read_text()).items():
            print(f"{name}: {len(useful)} of {len(rows)} model-labelled useful and specific")


if __name__ == "__main__":
    main(*sys.argv[1:])
