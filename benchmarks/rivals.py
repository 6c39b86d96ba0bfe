"""Each baseline and rival over five rounds of the default bundle, and of ten times that."""

from timing import cpu_seconds, report, tokenising_seconds

from contextlab.bundles.build import build_bundle
from contextlab.bundles.recipe import load_recipe
from contextlab.compactor.protocol import Resources
from contextlab.compactor.registry import POLICIES, WITHOUT_ARCHIVE, make_policy
from contextlab.context.memo import forget
from contextlab.context.store import Store
from contextlab.context.tokens import token_counter

NAMES = [name for name, home in POLICIES.items() if name not in WITHOUT_ARCHIVE and "packages" not in home]
counter = token_counter()


def seconds(name, rounds, store=False, repeats=3):
    budget = sum(map(counter.messages, rounds)) // 10

    def work():
        policy, view = make_policy(name, Resources(Store() if store else None)), []
        for messages in rounds:
            view = policy(view + messages, budget).messages

    return cpu_seconds(work, repeats, before=forget)


bundles = [build_bundle(load_recipe("default"), seed, 5, "development") for seed in range(10)]
usual = bundles[0].rounds
tenfold = [[message for bundle in bundles for message in bundle.rounds[at]] for at in range(5)]
tokenising = tokenising_seconds(bundles[0].messages)
for name in NAMES:
    once = seconds(name, usual)
    report(name, once, "tokenising", tokenising, "8x")
    report(f"{name}, ten times the input", seconds(name, tenfold, repeats=1), "the usual", once, "12x")
report("truncation-with-recall", seconds("truncation", usual, store=True), "tokenising", tokenising, "8x")
