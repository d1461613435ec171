"""Choosing what a notebook shows of a run: the player, a picture or text."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import Iterator

from . import _html
from ._command import Error, about
from ._options import Options
from ._recording import Recording

MOST_BYTES = 700_000
MOST_TEXT_LINES = 1_000
# A view that is too large is folded to each of these numbers of calls in turn.
CALLS_IN_A_CELL = (600, 150, 30, 1)
MOST_CALLS_SIDE_BY_SIDE = 10
MOST_PIXELS_IN_AN_EXPORT = 1_600
PICTURE_FORMATS = ("png", "svg")
BINARY_FORMATS = ("gif", "pdf")
FOR_TEXT = ("--ascii", "--color", "--returns")
# Beside --output, these describe the file and not the cell.
FOR_A_FILE = ("--delay", "--every", "--format", "--fragment", "--paper", "--standalone", "--width")


def bundle(recording: Recording, given: Options) -> dict[str, str]:
    """The options alone choose the view, so a view that fails is never replaced by another."""
    options = given.without("--output", *FOR_A_FILE) if given.values_of("--output") else given
    format_name = format_for(options)
    command = options.command or ("slides" if format_name == "html" else usual_command(options))
    words = options.words("--format")
    if format_name in BINARY_FORMATS:
        raise Error(f"a cell cannot show {format_name}; save it with -o run.{format_name}")
    if format_name == "html" and command == "slides":
        return player(recording, options)
    if format_name in PICTURE_FORMATS:
        return picture(recording, "trace" if command == "slides" else command, options)
    printed, _ = recording.view(command, [*words, f"--format={format_name}"])
    return {"text/plain": shortened(printed.decode(errors="replace"))}


def usual_command(options: Options) -> str:
    return "stack" if options.values_of("--at-line") else "trace"


def format_for(options: Options) -> str:
    if formats := options.values_of("--format"):
        return formats[-1]
    if any(options.values_of(name) for name in FOR_TEXT):
        return "text"
    if options.values_of("--width") or "print" in options.values_of("--theme"):
        return "svg"
    if options.command is None:
        return "html" if options.words() == options.words_for("slides") else "svg"
    return "html" if options.command == "slides" else "svg"


def text(recording: Recording, options: Options) -> str:
    is_text = options.command in ("stack", "timeline")
    command = options.command if options.command and is_text else usual_command(options)
    words = options.words_for(command, "--output", *FOR_A_FILE)
    return recording.view(command, words)[0].decode(errors="replace")


def shortened(whole: str) -> str:
    start = "\n".join(whole[:MOST_BYTES].split("\n")[:MOST_TEXT_LINES])
    return (
        whole if start == whole else f"{start}\n… The rest is left out. Save the run to see it all."
    )


def player(recording: Recording, options: Options) -> dict[str, str]:
    recording.calls_by_depth()  # The log is read here, so that the threads do not both read it.
    with ThreadPoolExecutor() as pool:
        top = pool.submit(top_of_the_tree, recording, options)
        page, _, note = largest_view(recording, "slides", options.words("--format"), "html")
    svg, png = top.result()
    return {
        "text/html": _html.player(page.decode(), svg, note),
        "image/png": _html.encoded(png),
        "text/plain": "A traced run. Print it to see its calls as text.",
    }


def top_of_the_tree(recording: Recording, options: Options) -> tuple[bytes, bytes]:
    """Returns an SVG and a PNG of as much as can be read at the width of a page."""
    levels = enumerate(recording.calls_by_depth())
    too_wide = (depth for depth, calls in levels if calls > MOST_CALLS_SIDE_BY_SIDE)
    words = options.words_for("trace", "--format", "--every")
    if (depth := next(too_wide, None)) is not None and not options.values_of("--max-depth"):
        words.append(f"--max-depth={max(1, depth)}")
    svg, words, _ = largest_view(recording, "trace", words, "svg")
    return svg, for_an_export(recording, "trace", words, svg)


def picture(recording: Recording, command: str, options: Options) -> dict[str, str]:
    """Its text has the same size in every picture, unless the user has chosen a width."""
    if options.values_of("--width"):
        png, _, note = largest_view(recording, command, options.words("--format"), "png")
        markup = _html.picture_in_pixels(png, note)
    else:
        svg, words, note = largest_view(recording, command, options.words("--format"), "svg")
        dark = None
        if not options.values_of("--theme"):
            dark, _ = recording.view(command, [*words, "--theme=dark", "--format=svg"])
        markup = _html.picture(svg, dark, note)
        png = for_an_export(recording, command, words, svg)
    return {
        "text/html": markup,
        "image/png": _html.encoded(png),
        "text/plain": note or "A picture of the run",
    }


def for_an_export(recording: Recording, command: str, words: list[str], svg: bytes) -> bytes:
    """An export to PDF takes a PNG."""
    width = min(_html.width_of(svg), MOST_PIXELS_IN_AN_EXPORT)
    return recording.view(command, [*words, f"--width={width}", "--format=png"])[0]


def largest_view(
    recording: Recording, command: str, words: list[str], format_name: str
) -> tuple[bytes, list[str], str]:
    """Returns the least folded view that suits a cell, with its options and its note."""
    reasons = []
    for fold, note in folds(recording, command, words):
        try:
            view, _ = recording.view(command, [*words, *fold, f"--format={format_name}"])
        except Error as error:
            reasons.append(str(error))
            continue
        if len(view) <= MOST_BYTES:
            return view, [*words, *fold], note
        reasons.append(
            f"this view takes {len(view) // 1000:,} kB, and a cell may hold "
            f"{MOST_BYTES // 1000} kB; save it with -o, or trace a smaller call"
        )
    raise Error(reasons[0])


def folds(recording: Recording, command: str, words: list[str]) -> Iterator[tuple[list[str], str]]:
    """Options that fold more and more, each with its note."""
    levels, names = recording.calls_by_depth(), {it.partition("=")[0] for it in words}
    may_fold = "--max-depth" in about()["commands"][command]
    may_fold = may_fold and names.isdisjoint(("--max-depth", "--merged"))
    is_narrow = max(levels, default=0) <= MOST_CALLS_SIDE_BY_SIDE
    if not may_fold or sum(levels) <= CALLS_IN_A_CELL[0] or is_narrow or "--root" in names:
        yield [], ""
    depths = (sum(calls <= most for calls in accumulate(levels)) for most in CALLS_IN_A_CELL)
    for depth in dict.fromkeys(max(1, it) for it in depths) if may_fold else ():
        note = f"The run is too large for a cell, so its calls are folded at depth {depth}."
        yield [f"--max-depth={depth}"], note
