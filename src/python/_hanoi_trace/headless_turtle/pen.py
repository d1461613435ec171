"""A turtle's settings. Each method that sets one gives it when it is called with no argument."""

from __future__ import annotations

from . import colors
from .colors import TurtleGraphicsError
from .navigator import Navigator
from .screen import SCREEN
from .stubs import accepted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FIRST_SETTINGS = {
    "shown": True,
    "pendown": True,
    "pencolor": "black",
    "fillcolor": "black",
    "pensize": 1,
    "speed": 3,
    "resizemode": "noresize",
    "stretchfactor": (1.0, 1.0),
    "shearfactor": 0.0,
    "outline": 1,
    "tilt": 0.0,
}
NAMED_SPEEDS = {"slowest": 1, "slow": 3, "normal": 6, "fast": 10, "fastest": 0}


class NavigatorWithPen(Navigator):
    __slots__ = ("_settings", "_shape_name")
    _settings: dict[str, Any]
    _shape_name: str

    def _setting(self, name: str, value: Any) -> Any:
        if value is None:
            return self._settings[name]
        self._settings[name] = value

    def _color_setting(self, name: str, arguments: tuple[Any, ...]) -> Any:
        if not arguments:
            return colors.as_answer(self._settings[name], SCREEN.full_color)
        self._settings[name] = colors.from_arguments(arguments, SCREEN.full_color)

    def pen(self, pen: dict[str, Any] | None = None, **pendict: Any) -> Any:
        if not pen and not pendict:
            return dict(self._settings)
        for name, value in {**(pen or {}), **pendict}.items():
            if name not in self._settings:
                raise KeyError(name)
            if name in ("pencolor", "fillcolor"):
                self._color_setting(name, (value,))
            else:
                self._setting(name, value)
        self._show()

    def penup(self) -> None:
        self._settings["pendown"] = False

    def pendown(self) -> None:
        self._settings["pendown"] = True

    def isdown(self) -> Any:
        return self._settings["pendown"]

    def pensize(self, width: float | None = None) -> Any:
        return self._setting("pensize", width)

    def pencolor(self, *args: Any) -> Any:
        return self._color_setting("pencolor", args)

    def fillcolor(self, *args: Any) -> Any:
        return self._color_setting("fillcolor", args)

    def color(self, *args: Any) -> Any:
        """Two arguments are the pen's colour and the fill's. One or three are both."""
        if not args:
            return self.pencolor(), self.fillcolor()
        of_pen, of_fill = (args[:1], args[1:]) if len(args) == 2 else (args, args)
        self._settings.update(
            pencolor=colors.from_arguments(of_pen, SCREEN.full_color),
            fillcolor=colors.from_arguments(of_fill, SCREEN.full_color),
        )

    def speed(self, speed: Any = None) -> Any:
        if speed in NAMED_SPEEDS:
            speed = NAMED_SPEEDS[speed]
        elif speed is not None:
            speed = int(round(speed)) if 0.5 < speed < 10.5 else 0
        return self._setting("speed", speed)

    def showturtle(self) -> None:
        self.pen(shown=True)

    def hideturtle(self) -> None:
        self.pen(shown=False)

    def isvisible(self) -> Any:
        return self._settings["shown"]

    def shape(self, name: str | None = None) -> Any:
        if name is None:
            return self._shape_name
        if name not in SCREEN.shape_names:
            raise TurtleGraphicsError(f"There is no shape named {name}")
        self._shape_name = name
        self._show()

    def resizemode(self, rmode: str | None = None) -> Any:
        return self._setting("resizemode", rmode)

    def shapesize(
        self,
        stretch_wid: float | None = None,
        stretch_len: float | None = None,
        outline: float | None = None,
    ) -> Any:
        width, length = self._settings["stretchfactor"]
        if stretch_wid is stretch_len is outline is None:
            return width, length, self._settings["outline"]
        stretch = (stretch_wid or width, stretch_len or stretch_wid or length)
        self.pen(resizemode="user", stretchfactor=stretch, outline=outline)

    up = pu = penup
    down = pd = pendown
    width = pensize
    st = showturtle
    ht = hideturtle
    turtlesize = shapesize
    tilt = tiltangle = settiltangle = shearfactor = shapetransform = get_shapepoly = accepted
