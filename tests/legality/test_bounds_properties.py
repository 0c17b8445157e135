"""What holds for any bounds on a total. The cases are seeded."""

from hypothesis import given
from hypothesis import strategies as st

from deckcli.legality.rules.bounds import find_breach
from deckcli.model import Rule


@given(
    least=st.integers(0, 9),
    span=st.none() | st.integers(0, 9),
    lowest_total=st.integers(0, 20),
    doubt=st.integers(0, 5),
)
def test_a_breach_is_found_exactly_when_no_total_is_allowed(least, span, lowest_total, doubt):
    most = None if span is None else least + span
    highest_total = lowest_total + doubt

    def is_allowed(total):
        return total >= least and (most is None or total <= most)

    breach = find_breach(Rule("r", "count", min=least, max=most), lowest_total, highest_total)

    may_be_allowed = any(is_allowed(total) for total in range(lowest_total, highest_total + 1))
    assert (breach is None) == may_be_allowed
    if breach is not None:
        assert is_allowed(breach.total + breach.change)
