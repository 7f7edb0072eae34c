"""A few rounds of benchmarks/crashes.py."""

import subprocess
import sys

import pytest

from benchmarks import crashes
from tests.conftest import ROOT


@pytest.mark.parametrize(("fault", "said"), [("kills", "6 kills inside a write"), ("rlimit", "Free some space")])
def test_a_broken_write_is_whole_or_absent_and_loses_no_other(fault, said):
    """In a process of its own, since one forks and the other caps the size of every file."""
    command = [sys.executable, "-m", "benchmarks.crashes", fault, "6"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert ran.returncode == 0 and said in ran.stdout, ran.stdout + ran.stderr


def test_writers_outlive_a_restart_of_neo4j(neo4j):
    tally = crashes.restarts(1, neo4j)
    assert not any(tally[fault] for fault in crashes.FAULTS), tally
    assert tally["acknowledged"] >= 18 and tally["kept"] + tally["not kept"] >= 3
