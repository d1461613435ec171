"""The one screen, which has the background and the settings that all turtles share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..canvas import CANVAS
from . import colors
from .colors import TurtleGraphicsError
from .stubs import Window, accepted, left_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A window takes its share of a monitor with this many pixels.
MONITOR = (1920, 1080)
SHAPES = ("arrow", "blank", "circle", "classic", "square", "triangle", "turtle")


class TurtleScreen:
    def __init__(self) -> None:
        self.all_turtles: list[Any] = []
        self.shape_names = set(SHAPES)
        self.mode_name, self.background = "standard", "white"
        self.full_color: float = 1.0
        self.updates, self.pause = 1, 10
        self.canvas_size = (400, 300)
        # Pens and fonts are measured in pixels, whatever the coordinates are.
        self.pixel = 1.0
        self.setup()

    def setup(self, width: float = 0.5, height: float = 0.75, *_: object, **__: object) -> None:
        """A float up to 1 is a share of the monitor."""
        self.window_size = [
            int(side * whole if isinstance(side, float) and side <= 1 else side)
            for side, whole in zip((width, height), MONITOR)
        ]

    def window_width(self) -> int:
        return self.window_size[0]

    def window_height(self) -> int:
        return self.window_size[1]

    def screensize(
        self, canvwidth: int | None = None, canvheight: int | None = None, bg: str | None = None
    ) -> tuple[int, int] | None:
        if (canvwidth, canvheight, bg) == (None, None, None):
            return self.canvas_size
        self.canvas_size = (canvwidth or self.canvas_size[0], canvheight or self.canvas_size[1])
        if bg:
            self.bgcolor(bg)
        return None

    def bgcolor(self, *args: Any) -> Any:
        if not args:
            return colors.as_answer(self.background, self.full_color)
        self.background = colors.from_arguments(args, self.full_color)
        CANVAS.set_background(colors.as_hex(self.background or "white"))

    def colormode(self, cmode: float | None = None) -> Any:
        if cmode is None:
            return self.full_color
        self.full_color = {1: 1.0, 255: 255}.get(cmode, self.full_color)  # type: ignore[call-overload]

    def mode(self, mode: str | None = None) -> Any:
        if mode is None:
            return self.mode_name
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"No turtle-graphics-mode {mode.lower()}")
        self.mode_name, self.pixel = mode.lower(), 1.0
        self.reset()

    def setworldcoordinates(self, llx: float, lly: float, urx: float, ury: float) -> None:
        if self.mode_name != "world":
            self.mode("world")
        self.pixel = max(
            abs(urx - llx) / self.window_width(), abs(ury - lly) / self.window_height()
        )
        CANVAS.note("turtle.setworldcoordinates does not stretch, flip or crop the drawing")

    def reset(self) -> None:
        for turtle in self.all_turtles:
            turtle.reset()

    def clear(self) -> None:
        if CANVAS.shapes:
            CANVAS.leave_out("clearscreen")
        for turtle in self.all_turtles:
            turtle.hideturtle()
        self.all_turtles, self.full_color = [], 1.0
        self.bgcolor("white")

    def turtles(self) -> list[Any]:
        return self.all_turtles

    def tracer(self, n: int | None = None, delay: int | None = None) -> Any:
        if n is None:
            return self.updates
        self.updates = int(n)
        self.delay(delay)

    def delay(self, delay: int | None = None) -> Any:
        if delay is None:
            return self.pause
        self.pause = int(delay)

    @contextmanager
    def no_animation(self) -> Iterator[None]:
        yield

    def register_shape(self, name: str, shape: object = None) -> None:
        self.shape_names.add(name)

    def getshapes(self) -> list[str]:
        return sorted(self.shape_names)

    def getcanvas(self) -> Window:
        CANVAS.leave_out("getcanvas")
        return Window()

    def textinput(self, title: str, prompt: str) -> None:
        CANVAS.note("turtle.textinput has no window, and gives None as if it were cancelled")

    def numinput(self, title: str, prompt: str, default: Any = None, *_: Any, **__: Any) -> Any:
        CANVAS.note("turtle.numinput has no window, and gives its default")
        return None if default is None else float(default)

    addshape = register_shape
    resetscreen = reset
    clearscreen = clear
    mainloop = exitonclick = bye = title = update = listen = accepted
    bgpic = left_out("bgpic")
    save = left_out("save")
    ontimer = left_out("ontimer")
    onclick = onscreenclick = left_out("onscreenclick")
    onkey = onkeyrelease = left_out("onkey")
    onkeypress = left_out("onkeypress")


SCREEN = TurtleScreen()
