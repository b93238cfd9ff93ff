"""Turns the Matplotlib figures that code shows, or leaves open, into PNG files in Home."""

import functools
import io
import itertools
import os
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

HOME = Path("/home")

# Matplotlib's usual 100 is blurred on most screens.
DOTS_PER_INCH = 150
MAX_NAME_LENGTH = 60
MAX_GLYPHS_NAMED = 20
MISSING_GLYPH = r"Glyph (\d+) .*missing from"


@dataclass
class Drawing:
    """A figure at one moment. Once it has other parts, it is another drawing."""

    parts: list[object]
    title: str
    # None when the code saved the drawing itself.
    png: bytes | None = None


drawings: list[Drawing] = []
saved: list[dict[str, str]] = []
missing_glyphs: dict[str, None] = {}
last_shown: list["Figure"] = []


def title_of(figure: "Figure") -> str:
    titles = (figure.get_suptitle(), *(axes.get_title() for axes in figure.get_axes()))
    return next(filter(None, titles), "Figure")


def drawing_of(figure: "Figure") -> Drawing | None:
    parts = figure.findobj()
    return next((drawing for drawing in drawings if drawing.parts == parts), None)


def noting_glyphs(draw: Callable[[], None]) -> None:
    """Hears of missing glyphs even when the code has silenced all warnings."""
    with warnings.catch_warnings(record=True) as heard:
        warnings.filterwarnings("always", MISSING_GLYPH)
        draw()
    for warning in heard:
        if glyph := re.match(MISSING_GLYPH, str(warning.message)):
            missing_glyphs[chr(int(glyph[1]))] = None
        else:
            place = (warning.filename, warning.lineno)
            warnings.showwarning(warning.message, warning.category, *place)


def capture(figure: "Figure") -> None:
    # Even a blank figure has its background.
    if len(figure.get_children()) <= 1 or drawing_of(figure):
        return
    png = io.BytesIO()
    save = type(figure).savefig.__wrapped__
    noting_glyphs(lambda: save(figure, png, format="png", dpi=DOTS_PER_INCH, bbox_inches="tight"))
    drawings.append(Drawing(figure.findobj(), title_of(figure), png.getvalue()))


def note_saved(figure: "Figure", target: object, file_format: object) -> None:
    """A figure that went to memory or to /tmp is not yet where the person can see it."""
    name = target if isinstance(target, (str, os.PathLike)) else getattr(target, "name", None)
    if not isinstance(name, (str, os.PathLike)):
        return
    path = Path(name).resolve()
    if not path.is_relative_to(HOME):
        return
    if not path.suffix and not file_format:
        path = path.with_suffix(f".{sys.modules['matplotlib'].rcParams['savefig.format']}")
    saved.append({"path": str(path), "title": title_of(figure)})
    if shown := drawing_of(figure):
        shown.png = None
    else:
        drawings.append(Drawing(figure.findobj(), title_of(figure)))


def capture_open(pyplot: ModuleType) -> list["Figure"]:
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    for figure in figures:
        capture(figure)
    return figures


def adapt(pyplot: ModuleType) -> None:
    save_figure, save_current = pyplot.Figure.savefig, pyplot.savefig

    @functools.wraps(save_figure)
    def savefig(figure: "Figure", fname: object, **options: object) -> None:
        noting_glyphs(lambda: save_figure(figure, fname, **options))
        note_saved(figure, fname, options.get("format"))

    def show(*_arguments: object, **_options: object) -> None:
        last_shown[:] = capture_open(pyplot)[-1:] or last_shown
        pyplot.close("all")

    @functools.wraps(save_current)
    def savefig_after_show(*arguments: object, **options: object) -> None:
        """Saving straight after `show` would otherwise give a blank picture."""
        is_after_show = last_shown and not pyplot.get_fignums()
        (last_shown[0].savefig if is_after_show else save_current)(*arguments, **options)

    pyplot.Figure.savefig = savefig
    pyplot.Figure.show = lambda figure, warn=True: capture(figure)
    pyplot.show = show
    pyplot.savefig = savefig_after_show
    # The ids in an SVG are otherwise random, so that no two runs would save the same file.
    pyplot.rcParams["svg.hashsalt"] = "atrium"
    # Laying a figure out warns too, once for each letter.
    warnings.filterwarnings("ignore", MISSING_GLYPH)


class PyplotFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "matplotlib.pyplot" else None
        if spec is None or not spec.origin.startswith("/lib/"):
            return None
        execute = spec.loader.exec_module

        def execute_and_adapt(module: ModuleType) -> None:
            execute(module)
            adapt(module)

        spec.loader.exec_module = execute_and_adapt
        return spec


def write_new(drawing: Drawing) -> None:
    stem = "-".join(re.findall(r"[^\W_]+", drawing.title.lower()))[:MAX_NAME_LENGTH] or "figure"
    names = itertools.chain([stem], (f"{stem}-{copy}" for copy in itertools.count(2)))
    path = next(path for name in names if not (path := HOME / f"{name}.png").exists())
    path.write_bytes(drawing.png)
    saved.append({"path": str(path), "title": drawing.title})


def write_all() -> None:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot and pyplot.__file__.startswith("/lib/"):
        capture_open(pyplot)
    for drawing in drawings:
        if drawing.png is not None:
            write_new(drawing)


def glyphs_lacked() -> str:
    return "".join(missing_glyphs)[:MAX_GLYPHS_NAMED]


def watch() -> None:
    os.environ["MPLBACKEND"] = "agg"
    sys.meta_path.insert(0, PyplotFinder())
