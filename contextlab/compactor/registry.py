"""The built-in policies by name. A policy's module loads when the policy is first made."""

from inspect import signature
from pkgutil import resolve_name
from typing import Any

from contextlab.compactor.archive import with_recall
from contextlab.compactor.protocol import Policy, Resources
from contextlab.context.errors import ContextLabError, check_type, unknown_name

POLICIES = {
    "raw": "baselines.blind:Raw",
    "empty": "baselines.blind:Empty",
    "random": "baselines.blind:Random",
    "truncation": "baselines.blind:ByAge",
    "truncation-middle": "baselines.blind:Middle",
    "truncation-size": "baselines.blind:BySize",
    "uniform-summary": "baselines.rivals:Uniform",
    "rolling-summary": "baselines.rivals:Rolling",
    "masking": "baselines.rivals:Masking",
    "keep-user-turns": "baselines.rivals:KeepUserTurns",
    "pinned-facts": "baselines.rivals:PinnedFacts",
    "dcp-style": "baselines.rivals:Dcp",
    "magic-context-style": "baselines.rivals:MagicContext",
    "layer-cake": "baselines.layer_cake:LayerCake",
    "langchain-trim": "baselines.packages.langchain:Trim",
    "langchain-clear-tools": "baselines.packages.langchain:ClearTools",
    "langchain-summary": "baselines.packages.langchain:Summarise",
    "headroom": "baselines.packages.headroom:Headroom",
    "cliffcompaction": "baselines.packages.cliffcompaction:Cliff",
    "llmlingua-2": "baselines.packages.llmlingua:Lingua",
    "typed": "compactor.policy:Typed",
    "forecast-only": "compactor.policy:ForecastOnly",
}
# Given a store, every other policy gets the shared archive.
WITHOUT_ARCHIVE = frozenset({"raw", "empty", "typed", "forecast-only"})


def make_policy(name: str, resources: Resources, **options: Any) -> Policy:
    check_type("policy", name, str, "a name such as 'typed' (Compactor and run also take a function)")
    if name not in POLICIES:
        raise unknown_name("policy", name, POLICIES)
    factory = resolve_name(f"contextlab.{POLICIES[name]}")
    known = list(signature(factory).parameters)[1:]
    for option in options:
        if option not in known:
            refusal = ContextLabError(f"the policy {name} takes no options, but was given {option!r}.")
            raise unknown_name(f"{name} option", option, known) if known else refusal
    policy: Policy = factory(resources, **options)
    if resources.store is None or name in WITHOUT_ARCHIVE:
        return policy
    return with_recall(policy, resources)
