"""The HTML of a cell's output.

A notebook that is not trusted keeps only the first image and the note.
"""

from __future__ import annotations

import base64
import html
import re
from pathlib import Path

# JupyterLab and VS Code each mark the page with their theme. A frame takes its element's scheme.
DARK = ':is([data-jp-theme-light="false"], .vscode-dark) .hanoi-trace-output'
STYLE = f"""<style>
.hanoi-trace-output {{ color-scheme: light }}
{DARK} {{ color-scheme: dark }}
{DARK} .hanoi-trace-light {{ display: none }}
{DARK} .hanoi-trace-dark {{ display: inline !important }}
</style>"""
FIRST_CALL = re.compile(rb'<g class="call">\s*<rect [^>]*? x="([\d.]+)" y="([\d.]+)"')


def player(page: str, svg: bytes, note: str) -> str:
    """The frame has its own keys and storage. The picture shows where scripts do not run."""
    page += f"<script>{script('in_frame.js')}</script>"
    on_load = f"{script('in_notebook.js')}showPlayer(this);"
    frame = (
        '<iframe hidden title="The run, step by step" sandbox="allow-scripts allow-forms" '
        'style="width: 100%; height: 600px; max-height: 85vh; border: 0" '
        f'onload="{quoted(on_load)}" srcdoc="{quoted(page)}"></iframe>'
    )
    return output(image("svg+xml", svg, 'style="max-width: 100%"') + frame, note)


def picture(svg: bytes, dark_svg: bytes | None, note: str) -> str:
    """A large tree opens at its root, since its corner is empty."""
    root = FIRST_CALL.search(svg)
    x, y = map(float, root.groups()) if root else (0, 0)
    on_load = quoted(f"{script('in_notebook.js')}scrollToRoot(this, {x}, {y});")

    def version(data: bytes, name: str, style: str = "") -> str:
        size = f'width="{width_of(svg)}" style="max-width: none; {style}"'
        return image("svg+xml", data, f'class="{name}" {size} onload="{on_load}"')

    if dark_svg is None:
        return scrolling(version(svg, ""), note)
    dark = version(dark_svg, "hanoi-trace-dark", "display: none")
    return scrolling(version(svg, "hanoi-trace-light") + dark, note)


def width_of(svg: bytes) -> int:
    return int(re.findall(rb'viewBox="0 0 (\d+)', svg)[0])


def picture_in_pixels(png: bytes, note: str) -> str:
    return scrolling(image("png", png, 'style="max-width: none"'), note)


def scrolling(images: str, note: str) -> str:
    return output(f'<div style="overflow: auto; max-height: 600px">{images}</div>', note)


def output(content: str, note: str) -> str:
    paragraph = f"<p>{html.escape(note)}</p>" if note else ""
    return f'<div class="hanoi-trace-output">{STYLE}{content}{paragraph}</div>'


def image(kind: str, data: bytes, attributes: str) -> str:
    source = f"data:image/{kind};base64,{encoded(data)}"
    return f'<img src="{source}" alt="A picture of the run" {attributes}>'


def encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


def quoted(text: str) -> str:
    """Escapes only what an attribute needs, since a page is long."""
    return text.replace("&", "&amp;").replace('"', "&quot;").replace("<", "&lt;")


def script(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
