"""The bundles and conditions that can be named."""

from collections.abc import Callable
from pathlib import Path

from contextlab.bundles.recipe import Recipe, load_recipe
from contextlab.context.errors import ContextLabError
from contextlab.context.files import named_files
from contextlab.experiment.conditions import Condition, load_condition
from contextlab.reports.output import Table


def catalogue() -> list[Table]:
    return [_table("bundles", load_recipe), _table("conditions", load_condition)]


def _table(folder: str, load: Callable[[Path], Recipe | Condition]) -> Table:
    def describe(path: Path) -> str:
        try:
            return load(path).description.strip()
        except ContextLabError as error:  # one bad file should not hide the rest
            return f"Cannot be used: {error}"

    rows = [
        {"name": name, "description": describe(path)} for name, path in sorted(named_files(folder).items())
    ]
    return Table(folder, folder.capitalize(), rows)
