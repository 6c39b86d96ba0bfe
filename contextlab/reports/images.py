"""Plots as PNG and SVG files."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from pathlib import Path

from matplotlib import rc_context
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from contextlab.context.errors import ContextLabError
from contextlab.experiment.results import Results
from contextlab.reports import plots
from contextlab.reports.measures import Measures
from contextlab.reports.output import write_file

DPI = 150
AT_ONE_BUDGET: dict[str, Callable[[Results, str], Figure]] = {
    "rounds": plots.survival_curves,
    "heatmap": plots.heat_map,
    "outcomes": plots.outcome_split,
}
OVER_BUDGETS = {"budgets": plots.budget_curves, "cost": plots.success_against_cost}


def write_plots(results: Results, kinds: Sequence[str], out: Path, format: str = "png") -> list[Path]:
    """Into the folder `out`, or as the one file `out` if it ends in .png or .svg."""
    if out.suffix.lower() in (".png", ".svg"):
        if len(kinds) > 1:
            raise ContextLabError(f"{out} can hold one plot. Give one --kind, or a folder as --out.")
        _, figure = next(_figures(results, kinds or ["rounds"]))
        return [write_file(out, image(figure, out.suffix.lower()[1:]))]
    if out.suffix.lower()[1:] in FigureCanvasBase.get_supported_filetypes():
        raise ContextLabError(f"{out}: plots are written as .png or .svg.")
    figures = _figures(results, kinds or ["rounds", "budgets"])
    return [write_file(out / f"{name}.{format}", image(figure, format)) for name, figure in figures]


def _figures(results: Results, kinds: Sequence[str]) -> Iterator[tuple[str, Figure]]:
    budgets = Measures(results).budgets
    for kind in kinds:
        if kind in OVER_BUDGETS:
            yield kind, OVER_BUDGETS[kind](results)
            continue
        for budget in budgets:
            ending = f"-{budget.replace('%', 'pct')}" if len(budgets) > 1 else ""
            yield kind + ending, AT_ONE_BUDGET[kind](results, budget)


def image(figure: Figure, format: str) -> bytes:
    """The same figure always gives the same bytes. In SVG, text stays text."""
    file = BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "contextlab"}):
        figure.savefig(file, format=format, dpi=DPI, metadata={"Date": None})
    return file.getvalue()
