"""Write docs/commands.md from each command's --help: python docs/generate_commands.py."""

from pathlib import Path

from typer.testing import CliRunner

from contextlab.cli.app import COMMANDS, app

PAGE = Path(__file__).with_name("commands.md")
OPENING = """# Commands

Generated from `--help` by `python docs/generate_commands.py`.
The exit code is 0 for success, 1 when `check` finds a regression, and 2 for any error.
"""


def page():
    sections = [OPENING]
    for name in (*COMMANDS, "hook"):
        text = CliRunner().invoke(app, [name, "--help"], prog_name="contextlab", terminal_width=100).output
        sections.append(f"## contextlab {name}\n\n```text\n{text}```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
