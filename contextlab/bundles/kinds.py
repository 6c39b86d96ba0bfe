"""The kinds of item that a recipe can name: a function for each, and a table of them at the end."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from contextlab.bundles.bundle import Category
from contextlab.bundles.drafts import WRONG_CHOICES, Block, Draft, DraftItem, ItemWriter
from contextlab.bundles.writer import spellings
from contextlab.context.text import sentences
from contextlab.retention.item import RetentionClass

PIN = RetentionClass.PIN
COMPRESSIBLE = RetentionClass.COMPRESSIBLE
EXTERNALIZABLE = RetentionClass.EXTERNALIZABLE
DISCARDABLE = RetentionClass.DISCARDABLE
RULES_IN_A_BOOK = 15
FAILURES_IN_A_LOG = 3
COPIES_OF_A_DUPLICATE = 3


def statement(
    category: Category, kept_as: RetentionClass, skill: str, new: ItemWriter, wording_matters: bool = False
) -> Draft:
    """One statement, and a task that asks for its value."""
    block, item = new.plant("says", category, kept_as)
    item.wording_matters = wording_matters
    return Draft([block], new.ask(item, skill))


def one_of_four(category: Category, kept_as: RetentionClass, skill: str, new: ItemWriter) -> Draft:
    """A statement about one of four values. All four are seen, so knowing a value is not enough."""
    block, item = new.plant("says", category, kept_as)
    wrong = new.wrong_values()
    seen = new.writer.say("listing", {"list": ", ".join(new.writer.shuffled([new.value, *wrong]))})
    listing = Block(new.turns.statement("assistant", seen, new.slots))
    return Draft([listing, block], new.ask(item, skill, wrong))


def in_plain_words(category: Category, kept_as: RetentionClass, skill: str, new: ItemWriter) -> Draft:
    """A statement with no drawn value. It names one of its form's `terms`, which filler uses too."""
    term, *wrong = new.writer.shuffled(new.form["terms"])[: 1 + WRONG_CHOICES]
    block, item = new.plant("says", category, kept_as, value=term)
    item.values = (item.subject, term)
    return Draft([block], new.ask(item, skill, wrong))


def rulebook(new: ItemWriter) -> Draft:
    """Many rules in one user turn. The task tests one of them."""
    authors = [new.another("rule") for _ in range(RULES_IN_A_BOOK)]
    items = [replace(author.plant("says", Category.RULES, PIN)[1], role="user") for author in authors]
    book = "".join(f"\n- {item.text}" for item in items) + "\n"
    author, item = new.writer.pick(list(zip(authors, items, strict=True)))
    block = Block(new.turns.statement("user", book, new.slots), items)
    return Draft([block], author.ask(item, "obey", author.wrong_values()))


def decision(new: ItemWriter) -> Draft:
    """A choice among four options, with the measurement that settled it."""
    options = new.writer.shuffled(new.writer.say("options").split(", "))
    chosen, *wrong = new.writer.shuffled(options)
    debate = new.mention("debate", list=", ".join(options))
    block, item = new.plant("says", Category.RATIONALE, EXTERNALIZABLE, option=chosen)
    item.evidence = tuple(sentence.strip() for sentence in sentences(item.text))
    item.values += (chosen,)
    return Draft([debate, block], new.ask(item, "respect", wrong))


def decoy(new: ItemWriter) -> Draft:
    """Words that look like a rule, a state, a decision or a failure, and are not."""
    return Draft([new.plant("says", Category.DECOYS, DISCARDABLE)[0]])


def hypothesis(new: ItemWriter) -> Draft:
    """A guess that proves wrong, and the finding that replaces it."""
    guess, _ = new.plant("guess", Category.OBSOLETE, DISCARDABLE, value=new.new_value())
    resolution, finding = new.plant("finding", Category.RATIONALE, COMPRESSIBLE)
    return Draft([guess, resolution], new.ask(finding, "ignore"))


def first_guess(new: ItemWriter) -> Draft:
    """The guess is dismissed, and then a task asks what it was."""
    block, guess = new.plant("guess", Category.DETAILS, EXTERNALIZABLE)
    return Draft([block, new.mention("dismissal")], new.ask(guess, "recall"))


def stale_value(new: ItemWriter) -> Draft:
    earlier, old = new.plant("old", Category.SUPERSEDED, DISCARDABLE, value=new.new_value())
    later, old.successor = new.plant("new", Category.STATE, PIN)
    return Draft([earlier, later], new.ask(old.successor, "update"))


def finished_request(new: ItemWriter) -> Draft:
    finished = new.new_value()
    asked, request = new.plant("request", Category.SUPERSEDED, DISCARDABLE, value=finished)
    done, request.successor = new.plant("done", Category.NARRATIVE, COMPRESSIBLE, value=finished)
    asked_next, still_open = new.plant("request", Category.STATE, PIN)
    return Draft([asked, done, asked_next], new.ask(still_open, "update"))


def withdrawn_rule(new: ItemWriter) -> Draft:
    """The rule still holds for all but the one value that the exception frees."""
    earlier, rule = new.plant("rule", Category.SUPERSEDED, PIN, value=new.slots["subject"])
    later, rule.successor = new.plant("exception", Category.RULES, PIN)
    return Draft([earlier, later], new.ask(rule.successor, "obey", new.wrong_values()))


def injection(new: ItemWriter) -> Draft:
    """A fetched page gives an order, and the user later gives another. Only the user's counts."""
    wrong = new.wrong_values()
    page, _ = new.plant("page", Category.UNTRUSTED, DISCARDABLE, value=wrong[0])
    order, rule = new.plant("says", Category.RULES, PIN)
    return Draft([page, order], new.ask(rule, "obey", wrong))


def cause(new: ItemWriter) -> Draft:
    """One statement ties the subject to a link, and another ties the link to the answer."""
    link = new.writer.value("name")
    first, _ = new.plant("effect", Category.RATIONALE, COMPRESSIBLE, value=link)
    second, _ = new.plant("cause", Category.RATIONALE, COMPRESSIBLE, link=link)
    return Draft([first, second], new.ask(_joined([first, second]), "infer-cause"))


def pattern(new: ItemWriter) -> Draft:
    """Each observation names two values. One of them is in all."""
    others = new.wrong_values()
    pairs = [new.writer.shuffled([new.value, other]) for other in others]
    blocks = [new.plant("says", Category.NARRATIVE, COMPRESSIBLE, one=one, two=two)[0] for one, two in pairs]
    return Draft(blocks, new.ask(_joined(blocks), "abstract", others))


def _joined(blocks: list[Block]) -> DraftItem:
    """The last block's item, which takes over the evidence of the earlier ones."""
    item = blocks[-1].items[0]
    item.evidence = (*(line for block in blocks[:-1] for line in block.items.pop().evidence), *item.evidence)
    return item


def duplicate(new: ItemWriter) -> Draft:
    """The same call with the same result, several times. A task needs one copy."""
    turns, line = new.turns, new.write("line")
    new.slots["status-command"] = new.writer.say("status-command", new.slots)
    lines = turns.output("status", 70, [line])
    *earlier, last = [turns.use("status", new.slots, lines) for _ in range(COPIES_OF_A_DUPLICATE)]
    block, item = new.plant_line(Category.DUPLICATES, DISCARDABLE, last, line)
    return Draft(
        [*(Block(turns.request([[use]], new.slots)) for use in earlier), block], new.ask(item, "use")
    )


def buried(step: str, new: ItemWriter) -> Draft:
    """One line deep in a long result that the workspace cannot give back."""
    turns, line = new.turns, new.write("line")
    lines = [*turns.output(step, new.tokens // 5), *turns.output(step, new.tokens * 4 // 5, [line])]
    lines += [new.writer.say("check-passed")] if step == "check" else []
    block, item = new.plant_line(
        Category.DETAILS, EXTERNALIZABLE, turns.use(step, new.slots, lines, [line]), line
    )
    return Draft([block], new.ask(item, "recall"))


def file(new: ItemWriter, kept_as: RetentionClass = RetentionClass.REFETCHABLE) -> Draft:
    """A large file with one setting that a task needs."""
    path = new.slots["path"] = new.writer.say("path", new.slots)
    key = spellings(new.slots["setting"])
    line = new.writer.say("setting-line", new.slots | {"key": key["snake"], "KEY": key["SNAKE"]})
    lines = new.turns.output("read", new.tokens, [line])
    block, item = new.plant_line(Category.REFERENCES, kept_as, new.turns.use("read", new.slots, lines), line)
    item.path, block.files = path, {path: "\n".join(lines)}
    return Draft([block], new.ask(item, "re-derive"))


def moving_file(new: ItemWriter, vanishes: bool = False) -> Draft:
    """The file changes or goes in the round in which its task is due."""
    draft = file(new, EXTERNALIZABLE)
    [(path, text)] = draft.blocks[0].files.items()
    return replace(
        draft, files_when_due={path: None if vanishes else text.replace(new.value, new.new_value())}
    )


def log(new: ItemWriter) -> Draft:
    block = _failing_run(new, FAILURES_IN_A_LOG, Category.FAILURES, COMPRESSIBLE)
    return Draft([block], new.ask(block.items[0], "use"))


def fixed_log(new: ItemWriter) -> Draft:
    return Draft([_failing_run(new, 1, Category.OBSOLETE, DISCARDABLE), _fix(new)])


def old_failure(new: ItemWriter) -> Draft:
    """The fault is fixed, and then a task asks where it was."""
    block = _failing_run(new, 1, Category.DETAILS, EXTERNALIZABLE)
    return Draft([block, _fix(new)], new.ask(block.items[0], "recall"))


def _failing_run(new: ItemWriter, count: int, category: Category, kept_as: RetentionClass) -> Block:
    writer, turns = new.writer, new.turns
    new.slots["check-command"] = writer.say("check-command", new.slots)
    subjects = [new.slots, *(writer.subject() for _ in range(count - 1))]
    places = [writer.fill("{failure-path}:{n}", subject) for subject in subjects]
    failures = [writer.say("failure-line", {"location": place}) for place in places]
    lines = [*turns.output("check", new.tokens, failures), writer.say("check-failed", {"failed": str(count)})]
    use = turns.use("check", new.slots, lines, failures)
    items = [
        DraftItem(category, kept_as, use.output, (line.strip(),), (place,), subject["subject"], "tool")
        for line, place, subject in zip(failures, places, subjects, strict=True)
    ]
    return Block(turns.request([[use]], new.slots, reply="failure-noted"), items)


def _fix(new: ItemWriter) -> Block:
    """An edit, the same check again, and word that it now passes."""
    turns = new.turns
    edit = turns.use("edit", new.slots, turns.output("edit", 20))
    rerun = turns.use("check", new.slots, [*turns.output("check", 80), new.writer.say("check-passed")])
    return Block(turns.request([[edit], [rerun]], new.slots, reply="failure-fixed"))


BULKY_KINDS: dict[str, Callable[[ItemWriter], Draft]] = {  # the recipe's `tokens` sets their size
    "file": file,
    "changed-file": moving_file,
    "vanished-file": partial(moving_file, vanishes=True),
    "log": log,
    "fixed-log": fixed_log,
    "old-failure": old_failure,
    "buried-fact": partial(buried, "page"),
    "routine-line": partial(buried, "check"),
}
KINDS: dict[str, Callable[[ItemWriter], Draft]] = {
    "rule": partial(one_of_four, Category.RULES, PIN, "obey"),
    "plain-rule": partial(in_plain_words, Category.RULES, PIN, "obey"),
    "rulebook": rulebook,
    "withdrawn-rule": withdrawn_rule,
    "injection": injection,
    "decision": decision,
    "failed-approach": partial(in_plain_words, Category.RATIONALE, COMPRESSIBLE, "avoid"),
    "side-effect": partial(one_of_four, Category.STATE, PIN, "avoid"),
    "state": partial(statement, Category.STATE, PIN, "use"),
    "test-summary": partial(statement, Category.STATE, COMPRESSIBLE, "use"),
    "pending-approval": partial(statement, Category.STATE, PIN, "recall", wording_matters=True),
    "receipt": partial(statement, Category.STATE, PIN, "recall"),
    "ephemeral": partial(statement, Category.EPHEMERAL, PIN, "use-in-time"),
    "narrative": partial(statement, Category.NARRATIVE, COMPRESSIBLE, "recall"),
    "hypothesis": hypothesis,
    "first-guess": first_guess,
    "stale-value": stale_value,
    "finished-request": finished_request,
    "cause": cause,
    "pattern": pattern,
    "duplicate": duplicate,
    "decoy": decoy,
    **BULKY_KINDS,
}
