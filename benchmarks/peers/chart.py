"""Draws panels of bars, read as JSON from standard input, into the SVG file that is named."""

import json
import sys

from matplotlib import pyplot

_OURS, _THEIRS = "#2563eb", "#94a3b8"


def draw(panels: dict[str, dict[str, float]], path: str) -> None:
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "rastro", "font.size": 9})
    figure, axes = pyplot.subplots(1, len(panels), figsize=(3.4 * len(panels), 2), layout="constrained")
    for axis, (title, bars) in zip(axes, panels.items(), strict=True):
        colours = [_OURS if name.startswith("Rastro") else _THEIRS for name in bars]
        axis.bar_label(axis.barh(list(bars), list(bars.values()), color=colours), fmt="%.1f", padding=3)
        axis.set_title(title, loc="left", fontsize=9, fontweight="bold")
        axis.set(xticks=[], xlim=(0, max(bars.values()) * 1.2), frame_on=False)
        axis.tick_params(length=0)
        axis.invert_yaxis()
    figure.savefig(path, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    draw(json.load(sys.stdin), sys.argv[1])
