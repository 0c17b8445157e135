"""However people write a deck, its verdict is the true one or `unverified`, and seldom the latter.

`pytest -s` shows the share of true verdicts for each style. DECKCLI_SEED gives other cases.
"""

import os

from tests.decklists.people.cases import check_case, make_case, shares_by_style
from tests.decklists.people.decks import LegalDecks, example_shelves, real_shelves
from tests.support import WHOLE_SWEEPS

SEED = os.environ.get("DECKCLI_SEED", "0")
LEAST_TRUE_SHARE = 0.95 if WHOLE_SWEEPS else 0.85
"""A sample of a few dozen cases often falls under 95% by chance alone."""


def describe(results, what):
    seeds = " ".join(result.case.seed for result in results)
    first_few = "\n\n".join(result.describe() for result in results[:3])
    return f"{len(results)} {what}: {seeds}\n\n{first_few}"


def assert_verdicts_are_true(decks, case_count):
    cases = [make_case(f"{SEED}-{number}", decks) for number in range(case_count)]
    results = [check_case(case, decks) for case in cases]
    print(shares_by_style(results))

    wrong = [result for result in results if result.is_wrong]
    assert len(wrong) == 0, describe(wrong, "wrong verdicts")
    miscounted = [result for result in results if result.is_miscounted]
    assert len(miscounted) == 0, describe(miscounted, "with wrong zone counts")
    unverified = [result for result in results if not result.is_true]
    true_share = 1 - len(unverified) / case_count
    assert true_share >= LEAST_TRUE_SHARE, describe(unverified, "unverified")


def test_real_decks(synced):
    assert_verdicts_are_true(LegalDecks(real_shelves()), 2000 if WHOLE_SWEEPS else 30)


def test_example_decks_on_the_starter_cards():
    assert_verdicts_are_true(LegalDecks(example_shelves()), 200 if WHOLE_SWEEPS else 20)
