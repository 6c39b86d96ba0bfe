from collections.abc import Callable
from pathlib import Path
from typing import Any

from contextlab.cli.options import FormatOption
from contextlab.context.errors import ContextLabError
from contextlab.reports.output import Format, Table, print_tables


def command(format: FormatOption = Format.TABLE) -> None:
    """Show the bundles and conditions, with your own from ./bundles and ./conditions."""
    from contextlab.bundles.recipe import load_recipe
    from contextlab.context.files import named_files
    from contextlab.experiment.conditions import load_condition

    tables = []
    for folder, load in (("bundles", load_recipe), ("conditions", load_condition)):
        files = sorted(named_files(folder).items())
        rows = [{"name": name, "description": _description(load, path)} for name, path in files]
        tables.append(Table(folder, folder.capitalize(), rows))
    print_tables(tables, format)


def _description(load: Callable[[Path], Any], path: Path) -> str:
    try:
        return str(load(path).description).strip()
    except ContextLabError as error:  # one bad file should not hide the rest
        return f"Cannot be used: {error}"
