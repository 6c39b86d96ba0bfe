"""A backtest's plot of misses against dollars, and its HTML page."""

from base64 import b64encode
from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from contextlab.context.errors import ContextLabError
from contextlab.context.version import __version__
from contextlab.experiment.results import BacktestResults
from contextlab.reports.backtest import backtest_rows, backtest_tables, window_text
from contextlab.reports.images import image
from contextlab.reports.output import plain, write_file
from contextlab.reports.style import literal, look, new_figure
from contextlab.reports.wording import counted

TEMPLATE = Path(__file__).with_suffix(".html")


def misses_against_dollars(results: BacktestResults) -> Figure:
    """A line for each condition through its windows. A condition that failed has no dollars, and no line."""
    rows = [row for row in backtest_rows(results) if row["dollars"] is not None]
    names = list(dict.fromkeys(row["condition"] for row in rows))
    title = f"Misses against dollars: {counted(results.trials.session.nunique(), 'session')}"
    caption = (
        "Lower left is better. Bars are 95% intervals of the difference from the window's best condition."
    )
    figure = new_figure(title, caption, 4.2, names)
    axes = figure.subplots()
    for name in names:
        own, style = [row for row in rows if row["condition"] == name], look(name)
        dollars, misses, across, up = (
            [row[key] or 0 for row in own] for key in ("dollars", "misses", "dollars_margin", "misses_margin")
        )
        axes.errorbar(dollars, misses, up, across, elinewidth=0.6, **asdict(style))
    for window in dict.fromkeys(row["window"] for row in rows):
        first = next(row for row in rows if row["window"] == window)
        place = first["dollars"], first["misses"]
        axes.annotate(
            literal(window_text(window)), place, (-7, -11), textcoords="offset points", ha="right", fontsize=9
        )
    axes.set(xlabel="dollars, with re-reads", ylabel="names and lines missed", ylim=(0, None))
    axes.margins(x=0.08)
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.2)
    figure.subplots_adjust(left=0.1)
    return figure


def write_backtest_plot(results: BacktestResults, out: Path, format: str = "png") -> Path:
    """Into the folder `out`, or as the file `out`."""
    path = out if out.suffix and not out.is_dir() else out / f"misses.{format}"
    if path.suffix.lower() not in (".png", ".svg"):
        raise ContextLabError(f"{out}: plots are written as .png or .svg.")
    return write_file(path, image(misses_against_dollars(results), path.suffix.lower()[1:]))


def backtest_page(results: BacktestResults) -> str:
    """Like the results, it holds no text from a session, so it can be passed on."""
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, finalize=plain)
    choice, *tables = backtest_tables(results, full=True)
    plot = b64encode(image(misses_against_dollars(results), "svg")).decode()
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        version=__version__, results=results, choice=choice.title, tables=tables, plot=plot
    )


def write_backtest_page(results: BacktestResults, out: Path) -> Path:
    path = out / "report.html" if out.is_dir() else out
    if path.suffix.lower() not in (".html", ".htm"):
        raise ContextLabError(f"{out}: the report is an HTML page. Give --out a name that ends in .html.")
    return write_file(path, backtest_page(results).encode())
