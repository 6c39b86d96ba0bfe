import math
import random

import pytest

from contextlab import classify
from contextlab.retention.item import ItemKind
from contextlab.retention.rules.facts import LABELS, SCALE, WEIGHTS, FactModel, fitted_facts


def item_of(sentence, role="assistant"):
    (item,) = classify([{"role": role, "content": sentence}])
    return item


@pytest.mark.parametrize("role", ["user", "assistant"])
@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("We went with Caddy because it renews certificates by itself.", ItemKind.DECISION),
        ("Wir haben uns für Caddy entschieden, weil es einfacher ist.", ItemKind.DECISION),
        ("The stutter was caused by a blocking call in the audio thread.", ItemKind.FINDING),
        ("I tried a longer lease and it made no difference.", ItemKind.FINDING),
        ("The relay is now on port 6011.", ItemKind.STATE),
        ("The pickup code is 7731 and it expires in an hour.", ItemKind.STATE),
        ("I already paid the plumber's invoice.", ItemKind.NARRATIVE),
    ],
)
def test_what_later_work_must_know_is_worthy(sentence, kind, role):
    item = item_of(sentence, role)
    assert (item.kind, item.worth > 0.5) == (kind, True)


@pytest.mark.parametrize(
    "sentence",
    [
        "I heard that some other team runs its relay on port 6011.",
        "For example, a pickup code might look like 7731.",
        "Let me check why the relay uses port 6011.",
        "The `Relay` class has 4 methods.",
        "Sorry, I got that muddled.",
        "We had noodles for lunch.",
    ],
)
def test_chatter_is_not_worthy_whatever_values_it_holds(sentence):
    assert item_of(sentence).worth < 0.5


@pytest.mark.parametrize(
    ("sentence", "costly"),
    [
        ("We went with Caddy because it renews certificates by itself.", True),
        ("I tried a longer lease and it made no difference.", True),
        ("I already paid the plumber's invoice.", True),
        ("The relay is now on port 6011.", False),
        ("The stutter was caused by a blocking call in the audio thread.", False),
    ],
)
def test_stakes_are_high_where_nothing_would_prompt_a_search(sentence, costly):
    assert (item_of(sentence).stakes > 0.5) == costly


def test_a_wait_for_approval_is_an_open_question_without_a_question_mark():
    item = item_of("The rollback stays on hold until I have a yes from you.")
    assert (item.kind, item.pinned) == (ItemKind.QUESTION, "the user has not answered")


def test_a_guess_is_a_hypothesis_and_not_yet_worthy():
    item = item_of("Maybe the relay is dropping packets.")
    assert (item.kind, item.worth < 0.5) == (ItemKind.HYPOTHESIS, True)


def test_chances_are_the_softmax_of_damped_words_and_whole_cues():
    def weight(**log_odds):
        return [SCALE * log_odds.get(label, 0) for label in LABELS]

    model = FactModel(
        {
            "words": {"paid": weight(done=3, decision=-3), "-ay": weight(state=1), "0": weight(fact=-1)},
            "pairs": {"we paid": weight(done=1), "0 $": weight(hypothesis=-2)},
            "cues": {"effect": weight(fact=1)},
        }
    )
    share = 20 / 16  # four words and two marks
    sums = {
        "decision": -3 * share,
        "done": 4 * share,
        "state": share,
        "fact": 1 - share,
        "hypothesis": -2 * share,
    }
    odds = [math.exp(sums.get(label, 0)) for label in LABELS]
    expected = [one / (1 + sum(odds)) for one in odds]
    assert model.chances("Today we paid $40.", ["effect"]) == pytest.approx(expected)


def test_any_text_gets_probabilities():
    rng = random.Random(0)
    pieces = ["decided ", "because ", "7", ":", "`", "原因", " ", "é", "let me ", "\x00"]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(30))) for _ in range(200)]
    for text in [*texts, *(piece * (2000 // len(piece)) for piece in pieces)]:
        chances = fitted_facts().chances(text, ())
        assert min(chances) >= 0
        assert sum(chances) <= 1 + 1e-9


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 500_000
