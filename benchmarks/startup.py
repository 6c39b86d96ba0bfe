"""How long `contextlab --help` takes, against `inspect --help` when Inspect AI is on the PATH."""

import resource
import shutil
import subprocess
import sys
from pathlib import Path

from timing import report


def seconds(*command):
    """The least CPU time of several runs."""

    def once():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(7))


ours = seconds(Path(sys.executable).with_name("contextlab"), "--help")
report("contextlab --help", ours, "importing typer", seconds(sys.executable, "-c", "import typer"))
if inspect := shutil.which("inspect"):
    report("contextlab --help", ours, "inspect --help", seconds(inspect, "--help"), "at most 0.1x")
else:
    print("inspect is not on the PATH, so it was not compared. `pip install inspect-ai` provides it.")
