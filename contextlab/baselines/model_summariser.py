"""A model as the summariser."""

import re
from collections.abc import Sequence
from dataclasses import replace

from contextlab.baselines.extractive import Extractive
from contextlab.compactor.protocol import Passage
from contextlab.context.tokens import TokenCounter
from contextlab.models.prompts import TOKENIZER_MARGIN, chunks, load_prompts
from contextlab.models.protocol import Cause, Model, Request

MIN_SUMMARY_TOKENS = 8  # in fewer, no model writes a sentence
SMALL_PASSAGE_TOKENS = 150
PASSAGES_PER_CALL = 10
MAX_SUMMARY_TOKENS = 4000
OVERRUN_TOKENS = 512
PROMPT_TOKENS = 400
MIN_CHUNK_TOKENS = 500
WORDS_PER_TOKEN = 0.6
TOLERATED_EXCESS = 1.25
_SUMMARY = re.compile(r"""<summary id=["']?([0-9]{1,3})["']?>((?:(?!<summary id).)*?)</summary>""", re.DOTALL)
_WRAPPING = re.compile(r"\A(?:<summary>|<text>|\**Summary\**:\**)|(?:</summary>|</text>)\Z")


class ModelSummariser:
    def __init__(self, model: Model, counter: TokenCounter, shown: list[str]) -> None:
        """Every text that the model reads is added to `shown`."""
        self._model, self._counter, self._shown = model, counter, shown
        self._prompts = load_prompts(__file__)
        self._pack_size = PASSAGES_PER_CALL

    def __call__(self, passages: Sequence[Passage]) -> list[str]:
        """A summary far over its budget is sent back once. If it is still over, whole sentences go."""
        drafts = self._drafts(passages)
        size = self._counter.text
        long = [
            draft
            for passage, draft in zip(passages, drafts, strict=True)
            # A model that copied the text would be asked the same thing twice.
            if TOLERATED_EXCESS * draft.budget < size(draft.text) < size(passage.text) / TOLERATED_EXCESS
        ]
        shorter = dict(zip(long, self._drafts(long), strict=True))
        return Extractive(self._counter)([shorter.get(draft, draft) for draft in drafts])

    def requests(self, passages: Sequence[Passage]) -> list[Request]:
        """The first calls for these passages, for an estimate."""
        pieces = [piece for passage in passages for piece in self._pieces(passage)]
        return [self._request(pack) for pack in self._packs(pieces)]

    def _drafts(self, passages: Sequence[Passage]) -> list[Passage]:
        split = [self._pieces(passage) for passage in passages]
        summaries = self._summaries(self._packs([piece for pieces in split for piece in pieces]))
        return [
            replace(passage, text="\n".join(summaries[piece] for piece in pieces)) if pieces else passage
            for passage, pieces in zip(passages, split, strict=True)
        ]

    def _pieces(self, passage: Passage) -> list[Passage]:
        """Pieces that each fit the window beside their summary; none if the passage needs no call."""
        tokens = self._counter.text(passage.text)
        if tokens <= passage.budget or passage.budget < MIN_SUMMARY_TOKENS:
            return []
        share = passage.budget / tokens
        fits = (self._model.window - PROMPT_TOKENS - OVERRUN_TOKENS) / (TOKENIZER_MARGIN + 2 * share)
        return self._split(passage, max(int(min(fits, MAX_SUMMARY_TOKENS / share)), MIN_CHUNK_TOKENS))

    def _split(self, passage: Passage, size: int) -> list[Passage]:
        texts = chunks(passage.text, size, self._counter)
        sizes = [self._counter.text(text) for text in texts]
        share = passage.budget / sum(sizes)
        return [
            Passage(
                text, max(round(own * share), MIN_SUMMARY_TOKENS), tuple(k for k in passage.keep if k in text)
            )
            for text, own in zip(texts, sizes, strict=True)
        ]

    def _packs(self, pieces: Sequence[Passage]) -> list[list[Passage]]:
        is_small = {piece: self._counter.text(piece.text) <= SMALL_PASSAGE_TOKENS for piece in pieces}
        small = [piece for piece in is_small if is_small[piece]]
        packs = [small[start : start + self._pack_size] for start in range(0, len(small), self._pack_size)]
        return packs + [[piece] for piece in is_small if not is_small[piece]]

    def _summaries(self, packs: Sequence[list[Passage]]) -> dict[Passage, str]:
        summaries: dict[Passage, str] = {}
        alone: list[list[Passage]] = []
        for pack, reply in zip(packs, self._model([self._request(pack) for pack in packs]), strict=True):
            first, tokens = pack[0], self._counter.text(pack[0].text)
            if len(pack) > 1 and reply.failure in (None, Cause.CUT_OFF, Cause.TOO_LONG):
                found = {int(number): text.strip() for number, text in _SUMMARY.findall(reply.text)}
                if 2 * len(found) < len(pack):  # not every model can keep several summaries apart
                    self._pack_size = 1
                summaries |= {piece: found[n] for n, piece in enumerate(pack, 1) if found.get(n)}
                alone += [[piece] for piece in pack if piece not in summaries]
                self._shown += [piece.text for piece in pack if piece in summaries]
            elif reply.failure is Cause.TOO_LONG and tokens > MIN_CHUNK_TOKENS:
                # The window is smaller than we were told.
                parts = self._split(first, tokens * 3 // 5)
                done = self._summaries(self._packs(parts))
                summaries[first] = "\n".join(done[part] for part in parts)
            else:
                summaries[first] = _unwrapped(reply.or_raise().text)
                self._shown.append(first.text)
        return summaries | self._summaries(alone) if alone else summaries

    def _request(self, pack: Sequence[Passage]) -> Request:
        system, most = self._prompts["system"], 2 * sum(piece.budget for piece in pack) + OVERRUN_TOKENS
        if len(pack) == 1:
            return Request.of(
                system, self._fill("one", pack[0]), most, check=lambda text: bool(_unwrapped(text))
            )
        texts = "\n\n".join(self._fill("one_of_several", piece, n) for n, piece in enumerate(pack, 1))
        return Request.of(system, self._prompts["several"].format(texts=texts, count=len(pack)), most)

    def _fill(self, prompt: str, piece: Passage, number: int = 1) -> str:
        keep = self._prompts["keep"].format(strings=", ".join(piece.keep)) if piece.keep else ""
        words = round(piece.budget * WORDS_PER_TOKEN)
        return str(self._prompts[prompt].format(text=piece.text, words=words, keep=keep, number=number))


def _unwrapped(summary: str) -> str:
    return _WRAPPING.sub("", summary).strip()
