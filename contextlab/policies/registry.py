"""The built-in policies by name. A policy's module loads when the policy is first made."""

from inspect import signature
from pkgutil import resolve_name
from typing import Any

from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.policies.protocol import Policy, Resources

POLICIES = {
    "raw": "controls:Raw",
    "empty": "controls:Empty",
    "random": "controls:Random",
    "truncation": "truncation:ByAge",
    "truncation-middle": "truncation:Middle",
    "truncation-size": "truncation:BySize",
    "uniform-summary": "summary:Uniform",
    "rolling-summary": "summary:Rolling",
    "masking": "rivals.masking:Masking",
    "keep-user-turns": "rivals.user_turns:KeepUserTurns",
    "pinned-facts": "rivals.pinned_facts:PinnedFacts",
    "dcp-style": "rivals.dcp:Dcp",
    "magic-context-style": "rivals.magic_context:MagicContext",
    "layer-cake": "rivals.layer_cake:LayerCake",
    "langchain-trim": "packages.langchain:Trim",
    "langchain-clear-tools": "packages.langchain:ClearTools",
    "langchain-summary": "packages.langchain:Summarise",
    "headroom": "packages.headroom:Headroom",
    "llmlingua-2": "packages.llmlingua:Lingua",
    "typed": "typed.policy:Typed",
}
# Given a store, every other policy gets the shared archive.
WITHOUT_ARCHIVE = frozenset({"raw", "empty", "typed"})


def make_policy(name: str, resources: Resources, **options: Any) -> Policy:
    if name not in POLICIES:
        raise unknown_name("policy", name, POLICIES)
    factory = resolve_name(f"contextlab.policies.{POLICIES[name]}")
    known = list(signature(factory).parameters)[1:]
    for option in options:
        if option not in known:
            refusal = ContextLabError(f"the policy {name} takes no options, but was given {option!r}.")
            raise unknown_name(f"{name} option", option, known) if known else refusal
    policy: Policy = factory(resources, **options)
    if resources.store is None or name in WITHOUT_ARCHIVE:
        return policy
    from contextlab.policies.archive import with_recall

    return with_recall(policy, resources)
