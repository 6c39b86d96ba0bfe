"""The report as one HTML page that needs no other file, no script and no network."""

from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from matplotlib.figure import Figure

from contextlab import __version__
from contextlab.context.errors import ContextLabError
from contextlab.experiment.records import Trial
from contextlab.experiment.results import AnyResults, BacktestResults, Results
from contextlab.experiment.trace import trace
from contextlab.reports import plots
from contextlab.reports.backtest import backtest_tables
from contextlab.reports.comparison import full_comparison
from contextlab.reports.explanation import history_tables, missing_text, worst_losses
from contextlab.reports.measures import Measures
from contextlab.reports.output import Table, is_figures, plain, write_file
from contextlab.reports.style import image, look
from contextlab.reports.wording import Row

TEMPLATE = Path(__file__).with_suffix(".html")
MAX_EXAMPLES = 5


def write_page(results: AnyResults, out: Path) -> Path:
    """Into the folder `out`, or as the file `out`."""
    path = out / "report.html" if out.is_dir() else out
    if path.suffix.lower() not in (".html", ".htm"):  # a slip of the hand must not overwrite a run's records
        raise ContextLabError(f"{out}: the report is an HTML page. Give --out a name that ends in .html.")
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters |= {"plain": plain, "embedded": _embedded}
    jinja.tests["figures"] = is_figures
    if isinstance(results, BacktestResults):
        content: dict[str, Any] = {"backtest": backtest_tables(results, True)}
    else:
        measures = Measures(results)
        losses = [(loss, _example(results, loss)) for loss in worst_losses(measures, MAX_EXAMPLES)]
        content = full_comparison(measures)._asdict() | {"budgets": measures.budgets, "losses": losses}
    names = [name for name in results.conditions if (results.trials.condition == name).any()]
    content["colours"] = {plain(name) + star: look(name).color for name in names for star in ("", "*")}
    template = jinja.from_string(TEMPLATE.read_text(encoding="utf-8"))
    page = template.render(content, names=names, results=results, plots=plots, version=__version__)
    return write_file(path, page.encode())


def _example(results: Results, loss: Row) -> list[Table]:
    found = trace(results.folders[loss["condition"]], **{key: loss[key] for key in Trial._fields})
    source, *rest = history_tables(found.histories[loss["item"]])
    return [replace(source, notes=missing_text(found)), *rest]


def _embedded(figure: Figure) -> str:
    """In an image, nothing in an SVG can run or fetch."""
    return f"data:image/svg+xml;base64,{b64encode(image(figure, 'svg')).decode()}"
