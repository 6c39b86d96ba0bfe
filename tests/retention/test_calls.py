import json

import pytest

from contextlab import ContextLabError, Hints
from contextlab.retention.calls import Effect, describe_call, shell_call


@pytest.mark.parametrize(
    ("command", "effect"),
    [
        ("cd src && cat a.py | head -20", Effect.READS),
        ("rg 'a > b' src 2>/dev/null", Effect.READS),
        ("sed -n 1,9p a.py", Effect.READS),
        ("sed -i s/a/b/ a.py", Effect.UNKNOWN),
        ("cat a.py > b.py", Effect.UNKNOWN),
        ("cat a.py; rm a.py", Effect.UNKNOWN),
        ("find . -name '*.pyc' -delete", Effect.UNKNOWN),
        ('echo "$(./mint.sh)"', Effect.UNKNOWN),
        ("tail /var/log/app.log", Effect.UNKNOWN),
        ("date", Effect.UNKNOWN),
        ("python -m pytest -q", Effect.CHECKS),
        ("git -C repo push origin main", Effect.ACTS),
        ("curl -X POST localhost/orders", Effect.ACTS),
        ("npm test && ./deploy.sh prod", Effect.ACTS),
        ("gh workflow run release.yml", Effect.ACTS),
        ("mise run test:ci", Effect.CHECKS),
        ("vercel deploy && pytest -q", Effect.ACTS),
        ("pytest send_test.py", Effect.CHECKS),
        ("aws ses send-email --to a@example.com", Effect.ACTS),
        ("cat > notes.md <<'END'\nrelease it with git push\nEND", Effect.UNKNOWN),
        ("cat > notes.md <<'END'\nnotes\nEND\ngit push", Effect.ACTS),
        ("cat <<END | sh\ngit push\nEND", Effect.ACTS),
        ("make promote", Effect.ACTS),
        ("tracker purge --dry-run", Effect.UNKNOWN),
        ("grep pytest setup.cfg > found.txt", Effect.UNKNOWN),
    ],
)
@pytest.mark.parametrize("field", ["command", "script"])
def test_what_a_command_does(command, effect, field):
    assert describe_call("Bash", json.dumps({field: command}), Hints()).effect is effect


@pytest.mark.parametrize(
    ("tool", "arguments", "effect"),
    [
        ("read_file", {"path": "a.py"}, Effect.READS),
        ("str_replace_editor", {"command": "view", "path": "a.py"}, Effect.READS),
        ("str_replace_editor", {"command": "create", "path": "a.py"}, Effect.WRITES),
        ("read_queue", {"name": "jobs"}, Effect.UNKNOWN),
        ("get_one_time_code", {}, Effect.UNKNOWN),
        ("sendInvoice", {}, Effect.ACTS),
        ("shell", {"command": ["bash", "-lc", "ls src"]}, Effect.READS),
    ],
)
def test_what_a_tool_does(tool, arguments, effect):
    assert describe_call(tool, json.dumps(arguments), Hints()).effect is effect


def test_a_bad_pattern_is_refused():
    with pytest.raises(ContextLabError, match="no regular expression"):
        Hints(pin=["("])


@pytest.mark.parametrize(
    ("command", "acts"),
    [
        ("stripe refunds create --charge ch_1", True),
        ("./bin/refund_order.sh 1042", True),
        ("python tools/send_digest.py", True),
        ("crm contacts update 7", True),
        ("crm contacts update --help", False),
        ("gh issue view 12", False),
        ("python reproduce_issue.py", False),
        ("tmux capture remove-old-workers", False),
    ],
)
def test_an_unknown_program_acts_if_its_name_or_subcommand_says_so(command, acts):
    assert (shell_call(command).effect is Effect.ACTS) == acts
