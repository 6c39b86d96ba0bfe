"""A run's options, checked and loaded: all that a trial needs, in a form that can be sent to a worker."""

import hashlib
import json
import re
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
from contextlab.context.errors import ContextLabError
from contextlab.context.memo import forget
from contextlab.context.messages import Message
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, TokenCounter, token_counter
from contextlab.context.yaml_file import first_fault
from contextlab.experiment.conditions import (
    DEFAULT_CONDITIONS,
    LONGEST_TIMEOUT,
    Condition,
    ConditionSpec,
    load_condition,
)
from contextlab.experiment.guard import open_policy
from contextlab.experiment.manifest import Manifest, Setup
from contextlab.experiment.own_policy import source_hash
from contextlab.transcripts.read import read_transcript

LEAST_BUDGET = 50
_BUDGET = re.compile(r"(?P<share>[0-9]{0,3}\.?[0-9]{1,6}) ?%|(?P<tokens>[0-9]{1,9})(?P<thousands>k)?")
_BUILDING = threading.Lock()
Value = TypeVar("Value")


@dataclass(frozen=True)
class Stage:
    """What the trials of one bundle and seed share."""

    bundle: Bundle
    sizes: list[int]
    """Each round's tokens, by the run's tokenizer."""
    budgets: dict[str, int]


@dataclass(frozen=True, eq=False)
class Plan:
    manifest: Manifest
    recipes: Mapping[str, Recipe]
    conditions: Mapping[str, Condition]
    host: list[Message] | None = None

    def stage(self, bundle: str, seed: int) -> Stage:
        with _BUILDING:
            return _stage(self, bundle, seed)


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
    seats: Mapping[str, Any] | None = None,
) -> Plan:
    if host is None and index is not None:
        raise ContextLabError("--index picks a conversation in the --host file, and there is none.")
    if timeout is not None and not 0 < timeout <= LONGEST_TIMEOUT:
        raise ContextLabError(
            f"timeout: expected seconds above 0 and at most {LONGEST_TIMEOUT:,}, not {timeout:g}."
        )
    paths = map(recipe_path, _listed(bundles) or ["default"])
    recipes = _by_name("bundles", [(path.stem.lower(), load_recipe(path)) for path in paths])
    messages = None if host is None else read_transcript(Path(host), index).messages
    try:
        setup = Setup.model_validate(
            {
                "bundles": {name: recipe.model_dump(mode="json") for name, recipe in recipes.items()},
                "budgets": sorted({budget_label(one) for one in _listed(budgets) or ["10%"]}, key=_by_size),
                "rounds": rounds,
                "seeds": seeds,
                "repeats": repeats,
                "memory": memory.lower(),
                "split": split.lower(),
                "tokenizer": tokenizer,
                "host": host and {"name": Path(host).name, "sha256": _digest(messages)},
                "seats": seats or {},
            }
        )
    except ValidationError as error:
        raise ContextLabError(first_fault(error)) from None
    loaded = [load_condition(spec) for spec in _listed(conditions) or DEFAULT_CONDITIONS]
    chosen = _by_name("conditions", [(one.name, _tried(one, timeout)) for one in loaded])
    definitions = {name: condition.model_dump(mode="json") for name, condition in chosen.items()}
    return Plan(Manifest(setup=setup, conditions=definitions), recipes, chosen, messages)


def budget_label(budget: str | int) -> str:
    """One spelling for each budget: "10%" or "8000"."""
    match = _BUDGET.fullmatch(re.sub(r"[,_](?=[0-9]{3}\b)", "", str(budget).strip().lower()))
    if not match:
        raise ContextLabError(f"budget {budget!r}: expected a share such as 10%, or tokens such as 8000.")
    if not match["share"]:
        label = str(int(match["tokens"]) * (1000 if match["thousands"] else 1))
        budget_tokens(label, 0)
        return label
    if not 0 < float(match["share"]) <= 100:
        raise ContextLabError(f"budget {budget}: a share must be above 0% and at most 100%.")
    return f"{float(match['share']):g}%"


def budget_tokens(label: str, whole: int) -> int:
    """A share refers to the `whole` transcript's tokens."""
    tokens = int(whole * float(label[:-1]) / 100) if label.endswith("%") else int(label)
    if tokens < LEAST_BUDGET:
        raise ContextLabError(
            f"budget {label} leaves {tokens} tokens, too few for any view. Give at least {LEAST_BUDGET}."
        )
    return tokens


@lru_cache(maxsize=2)
def _stage(plan: Plan, name: str, seed: int) -> Stage:
    setup = plan.manifest.setup
    counter = token_counter(setup.tokenizer)
    forget()  # the last seed's texts will not come again
    bundle = build_bundle(plan.recipes[name], seed, setup.rounds, setup.split.value, plan.host)
    sizes = list(map(counter.messages, bundle.rounds))
    budgets = {label: budget_tokens(label, sum(sizes)) for label in setup.budgets}
    for condition in plan.conditions.values():
        if condition.trigger:
            condition.trigger.room(min(budgets.values()))
    return Stage(bundle, sizes, budgets)


def _tried(condition: Condition, timeout: float | None) -> Condition:
    """Make the policy once, so that a bad option or a missing extra shows before any work."""
    if condition.own:
        changes = {"source_hash": source_hash(condition), "timeout": timeout or condition.timeout}
        return condition.model_copy(update=changes)
    if condition.policy != "oracle":
        resources = Resources(Store() if condition.store else None, TokenCounter(len))
        try:
            with open_policy(condition, resources, true_classes={}):
                pass
        except (ContextLabError, TypeError, ValueError) as error:
            raise ContextLabError(f"condition {condition.name}: {error}") from None
    return condition


def _listed(given: Any) -> list[Any]:
    several = isinstance(given, Iterable) and not isinstance(given, str | PathLike)
    return list(given) if several else [] if given is None else [given]


def _by_name(kind: str, pairs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    named: dict[str, Value] = {}
    for name, value in pairs:
        if named.setdefault(name, value) != value:
            raise ContextLabError(f"two different {kind} are named {name!r}. Rename one.")
    return named


def _by_size(label: str) -> tuple[bool, float]:
    return not label.endswith("%"), float(label.rstrip("%"))


def _digest(messages: list[Message] | None) -> str:
    return hashlib.sha256(json.dumps(messages).encode()).hexdigest()
