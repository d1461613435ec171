"""What a notebook shows of a run: the player, and a picture for where scripts do not run."""

from __future__ import annotations

import base64
import html
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import Iterator

from ._command import Error, about
from ._options import Options
from ._recording import Recording

MOST_BYTES = 700_000
MOST_TEXT_LINES = 1_000
# A view that is too large is folded to each of these numbers of calls in turn.
CALLS_IN_A_PLAYER = (600, 150, 30, 1)
MOST_CALLS_SIDE_BY_SIDE = 10
PICTURE_FORMATS = ("png", "svg")
PICTURE_WIDTH = "--width=720"

# The picture is what a notebook keeps if it is not trusted. The frame has its own keys and storage.
PLAYER = (
    '<div><img src="data:image/svg+xml;base64,{picture}" alt="Call tree" style="max-width: 100%">'
    '<iframe hidden title="The run, step by step" sandbox="allow-scripts allow-forms" '
    'style="width: 100%; height: 600px; max-height: 85vh; border: 0" '
    "onload=\"this.hidden = false; this.previousElementSibling.style.display = 'none'\" "
    'srcdoc="{page}"></iframe>{note}</div>'
)


def bundle(recording: Recording, options: Options) -> dict[str, str]:
    """The player, unless the options ask for a view that it cannot give."""
    formats = options.values_of("--format") if not options.values_of("--output") else []
    if formats and formats[-1] not in (*PICTURE_FORMATS, "html"):
        return {"text/plain": shortened(text(recording, options, formats[-1]))}
    words = options.words("--format", "--output")
    suits_the_player = words == options.words_for("slides", "--format", "--output")
    if (
        options.command in (None, "slides")
        and suits_the_player
        and not set(formats) & set(PICTURE_FORMATS)
    ):
        try:
            return player(recording, options)
        except Error:
            if options.command or not words:
                raise
    command = options.command if options.command in ("stack", "timeline") else "trace"
    try:
        picture, note = drawn(recording, command, words, "png")
    except Error:  # Such as --returns, which is only for text.
        return {"text/plain": shortened(text(recording, options))}
    return {"image/png": picture, "text/plain": note or "A picture of the run"}


def text(recording: Recording, options: Options, format_name: str = "text") -> str:
    command = options.command if options.command in ("stack", "timeline") else "trace"
    words = [*options.words_for(command, "--format", "--output"), f"--format={format_name}"]
    return recording.view(command, words)[0].decode(errors="replace")


def shortened(whole: str) -> str:
    start = "\n".join(whole[:MOST_BYTES].split("\n")[:MOST_TEXT_LINES])
    return (
        whole if start == whole else f"{start}\n… The rest is left out. Save the run to see it all."
    )


def player(recording: Recording, options: Options) -> dict[str, str]:
    recording.calls_by_depth()
    with ThreadPoolExecutor() as pool:
        # An export to PDF takes the PNG.
        svg, png = (pool.submit(fallback_picture, recording, options, it) for it in ("svg", "png"))
        page, note = folded_page(recording, options.words("--format", "--output"))
    paragraph = f"<p>{note}</p>" if note else ""
    escaped = page.replace("&", "&amp;").replace('"', "&quot;").replace("<", "&lt;")
    return {
        "text/html": PLAYER.format(picture=svg.result(), page=escaped, note=paragraph),
        "image/png": png.result(),
        "text/plain": "A traced run. Print it to see its calls as text.",
    }


def folded_page(recording: Recording, words: list[str]) -> tuple[str, str]:
    """The largest player that suits a cell, and a note if that is folded."""
    refusal = Error(
        "This run is too large to show in a cell. Save it to a file, or trace a smaller call."
    )
    for fold, note in folds(recording, words, CALLS_IN_A_PLAYER):
        try:
            page, _ = recording.view("slides", [*words, *fold])
        except Error as error:
            refusal = error
            continue
        if len(page) <= MOST_BYTES:
            return page.decode(), html.escape(note)
    raise refusal


def folds(
    recording: Recording, words: list[str], budgets: tuple[int, ...]
) -> Iterator[tuple[list[str], str]]:
    """Options that fold more and more, each with its note."""
    levels = recording.calls_by_depth()
    chosen = [
        int(it.partition("=")[2])
        for it in words
        if it.partition("=")[0] == "--max-depth" and it.partition("=")[2].isdigit()
    ]
    # The views shorten a long chain by themselves.
    is_small = sum(levels) <= budgets[0] or max(levels, default=0) <= MOST_CALLS_SIDE_BY_SIDE
    if is_small or chosen or any(it.startswith("--root=") for it in words):
        yield [], ""
    if not chosen:
        depths = (
            max(1, sum(calls <= budget for calls in accumulate(levels))) for budget in budgets
        )
        for depth in dict.fromkeys(depths):
            note = f"The run is too large for a cell, so its calls are folded at depth {depth}."
            yield [f"--max-depth={depth}"], note


def drawn(
    recording: Recording, command: str, words: list[str], format_name: str
) -> tuple[str, str]:
    """A picture in base 64, and a note if it is folded."""
    has_a_width = format_name == "svg" or any(it.startswith("--width") for it in words)
    width = [] if has_a_width else [PICTURE_WIDTH]
    can_fold = "--max-depth" in about()["commands"][command] and "--merged" not in words
    fold, note = next(folds(recording, words, CALLS_IN_A_PLAYER[1:])) if can_fold else ([], "")
    picture, _ = recording.view(command, [*words, *fold, *width, f"--format={format_name}"])
    return base64.b64encode(picture).decode(), note


def fallback_picture(recording: Recording, options: Options, format_name: str) -> str:
    """The top of the tree, as far as it can be read at the width of a page."""
    levels = recording.calls_by_depth()
    too_wide = next(
        (depth for depth, calls in enumerate(levels) if calls > MOST_CALLS_SIDE_BY_SIDE), None
    )
    words = options.words_for("trace", "--format", "--output", "--width")
    if too_wide is not None and not options.values_of("--max-depth"):
        words.append(f"--max-depth={max(1, too_wide)}")
    return drawn(recording, "trace", words, format_name)[0]
