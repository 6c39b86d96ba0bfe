"""What all plots share: how a condition looks, the frame, and the file."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from io import BytesIO
from zlib import crc32

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from contextlab.reports.output import plain, short

DPI = 150
WIDTH_INCHES = 9.0
TITLE_INCHES = 0.85
LEGEND_COLUMNS = 4
MAX_LABEL_CHARACTERS = 28


@dataclass(frozen=True)
class Look:
    color: str
    marker: str
    linestyle: str = "-"


# Okabe and Ito's colours, then Paul Tol's. No more than about eight can be told apart, so markers differ too.
_SHIPPED = {
    "raw": Look("#000000", "x", ":"),
    "uniform-summary": Look("#D55E00", "s"),
    "truncation": Look("#E69F00", "^"),
    "typed": Look("#0072B2", "o"),
    "oracle": Look("#009E73", "+", ":"),
    "empty": Look("#999999", "_", ":"),
    "random": Look("#CC79A7", "d", ":"),
    "typed-no-recall": Look("#56B4E9", "o", "--"),
    "typed-known-classes": Look("#332288", "o", "--"),
    "rolling-summary": Look("#882255", "s", "--"),
    "truncation-middle": Look("#DDCC77", "<", "--"),
    "truncation-size": Look("#999933", ">", "--"),
    "truncation-with-recall": Look("#997700", "v", "--"),
    "masking": Look("#117733", "D"),
    "keep-user-turns": Look("#AA4499", "P"),
    "pinned-facts": Look("#44AA99", "X"),
    "dcp-style": Look("#CC6677", "p"),
    "magic-context-style": Look("#663333", "*"),
    "layer-cake": Look("#225555", "h"),
    "forecast-only": Look("#332288", "o", ":"),
    "cliffcompaction": Look("#EE3377", "P", "-."),
    "headroom": Look("#555555", "X", "-."),
    "langchain-clear-tools": Look("#33BBEE", "p", "-."),
}
_SPARE_COLOURS = ("#EE3377", "#33BBEE", "#555555", "#AA3377", "#228833", "#666633", "#222255")
_SPARE_MARKERS = "DPX*vph<>s^"


def look(condition: str) -> Look:
    """It depends on the name alone, so it is the same whatever else was run."""
    code = crc32(condition.encode(errors="replace"))
    spare = Look(_SPARE_COLOURS[code % len(_SPARE_COLOURS)], _SPARE_MARKERS[code % len(_SPARE_MARKERS)], "-.")
    return _SHIPPED.get(condition, spare)


def literal(text: object) -> str:
    """Text that matplotlib will not read as a formula."""
    return " ".join(plain(text).split()).replace("$", r"\$")


def label(condition: str, stores: Collection[str] = ()) -> str:
    star = "*" if condition in stores else ""
    return literal(short(condition, MAX_LABEL_CHARACTERS, keep_end=True)) + star


def new_figure(
    title: str, caption: str, height: float, legend: Sequence[str] = (), stores: Collection[str] = ()
) -> Figure:
    """`height` is the plot's own, in inches. `legend` names the conditions to show below it.

    The margins are set here because matplotlib's own layout draws a figure twice.
    """
    below = 0.6 + 0.24 * -(-len(legend) // LEGEND_COLUMNS) + 0.1 * bool(legend)
    whole = TITLE_INCHES + height + below
    figure = Figure((WIDTH_INCHES, whole))
    figure.subplots_adjust(0.075, below / whole, 0.985, 1 - TITLE_INCHES / whole, wspace=0.12, hspace=0.45)
    figure.suptitle(literal(title), y=1 - 0.08 / whole, fontweight="bold")
    caption += " * has a store." * bool(stores)
    figure.text(0.5, 1 - 0.46 / whole, caption, ha="center", color="#555555", fontsize=9)
    if legend:
        handles = [Line2D([], [], **asdict(look(name))) for name in legend]
        labels = [label(name, stores) for name in legend]
        figure.legend(handles, labels, loc="lower center", ncols=LEGEND_COLUMNS, frameon=False, fontsize=9)
    return figure


def image(figure: Figure, format: str) -> bytes:
    """The same figure always gives the same bytes. In SVG, text stays text."""
    file = BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "contextlab"}):
        figure.savefig(file, format=format, dpi=DPI, metadata={"Date": None})
    return file.getvalue()
