"""Times importing a made-up catalogue, then searching it from a cold process.

python -m benchmarks.catalogue [--rows 10000] [--store neo4j://…]
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from roomwise import Roomwise
from roomwise.ontology import shipped


def write(path, rows, dearer=0):
    """Every row has its own name, description, price and size. The first `dearer` cost more."""
    ontology, chance = shipped(), random.Random(0)
    kinds = [k for k in ontology.kinds.values() if k.is_a("furniture") and k.width and k.depth and k.height]
    looks = [[c.label for c in ontology.colours.values() if c.decor]]
    looks += [[term.label for term in terms.values()] for terms in (ontology.materials, ontology.styles)]
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        header = "SKU,Name,Description,Colour,Material,Style,Price (EUR),Width (cm),Depth (cm),Height (cm),Stock"
        table.writerow(header.split(","))
        for row in range(rows):
            kind, look = chance.choice(kinds), [chance.choice(words) for words in looks]
            series = "".join(chance.choices("aeiouklmnrstv", k=7)).title()
            size = [round(100 * side * chance.uniform(0.8, 1.2)) for side in (kind.width, kind.depth, kind.height)]
            about = f"A {look[2]} {kind.label} in {look[1]}, from the {series} range"
            price = chance.randrange(20, 2000) + (row < dearer)
            table.writerow([f"{row:08}", f"{series} {kind.label}", about, *look, price, *size, chance.randrange(50)])


def timed(label, store, *arguments):
    start = time.perf_counter()
    command = [sys.executable, "-c", "from roomwise.cli import main; main()", *arguments]
    subprocess.run(command, env=os.environ | {"ROOMWISE_STORE": store}, check=True, capture_output=True)
    print(f"{label:<44}{time.perf_counter() - start:6.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--store", help="Unset: a new embedded one.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store, path = options.store or f"{folder}/store", Path(folder, "benchmark-catalogue.csv")
        room = str(Path(__file__).parents[1] / "examples" / "bedroom.json")
        advice = ("ask", "Where could I put an armchair?", "--room", room)
        timed("advice with no catalogue (baseline)", store, *advice)
        write(path, options.rows)
        timed(f"import {options.rows:,} rows", store, "add", str(path))
        timed("advice with products", store, *advice)
        timed("search, cold", store, "search", "something to put shoes in")
        with Roomwise(store) as roomwise:
            roomwise.search("somewhere to sleep")
            start = time.perf_counter()
            roomwise.search("something to put shoes in")
            print(f"{'search, second in a process':<44}{time.perf_counter() - start:6.1f} s")
        write(path, options.rows, dearer=options.rows // 10)
        timed("import again, a tenth of the prices changed", store, "add", str(path))
        timed("remove", store, "remove", path.name)


if __name__ == "__main__":
    main()
