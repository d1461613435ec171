"""Logging what turtles draw. docs/recordings.md describes the events."""

from __future__ import annotations

from .log import Log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Point = tuple[float, float]

# The reader keeps one fewer, and so learns that the drawing is cut.
MOST_SHAPES = 100_001


class Canvas:
    """Turtles outlive a trace in a notebook, so all share one canvas, which each trace restarts."""

    def __init__(self) -> None:
        self.log: Log | None = None
        self.shapes = self.most_shapes = 0
        self.only_counts = False
        self.notes: set[str] = set()
        # The last event of each turtle by its number, and that of the background under None.
        self.state: dict[int | None, str] = {}

    def start(self, log: Log, only_counts: bool) -> None:
        """A run that is only counted logs just its first shape, to show that it draws."""
        self.log, self.shapes, self.notes = log, 0, set()
        self.only_counts, self.most_shapes = only_counts, 1 if only_counts else MOST_SHAPES
        if not only_counts:
            for event in self.state.values():
                self.write(event)

    def draw(self, kind: str, points: Sequence[Point], color: str, details: str) -> None:
        """A shape with no colour cannot be seen."""
        if color:
            listed = ",".join([f"[{float(x)},{float(y)}]" for x, y in points])
            self.write(f'"draw","kind":"{kind}","points":[{listed}],"color":"{color}",{details}')
            self.shapes += 1

    def place_turtle(self, number: int, at: Point, heading: float, is_shown: bool) -> None:
        place = f'"at":[{float(at[0])},{float(at[1])}],"heading":{heading}'
        hidden = "false" if is_shown else "true"
        self.set_state(number, f'"turtle","id":{number},{place},"hidden":{hidden}')

    def set_background(self, color: str) -> None:
        self.set_state(None, f'"background","color":"{color}"')

    def set_state(self, key: int | None, event: str) -> None:
        if self.state.get(key) != event:
            self.state[key] = event
            if not self.only_counts:
                self.write(event)

    def write(self, event: str) -> None:
        if self.log is None or self.shapes >= self.most_shapes:
            return
        if self.log.is_half_full():
            self.most_shapes, event = 0, '"cut"'
        self.log.write(0, f'drawing\t{{"event":{event}}}')

    def note(self, text: str) -> None:
        if self.log is not None and text not in self.notes:
            self.notes.add(text)
            self.log.write(0, f"note\t{text}")

    def leave_out(self, name: str) -> None:
        self.note(f"The drawing leaves out the effect of turtle.{name}")


CANVAS = Canvas()
