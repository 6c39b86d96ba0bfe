"""Greedy coverage: a text is worth the rarity of the words that it adds to those already chosen."""

import heapq
import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

REPEAT_WORTH = 0.6
MAX_DEMOTIONS = 3  # without a limit, texts that are alike are ranked again after every choice


def varied_first(
    bags: Sequence[Collection[str]], weights: Sequence[float], background: Iterable[Collection[str]] = ()
) -> Iterator[int]:
    """The indexes of the bags of words, best first. Words are also common if the `background` has them."""
    counts = Counter(chain.from_iterable(chain(bags, background)))
    worth = {word: math.log(1 + len(bags) / count) for word, count in counts.items()}

    def rank(at: int) -> tuple[float, int]:
        # fsum does not depend on a set's order, which differs from process to process.
        return -weights[at] * math.fsum(map(worth.__getitem__, bags[at])), -at

    queue = list(map(rank, range(len(bags))))
    heapq.heapify(queue)
    demotions = [0] * len(bags)
    while queue:
        at = -heapq.heappop(queue)[1]
        if queue and demotions[at] < MAX_DEMOTIONS and (fresh := rank(at)) > queue[0]:
            demotions[at] += 1
            heapq.heappush(queue, fresh)
            continue
        yield at
        for word in bags[at]:
            worth[word] *= REPEAT_WORTH
