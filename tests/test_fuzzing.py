from collections import Counter
from itertools import islice, repeat

import pytest

from benchmarks import fuzzing
from roomwise.errors import BadInput
from roomwise.readers.file import File

FEWER = {"a scan's room": 2, "rules in RDF": 3, "chat": 10, "document": 10, "feedback": 10}


@pytest.mark.filterwarnings("ignore:::PIL")
def test_spoilt_input_is_read_or_refused_in_one_line(tmp_path):
    with fuzzing.targets(tmp_path) as targets:
        for name, target in targets.items():
            valid = [File(data, sample) for sample, data in target.samples.items()]
            assert {fuzzing.outcome(target, file) for file in valid} == {"read"}, name
            spoilt = islice(fuzzing.cases(target._replace(longest=min(target.longest, 500)), 0), FEWER.get(name, 40))
            assert Counter(fuzzing.outcome(target, file) for file in spoilt).keys() <= {"read", "refused"}, name


def test_the_fuzzer_tells_a_fault_from_a_refusal(monkeypatch):
    def refuse(file):
        raise BadInput("two\nlines")

    monkeypatch.setattr(fuzzing, "HANG_S", 0.1)
    parsers = (refuse, lambda file: int(file.data), lambda file: any(zero for zero in repeat(0)))
    said = [fuzzing.outcome(fuzzing.Target(read, {}), File(b"x", "a")).split()[0] for read in parsers]
    assert said == ["refused", "ValueError", "Hang"]
