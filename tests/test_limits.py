import pytest

from benchmarks.limits import CASES, tried


@pytest.mark.parametrize("limit", [name for name, case in CASES.items() if not case.slow])
def test_input_just_past_a_limit_is_refused_within_the_caps(limit):
    assert CASES[limit].says in str(tried(limit).refusal)
