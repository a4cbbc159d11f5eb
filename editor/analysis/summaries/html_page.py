"""Writes a summary as one self-contained HTML page, with no script and with its charts as inline SVG."""

import html
from collections.abc import Iterable

from editor.analysis.summaries.parts import BarChart, LineChart, Summary, SummaryPart, SummaryTable, TileCountMap
from editor.documents.messages import translated
from game.language import _, current_language

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #22242b; background: #faf8f2; margin: 2em auto; max-width: 72em }
main { display: flex; flex-wrap: wrap; gap: 0 3em } section:has(table) { flex-basis: 100% } h2 { font-size: 1.1em }
table { border-collapse: collapse } th, td { padding: .2em 1.4em .2em 0; text-align: left; vertical-align: top }
tr { border-bottom: 1px solid #ddd8ca } svg { font-size: 12px; overflow: visible } text { fill: #22242b }
.ink { fill: #2f7fc1 } .band { fill: #2f7fc1; opacity: .2 } .rule { stroke: #ddd8ca }
.line { fill: none; stroke: #2f7fc1; stroke-width: 2 } .spot { fill: #d23c32; opacity: .55 }
.room { fill: #efeadb } .solid { fill: #565a66 } .one_way { fill: #9094a3 } .water { fill: #9cc4e6 }
.hazard { fill: #e8b04a } .safe { fill: #2f9e5b; opacity: .7 }
"""
WIDTH, HEIGHT = 500, 200  # Pixels.
MARGIN = 44  # Pixels.
LABEL_WIDTH = 130  # Pixels.
ROW_HEIGHT = 20  # Pixels.


def _escape(text: str) -> str:
    return html.escape(translated(text))


def to_html(summary: Summary) -> str:
    sections = [f"<section><h2>{_escape(part.title)}</h2>\n{_part_html(part)}</section>" for part in summary.parts]
    return "\n".join(
        [
            f'<!doctype html><html lang="{current_language().replace("_", "-")}">'
            '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
            f"<title>{_escape(summary.title)}</title><style>{STYLE}</style><h1>{_escape(summary.title)}</h1>",
            _tags("p", summary.lines),
            "<main>",
            *sections,
            "</main></html>\n",
        ]
    )


def _tags(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{_escape(text)}</{tag}>" for text in texts)


def _part_html(part: SummaryPart) -> str:
    match part:
        case SummaryTable():
            rows = [_tags("th", part.columns), *(_tags("td", row) for row in part.rows)]
            return "<table>" + "\n".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
        case BarChart():
            return _bar_chart(part) if part.bars else _tags("p", [_("None.")])
        case LineChart():
            return _line_chart(part)
        case TileCountMap():
            return _tile_count_map(part)


def _svg(height: float, elements: Iterable[str]) -> str:
    return f'<svg role="img" width="{WIDTH}" height="{height:.0f}">' + "\n".join(elements) + "</svg>"


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{_escape(text)}</text>'


def _points(points: Iterable[tuple[float, float]]) -> str:
    return 'points="' + " ".join(f"{x:.1f},{y:.1f}" for x, y in points) + '"'


def _bar_chart(chart: BarChart) -> str:
    scale = (WIDTH - LABEL_WIDTH - MARGIN) / (max(chart.bars.values()) or 1)
    elements = []
    for row, (label, value) in enumerate(chart.bars.items()):
        y = row * ROW_HEIGHT
        elements += [
            _text(LABEL_WIDTH - 6, y + 13, label, "end"),
            f'<rect class="ink" x="{LABEL_WIDTH}" y="{y + 2}" width="{value * scale:.1f}" height="{ROW_HEIGHT - 5}"/>',
            _text(LABEL_WIDTH + value * scale + 6, y + 13, f"{round(value, 1):g}", "start"),
        ]
    return _svg(len(chart.bars) * ROW_HEIGHT, elements)


def _line_chart(chart: LineChart) -> str:
    left = min(chart.x)
    span = max(chart.x) - min(chart.x) or 1
    top = chart.top or max(chart.high) or 1

    def placed(ys: list[float]) -> list[tuple[float, float]]:
        pairs = zip(chart.x, ys, strict=True)
        return [(MARGIN + (x - left) / span * (WIDTH - 2 * MARGIN), HEIGHT * (1 - y / top)) for x, y in pairs]

    elements = []
    line = placed(chart.y)
    for share in (0, 0.25, 0.5, 0.75, 1):
        y = HEIGHT * (1 - share)
        elements += [f'<path class="rule" d="M{MARGIN} {y}H{WIDTH - MARGIN}"/>']
        elements += [_text(MARGIN - 8, y + 4, f"{top * share:.3g}", "end")]
    elements += [f'<polygon class="band" {_points(placed(chart.high) + placed(chart.low)[::-1])}/>']
    elements += [f'<polyline class="line" {_points(line)}/>']
    elements += [f'<circle class="ink" cx="{x:.1f}" cy="{y:.1f}" r="3"/>' for x, y in line]
    elements += [_text(line[i][0], HEIGHT + 18, f"{chart.x[i]:g}") for i in range(0, len(line), 1 + len(line) // 9)]
    return _svg(HEIGHT + MARGIN, [*elements, _text(WIDTH / 2, HEIGHT + 38, chart.x_label)])


def _tile_count_map(chart: TileCountMap) -> str:
    level = chart.level
    scale = WIDTH / max(level.width, level.height)
    height = level.height * scale
    elements = [f'<rect class="room" width="{level.width * scale:.1f}" height="{height:.1f}"/>']
    for shape in level.shapes:
        corners = _points((x * scale, height - y * scale) for x, y in shape.points)
        elements += [f'<polygon class="{shape.material}" {corners}/>']
    kind = "safe" if chart.is_safe else "spot"
    for x, y, radius, count in chart.markers():
        place = f'cx="{x * scale:.1f}" cy="{height - y * scale:.1f}" r="{max(3, radius * scale):.1f}"'
        elements += [f'<circle class="{kind}" {place}><title>{count} at ({x:g}, {y:g})</title></circle>']
    return _svg(height, elements)
