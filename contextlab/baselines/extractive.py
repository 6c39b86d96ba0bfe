"""An extractive summariser: it picks whole sentences, so it can drop a statement but never reword one."""

from collections.abc import Sequence
from dataclasses import dataclass

from contextlab.baselines.steps.cutting import excerpt
from contextlab.baselines.steps.salience import Weights, best_first, choose
from contextlab.compactor.protocol import Passage, Resources, Summariser
from contextlab.context.messages import ROLES
from contextlab.context.text import sentences
from contextlab.context.tokens import TokenCounter

LEAD_BONUS = 3.0
KEEP_BONUS = 100.0
MAX_CHARACTERS_PER_TOKEN = 8  # on average; a longer text need not be counted
_NO_SENTENCE = frozenset(["", *(f"{role}:" for role in ROLES)])


@dataclass(frozen=True)
class Extractive:
    counter: TokenCounter

    def __call__(self, passages: Sequence[Passage]) -> list[str]:
        return [self._summary(passage) for passage in passages]

    def _summary(self, passage: Passage) -> str:
        text, budget, keep = passage.text, passage.budget, passage.keep
        if len(text) < MAX_CHARACTERS_PER_TOKEN * budget and self.counter.text(text) <= budget:
            return text
        lines = [line for line in dict.fromkeys(map(str.strip, sentences(text))) if line not in _NO_SENTENCE]
        bonuses = [KEEP_BONUS if keep and any(kept in line for kept in keep) else 1 for line in lines]
        bonuses[:1] = [bonus * LEAD_BONUS for bonus in bonuses[:1]]
        chosen, missed, room = choose(lines, best_first(lines, bonuses, Weights()), budget, self.counter)
        if missed and room > budget / 2:  # what is left is minified text, or some other very long line
            lines[missed[0]] = excerpt(lines[missed[0]], room - 1, self.counter)
            chosen = sorted([*chosen, missed[0]])
        return excerpt("\n".join(lines[at] for at in chosen), budget, self.counter)


def summariser_of(resources: Resources) -> Summariser:
    return resources.summariser or Extractive(resources.counter)
