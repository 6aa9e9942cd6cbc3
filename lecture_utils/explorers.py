"""Interactive figures, written once as a function that draws.

In Jupyter an explorer is a live control. When the website is built, every combination of values
is drawn ahead of time instead, so that the page needs no kernel.
"""

import base64
import gc
import html
import io
import itertools
import math
import os
from collections.abc import Callable, Iterable
from functools import cache
from types import FunctionType
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from lecture_utils._settings import FRAMES_TYPE, STATIC_EXPLORERS

MAX_FRAMES = 200
DPI, PAGE_DPI = 160, 105  # drawn finer than it is shown, for sharp text


class Slider:
    """A control that steps through ordered ``values``, from ``start`` or else the first."""

    def __init__(self, label: str, values: Iterable[Any], start: Any = None) -> None:
        self.label, self.values = label, list(values)
        if not self.values:
            raise ValueError(f"The control {label!r} has no values.")
        if start is not None and start not in self.values:
            raise ValueError(
                f"The control {label!r} cannot start at {start!r}: not in its values."
            )
        self.start = 0 if start is None else self.values.index(start)
        self.names = [
            f"{v:.6g}" if isinstance(v, float) else str(v) for v in self.values
        ]


class Choice(Slider):
    """A control that picks one of a few named ``values`` from a menu."""


def explore(draw: Callable[..., str], **controls: Slider) -> None:
    """Show the figure that ``draw`` makes, with a control for each of its parameters.

    Parameters
    ----------
    draw : callable
        Makes one Matplotlib figure, and returns a sentence of plain text that states the result.
    **controls : Slider or Choice
        One for each parameter of ``draw``, under the same name.
    """
    _spare_libraries()
    if STATIC_EXPLORERS in os.environ:
        form = {FRAMES_TYPE: _all_frames(draw, controls)}
    else:
        form = _live_control(_with_present_names(draw), controls)._repr_mimebundle_()
    display(form | {"text/plain": f"<Explorer of {', '.join(controls)}>"}, raw=True)


@cache
def _spare_libraries() -> None:
    """Keep the garbage collector off the loaded libraries: searching them stalls a slider."""
    gc.collect()
    gc.freeze()


def _with_present_names(draw: Callable[..., str]) -> Callable[..., str]:
    """A copy of ``draw`` that is not disturbed when a later cell rebinds ``X`` or ``y``."""
    if not isinstance(draw, FunctionType):
        return draw
    notebook = draw.__globals__
    names: dict[str, Any] = {}

    def copied(value: Any) -> Any:
        if not isinstance(value, FunctionType) or value.__globals__ is not notebook:
            return value
        copy = FunctionType(
            value.__code__, names, None, value.__defaults__, value.__closure__
        )
        copy.__kwdefaults__ = value.__kwdefaults__
        return copy

    names.update({name: copied(value) for name, value in notebook.items()})
    return copied(draw)


def _frame(draw: Callable[..., str], values: dict[str, Any]) -> tuple[Image.Image, str]:
    already_open = set(plt.get_fignums())
    try:
        result = draw(**values)
        opened = set(plt.get_fignums()) - already_open
        if not isinstance(result, str) or len(opened) != 1:
            raise ValueError(
                "An explorer's function must make one figure and return a sentence."
            )
        figure = plt.gcf()
        figure.set_dpi(DPI)
        canvas = FigureCanvasAgg(figure)
        canvas.draw()  # once, where plt.savefig would draw three times
        return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"), result
    finally:
        for number in set(plt.get_fignums()) - already_open:
            plt.close(number)


def _webp(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "webp", lossless=True, method=1, quality=20)
    if file.tell() > 100_000:  # a photograph, in which some loss will not show
        file = io.BytesIO()
        picture.save(file, "webp", method=2, quality=85)
    return file.getvalue()


def _all_frames(
    draw: Callable[..., str], controls: dict[str, Slider]
) -> dict[str, Any]:
    count = math.prod(len(control.values) for control in controls.values())
    if count > MAX_FRAMES:
        raise ValueError(
            f"These controls need {count} frames, and the limit is {MAX_FRAMES}."
        )
    frames = []
    for values in itertools.product(*(control.values for control in controls.values())):
        picture, result = _frame(draw, dict(zip(controls, values)))
        webp = base64.b64encode(_webp(picture)).decode()
        frames.append({"webp": webp, "result": result})
    return {
        "frames": frames,
        "size": [side * PAGE_DPI // DPI for side in picture.size],
        "controls": [
            {
                "label": c.label,
                "names": c.names,
                "start": c.start,
                "menu": isinstance(c, Choice),
            }
            for c in controls.values()
        ],
    }


def _widget(control: Slider) -> widgets.Dropdown | widgets.SelectionSlider:
    kind = widgets.Dropdown if isinstance(control, Choice) else widgets.SelectionSlider
    return kind(
        options=control.names,
        index=control.start,
        description=control.label,
        style={"description_width": "initial"},
        layout={"width": "32em", "max_width": "95%"},
    )


def _live_control(
    draw: Callable[..., str], controls: dict[str, Slider]
) -> widgets.VBox:
    inputs = {name: _widget(control) for name, control in controls.items()}
    image = widgets.Image(format="png", layout={"max_width": "100%"})
    text = widgets.HTML()

    def redraw(_change: object = None) -> None:
        # This stays if `draw` fails, so that an old result cannot mislead.
        text.value = "Drawing..."
        values = {name: controls[name].values[inputs[name].index] for name in controls}
        picture, result = _frame(draw, values)
        file = io.BytesIO()
        picture.save(file, "png", compress_level=1)  # large, but quick
        image.value, image.width = file.getvalue(), picture.width * PAGE_DPI // DPI
        text.value = html.escape(result)

    for box in inputs.values():
        box.observe(redraw, "index")
    redraw()
    return widgets.VBox([*inputs.values(), image, text])
