import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contextlab.context.search import Bm25

words = st.lists(st.sampled_from("abcde"), max_size=6)


def textbook(query, documents, document):
    score, mean = 0, sum(map(len, documents)) / len(documents)
    for term in set(query) & set(document):
        holding, count = sum(term in other for other in documents), document.count(term)
        rarity = math.log(1 + (len(documents) - holding + 0.5) / (holding + 0.5))
        score += rarity * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * len(document) / mean))
    return score


@given(words, st.lists(words, max_size=5), st.lists(words, max_size=5))
def test_an_index_that_grows_scores_as_the_formula_does(query, early, late):
    index = Bm25(early)
    index.add(late)
    assert list(index.scores(query)) == pytest.approx(
        [textbook(query, early + late, d) for d in early + late]
    )
    assert list(index.scores(query, slice(len(early)))) == pytest.approx(
        [textbook(query, early, d) for d in early]
    )
