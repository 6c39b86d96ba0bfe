"""A store for any policy: what it drops or cuts can be recalled through an index in the view."""

from contextlab.policies.protocol import Policy, Resources


def with_recall(policy: Policy, resources: Resources) -> Policy:
    return policy
