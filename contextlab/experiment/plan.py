"""A run's options, checked and loaded: all that a trial needs, in a form that can be sent to a worker."""

import hashlib
import json
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from contextlab.bundles.build import build_bundle
from contextlab.bundles.bundle import Bundle
from contextlab.bundles.recipe import Recipe, load_recipe, recipe_path
from contextlab.compactor.protocol import Resources
from contextlab.context.budgets import budget_label, budget_tokens
from contextlab.context.errors import ContextLabError
from contextlab.context.memo import forget
from contextlab.context.messages import Message
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, TokenCounter, token_counter
from contextlab.context.yaml_file import first_fault
from contextlab.experiment.code_version import package_hash
from contextlab.experiment.conditions import (
    DEFAULT_CONDITIONS,
    MAX_TIMEOUT_SECONDS,
    Condition,
    ConditionSpec,
    load_condition,
)
from contextlab.experiment.guard import open_policy, source_hashes
from contextlab.experiment.manifest import Manifest, Setup
from contextlab.transcripts.read import read_transcript

_BUILDING = threading.Lock()
Value = TypeVar("Value")


@dataclass(frozen=True)
class SeedBundle:
    """What the trials of one bundle and seed share."""

    bundle: Bundle
    sizes: list[int]
    """Each round's tokens, by the run's tokenizer."""
    budgets: dict[str, int]


@dataclass(frozen=True, eq=False)
class RunPlan:
    manifest: Manifest
    recipes: Mapping[str, Recipe]
    conditions: Mapping[str, Condition]
    host: list[Message] | None = None

    def bundle_of(self, bundle: str, seed: int) -> SeedBundle:
        with _BUILDING:
            return _seed_bundle(self, bundle, seed)


def make_plan(
    conditions: ConditionSpec | Iterable[ConditionSpec] = (),
    bundles: str | Path | Iterable[str | Path] = (),
    budgets: str | int | Iterable[str | int] = (),
    *,
    rounds: int = 5,
    seeds: int = 30,
    repeats: int = 1,
    memory: str = "carry",
    split: str = "sealed",
    tokenizer: str = DEFAULT_TOKENIZER,
    host: str | Path | None = None,
    index: int | None = None,
    timeout: float | None = None,
    roles: Mapping[str, Any] | None = None,
) -> RunPlan:
    if host is None and index is not None:
        raise ContextLabError("--index picks a conversation in the --host file, and there is none.")
    paths = map(recipe_path, as_list(bundles) or ["default"])
    recipes = _by_name("bundles", [(path.stem.lower(), load_recipe(path)) for path in paths])
    messages = None if host is None else read_transcript(Path(host), index).messages
    fields: dict[str, Any] = {
        "bundles": {name: recipe.model_dump(mode="json") for name, recipe in recipes.items()},
        "budgets": budget_labels(as_list(budgets) or ["10%"]),
        "memory": memory.lower(),
        "split": split.lower(),
        "host": host and {"name": Path(host).name, "sha256": digest(messages)},
        "seats": roles or {},
    }
    try:
        setup = Setup(**fields, rounds=rounds, seeds=seeds, repeats=repeats, tokenizer=tokenizer)
    except ValidationError as error:
        raise ContextLabError(first_fault(error)) from None
    chosen = load_conditions(as_list(conditions) or DEFAULT_CONDITIONS, timeout)
    manifest = Manifest(setup=setup, conditions=definitions(chosen), code_hash=package_hash())
    return RunPlan(manifest, recipes, chosen, messages)


def load_conditions(
    specs: Iterable[ConditionSpec], timeout: float | None = None, for_sessions: bool = False
) -> dict[str, Condition]:
    """Each policy is made once, so that a bad option or a missing extra shows before any work."""
    if timeout is not None and not 0 < timeout <= MAX_TIMEOUT_SECONDS:
        raise ContextLabError(
            f"timeout: expected seconds above 0 and at most {MAX_TIMEOUT_SECONDS:,}, not {timeout:g}."
        )
    loaded = (one.for_sessions() if for_sessions else one for one in map(load_condition, specs))
    chosen = _by_name("conditions", [(one.name, one) for one in loaded])
    for name, condition in chosen.items():
        if condition.own:
            whole, files = source_hashes(condition)
            changes = {"source_hash": whole, "file_hashes": files, "timeout": timeout or condition.timeout}
            chosen[name] = condition.model_copy(update=changes)
        elif condition.policy != "oracle":
            resources = Resources(Store() if condition.store else None, TokenCounter(len))
            try:
                with open_policy(condition, resources, true_classes={}):
                    pass
            except (ContextLabError, TypeError, ValueError) as error:
                raise ContextLabError(f"condition {name}: {error}") from None
    return chosen


def definitions(conditions: Mapping[str, Condition]) -> dict[str, dict[str, Any]]:
    return {name: condition.model_dump(mode="json") for name, condition in conditions.items()}


def budget_labels(budgets: Iterable[str | int], name: str = "budget") -> list[str]:
    """Each once, from the smallest."""
    labels = {budget_label(budget, name) for budget in budgets}
    return sorted(labels, key=lambda label: (not label.endswith("%"), float(label.rstrip("%"))))


@lru_cache(maxsize=2)
def _seed_bundle(plan: RunPlan, name: str, seed: int) -> SeedBundle:
    setup = plan.manifest.setup
    counter = token_counter(setup.tokenizer)
    forget()  # the last seed's texts will not come again
    bundle = build_bundle(plan.recipes[name], seed, setup.rounds, setup.split, plan.host)
    sizes = list(map(counter.messages, bundle.rounds))
    budgets = {label: budget_tokens(label, sum(sizes)) for label in setup.budgets}
    for condition in plan.conditions.values():
        if condition.trigger:
            condition.trigger.room(min(budgets.values()))
    return SeedBundle(bundle, sizes, budgets)


def as_list(given: Any) -> list[Any]:
    several = isinstance(given, Iterable) and not isinstance(given, str | PathLike)
    return list(given) if several else [] if given is None else [given]


def _by_name(kind: str, pairs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    named: dict[str, Value] = {}
    for name, value in pairs:
        if named.setdefault(name, value) != value:
            raise ContextLabError(f"two different {kind} are named {name!r}. Rename one.")
    return named


def digest(messages: object) -> str:
    return hashlib.sha256(json.dumps(messages).encode()).hexdigest()
