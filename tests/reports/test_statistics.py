import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from contextlab.reports.statistics import Estimate, by_seed, difference, estimate

shares = st.lists(st.floats(0, 1), min_size=5, max_size=40)


def test_a_seed_counts_once_however_many_items_it_has():
    frame = pd.DataFrame({"seed": [0] * 9 + [1], "survived": [True] * 9 + [False]})
    assert estimate(by_seed(frame, "survived")).value == 0.5


def test_too_few_seeds_give_a_value_and_no_interval():
    assert estimate(pd.Series([1.0, 1.0, 1.0, 0.0])) == Estimate(0.75, None, None, 4)
    assert estimate(pd.Series([], dtype=float)) == Estimate(None, None, None, 0)


def test_pairing_removes_what_the_seeds_share():
    hard_and_easy = pd.Series([0.1, 0.8, 0.3, 0.7, 0.2, 0.6])
    assert difference(hard_and_easy + 0.1, hard_and_easy) == Estimate(0.1, 0.1, 0.1, 6)


def test_unequal_runs_are_compared_on_the_seeds_that_both_have():
    finished, interrupted = pd.Series([0.5, 0.5, 1.0, 1.0]), pd.Series([0.25, 0.25])
    assert difference(finished, interrupted) == Estimate(0.25, None, None, 2)


def test_the_interval_is_close_to_students():
    values = pd.Series([0.3, 0.4, 0.5, 0.6, 0.7] * 2)
    found = estimate(values)
    assert (found.high - found.low) / 2 == pytest.approx(2.262 * values.std() / 10**0.5, rel=0.08)


@pytest.mark.parametrize("seeds", [5, 30])
def test_the_interval_covers_the_true_mean_as_often_as_it_claims(seeds):
    samples = np.random.default_rng(1).binomial(12, 0.6, (600, seeds)) / 12
    intervals = [estimate(pd.Series(sample)) for sample in samples]
    assert 0.92 <= np.mean([found.low <= 0.6 <= found.high for found in intervals]) <= 0.98


@given(shares)
def test_an_interval_holds_its_value_and_is_the_same_each_time(values):
    found = estimate(pd.Series(values))
    assert 0 <= found.low <= found.value <= found.high <= 1
    assert estimate(pd.Series(values)) == found
