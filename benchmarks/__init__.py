"""Each module measures one claim in docs/benchmarks.md. Run one with `python -m benchmarks.NAME`."""

import os
from pathlib import Path

DATA = Path(os.environ.get("ROOMWISE_DATA", Path(__file__).parents[2] / "shared" / "data"))
