"""Runs seeded random programs with the real turtle and under hanoi-trace, and compares them.

Usage, with a display: against_the_real_turtle.py HANOI-TRACE
"""

import contextlib
import io
import json
import random
import subprocess
import sys
import tempfile
import turtle
from pathlib import Path

PROGRAMS, COMMANDS = 40, 120
COLORS = ["red", "Saddle Brown", "gray50", "SteelBlue3", "#12ab3f", "green", "no such"]
QUESTIONS = """pos() xcor() ycor() heading() isdown() isvisible() filling() color() pencolor()
fillcolor() width() speed() pen() get_poly() shape() shapesize()""".split()


def command(rng, turtles):
    def number(most):
        return rng.choice([rng.randint(-most, most), round(rng.uniform(-most, most), 3)])

    def color():
        shares = tuple(rng.choice([0, 0.25, 0.5, 1, 1.5]) for _ in range(3))
        return repr(rng.choice([rng.choice(COLORS), shares]))

    name, point = rng.choice(turtles), f"{number(200)}, {number(200)}"
    choices = [
        *(f"{move}({number(100)})" for move in "forward fd back backward setx sety".split()),
        *(f"{turn}({number(400)})" for turn in "left right lt rt setheading".split()),
        *(f"{method}()" for method in "penup pendown down home ht st degrees radians".split()),
        *(f"{method}()" for method in "begin_fill end_fill end_fill begin_poly end_poly".split()),
        *(f"{method}({color()})" for method in "color pencolor fillcolor dot".split()),
        *(f"{method}({point})" for method in "goto distance towards".split()),
        *(f"{method}(({point}))" for method in "setpos distance towards".split()),
        f"circle({number(80)})",
        f"circle({number(80)}, {number(6)})",
        f"circle({number(80)}, steps={rng.randint(1, 7)})",
        f"color({color()}, {color()})",
        f"dot({rng.randint(1, 20)}, {color()})",
        "dot()",
        f"width({rng.randint(1, 9)})",
        f"speed({rng.choice([0, 2.6, 11, 'fast'])!r})",
        f"write({number(9)}, align={rng.choice(['left', 'center', 'right'])!r})",
        f"pos() * 2 - {rng.choice(turtles)}.pos().rotate(30)",
        f"distance({rng.choice(turtles)}.getturtle())",
        *rng.sample(QUESTIONS, 8),
    ]
    return f"{name}.{rng.choice(choices)}"


def program(seed):
    """Each command's answer or error is printed, with all the digits of its numbers."""
    rng = random.Random(seed)
    turtles = ["turtle", "first", "second"][: 1 + 2 * (seed % 2)]
    lines = [f"turtle.mode({rng.choice(['standard', 'standard', 'logo'])!r})", "turtle.tracer(0)"]
    lines += [f"{name} = turtle.Turtle()" for name in turtles[1:]]
    for _ in range(COMMANDS):
        lines += [
            "try:",
            f"    answer = {command(rng, turtles)}",
            "    print(answer, isinstance(answer, tuple) and [*answer])",
            "except turtle.TurtleGraphicsError as error:",
            "    print(error)",
        ]
    return "import turtle\ndef draw():\n" + "".join(f"    {it}\n" for it in lines) + "draw()\n"


def rounded(points):
    return tuple((round(x + 1e-7, 4) + 0.0, round(y + 1e-7, 4) + 0.0) for x, y in points)


def segments(points, color, width):
    return [("line", rounded(ends), color, float(width)) for ends in zip(points, points[1:])]


def as_hex(color):
    return "#" + "".join(f"{part >> 8:02x}" for part in turtle.getcanvas().winfo_rgb(color))


def by_the_real_turtle(source):
    """Gives what is printed, and what is on the canvas, from its lowest layer."""
    turtle.clearscreen()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    for each in turtle.turtles():
        each.hideturtle()
    turtle.update()
    canvas, marks = turtle.getcanvas(), []
    for item in canvas.find_all():
        kind, numbers = canvas.type(item), canvas.coords(item)
        if kind == "image" or not canvas.itemcget(item, "fill"):
            continue
        color = as_hex(canvas.itemcget(item, "fill"))
        points = [(x, -y) for x, y in zip(numbers[::2], numbers[1::2])]
        if kind == "line":
            marks += segments(points, color, canvas.itemcget(item, "width"))
        elif kind == "polygon":
            marks.append(("fill", rounded(points), color))
        else:
            # Tk starts a text one pixel to the left.
            place, text = rounded([(points[0][0] + 1, points[0][1])]), canvas.itemcget(item, "text")
            marks.append(("text", place, color, text, canvas.itemcget(item, "anchor")))
    return printed.getvalue(), marks


def by_ours(source):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "random_commands.py")
        path.write_text(source)
        arguments = [sys.argv[1], "stack", path, "--at-return", "1", "-f", "json"]
        stack = json.loads(subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout)
    assert "notes" not in stack, stack["notes"]
    layers = []
    for index, shape in enumerate(stack["drawing"]):
        points, color = shape["points"], shape["color"]
        if shape["kind"] == "line":
            marks = segments(points, color, shape["width"])
        elif shape["kind"] == "dot":
            marks = segments(2 * points, color, shape["diameter"])
        elif shape["kind"] == "fill":
            marks = [("fill", rounded(points), color)]
        else:
            anchor = {"left": "sw", "center": "s", "right": "se"}[shape["align"]]
            marks = [("text", rounded(points), color, shape["text"], anchor)]
        layers.append((index - shape.get("under", 0), -index, marks))
    return stack["output"], [mark for _, _, marks in sorted(layers) for mark in marks]


def compare(seed):
    source = program(seed)
    (real_output, real), (output, ours) = by_the_real_turtle(source), by_ours(source)
    for expected, found in zip(real_output.splitlines(), output.splitlines()):
        assert expected == found, (seed, expected, found)
    assert output == real_output and len(real) > 5, seed
    assert sorted(real) == sorted(ours), (seed, set(real) - set(ours), set(ours) - set(real))
    # Tk makes one item of many strokes, which moves them under later texts and other turtles.
    if len(turtle.turtles()) == 1:
        assert [it for it in real if it[0] != "text"] == [it for it in ours if it[0] != "text"], (
            seed
        )


def compare_named_colors():
    sys.path.insert(0, str(Path(__file__).parents[3] / "src/python"))
    from _hanoi_trace.headless_turtle.color_names import NAMED_COLORS

    assert len(NAMED_COLORS) > 500
    assert {name: as_hex(name) for name in NAMED_COLORS} == NAMED_COLORS


def compare_names():
    source = "import turtle\ndef f(): turtle.dot(); print(*dir(turtle))\nf()\n"
    missing = set(turtle.__all__) - set(by_ours(source)[0].split())
    assert missing <= {"ScrolledCanvas", "write_docstringdict"}, missing


sys.dont_write_bytecode = True
compare_named_colors()
compare_names()
for seed in range(PROGRAMS):
    compare(seed)
print(PROGRAMS, "programs agree")
