"""Score chat with a fine-tuned encoder: python -m training.teach DATA_FOLDER SESSIONS_FOLDER.

The encoder learns from model-written sentences alone, so its scores carry no real label across folds.
They are kept by hash in `teacher.tsv`, and `training.fit` needs only that file.
"""

import random
import sys
from pathlib import Path

import torch
from torch.utils.data import BatchSampler
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from training.examples import TEACHER, key_of, load, written

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
TIDY_SENTENCES = 5000
RUN_ONS = 2000
BATCH = 32
MAX_TOKENS = 72
WARMUP_STEPS = 15


class Teacher(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(ENCODER)
        self.encoder.embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1)

    @torch.autocast("cpu", torch.bfloat16)
    def forward(self, sentences: list[str]) -> torch.Tensor:
        """The log odds of a rule. A full stop would only tell it which file a sentence is from."""
        bare = [sentence.rstrip(".") for sentence in sentences]
        batch = self.tokenizer(
            bare, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        )
        mask, states = batch["attention_mask"][..., None], self.encoder(**batch).last_hidden_state
        return self.head((states * mask).sum(1) / mask.sum(1))[:, 0].float()


def lessons(rng: random.Random) -> list[tuple[str, bool]]:
    """Sentences, and whether each holds a rule. The `-hard` files are left out: they imitate real turns."""
    by_kind: dict[str, list[tuple[str, bool]]] = {"typed": [], "written": []}
    for one in written():
        if one.source.startswith("en-") and not one.source.endswith("-hard"):
            by_kind[one.kind].append((one.sentences[0], one.label in ("rule", "task")))
    typed, run_ons = by_kind["typed"], []
    talk = [one for one in typed if not one[1]]
    for _ in range(RUN_ONS):
        parts = [rng.choice(rng.choice([typed, typed, talk])), *rng.sample(talk, rng.choice([1, 1, 2]))]
        texts, rules = zip(*rng.sample(parts, len(parts)), strict=True)
        run_ons.append((rng.choice([", ", " - ", "..", " and ", ", but "]).join(texts), any(rules)))
    return [*typed, *typed, *run_ons, *rng.sample(by_kind["written"], TIDY_SENTENCES)]


def trained() -> Teacher:
    torch.manual_seed(0)
    rng, teacher = random.Random(0), Teacher().train()
    # Sentences of about one length need little padding.
    by_length = sorted(lessons(rng), key=lambda one: len(one[0]) * rng.uniform(0.8, 1.2))
    batches = list(BatchSampler(by_length, BATCH, drop_last=False))
    rates = [(teacher.encoder, 1.2e-4), (teacher.head, 3e-3)]
    optimizer = torch.optim.AdamW([{"params": part.parameters(), "lr": lr} for part, lr in rates], fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, WARMUP_STEPS, len(batches))
    for batch in rng.sample(batches, len(batches)):
        texts, rules = zip(*batch, strict=True)
        torch.nn.BCEWithLogitsLoss()(teacher(texts), torch.tensor(rules).float()).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return teacher.eval().requires_grad_(False)


if __name__ == "__main__":
    teacher, examples = trained(), load(*map(Path, sys.argv[1:]))
    chat = [one for one in examples if one.kind in ("user", "typed", "agent") or "en-chat" in one.source]
    english = sorted({one.sentences[0] for one in chat if one.sentences[0].isascii()})
    lines = [
        f"{key_of(text)}\t{score:.1f}\n"
        for batch in BatchSampler(sorted(english, key=len), BATCH, drop_last=False)
        for text, score in zip(batch, teacher(batch).tolist(), strict=True)
    ]
    TEACHER.write_text("".join(sorted(lines)), encoding="utf-8")
