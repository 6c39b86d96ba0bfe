"""How a condition looks in every plot and on the page."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from zlib import crc32

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from contextlab.reports.output import plain

WIDTH, LEGEND_COLUMNS, LONGEST_LABEL = 9.0, 4, 40


@dataclass(frozen=True)
class Look:
    color: str
    marker: str
    linestyle: str = "-"


# Okabe and Ito's colours, with grey.
_MAIN = {
    "raw": Look("#000000", "x", ":"),
    "uniform-summary": Look("#D55E00", "s"),
    "truncation": Look("#E69F00", "^"),
    "typed": Look("#0072B2", "o"),
    "oracle": Look("#009E73", "+", ":"),
    "empty": Look("#999999", "_", ":"),
    "random": Look("#CC79A7", "d", ":"),
    "typed-no-recall": Look("#56B4E9", "o", "--"),
}
# Paul Tol's muted colours. More than about eight cannot be told apart, so the marker and dashes differ too.
_COLOURS = ("#332288", "#882255", "#117733", "#999933", "#44AA99", "#AA4499", "#CC6677")
_MARKERS = "vPXD*<>ph"


def look(condition: str) -> Look:
    """It depends on the name alone, so it is the same whatever else was run."""
    code = crc32(condition.encode(errors="replace"))
    drawn = Look(_COLOURS[code % len(_COLOURS)], _MARKERS[code % len(_MARKERS)], ("-", "--")[code % 2])
    return _MAIN.get(condition, drawn)


def literal(text: object) -> str:
    """Text that matplotlib will not read as a formula."""
    return " ".join(plain(text).split()).replace("$", r"\$")


def label(condition: str) -> str:
    return literal(condition if len(condition) <= LONGEST_LABEL else f"…{condition[1 - LONGEST_LABEL :]}")


def new_figure(title: str, height: float, legend: Sequence[str] = ()) -> Figure:
    """`legend` names the conditions to show below the plot."""
    figure = Figure((WIDTH, height + 0.24 * -(-len(legend) // LEGEND_COLUMNS)), layout="constrained")
    figure.suptitle(literal(title), fontweight="bold")
    if legend:
        handles = [Line2D([], [], **asdict(look(name))) for name in legend]
        figure.legend(
            handles, map(label, legend), loc="outside lower center", ncols=LEGEND_COLUMNS, frameon=False
        )
    return figure
