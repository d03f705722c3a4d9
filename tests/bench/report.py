"""Rewrite the measured tables in Markdown files, and draw the chart. A table stands between a line
<!-- NAME --> and the next line <!-- end -->."""

from __future__ import annotations

import argparse
import csv
import re
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

from budgets import read_figures
from score import BASELINES, UNRANKED, Row, ratios, read_rows

BUILDS = {"m4f.float": "M4F, float", "m0plus.fixed": "M0+, fixed", "rv32imac.fixed": "RV32IMAC, fixed"}
PEERS = {"chipmunk-7": "Chipmunk2D 7", "box2d-2.4": "Box2D 2.4", "box2d-3": "Box2D 3"}
SCENES = {
    "pyramid": "55 stacked boxes, awake",
    "tumbler": "60 boxes in a turning drum",
    "balls": "100 balls poured into a bin",
    "bridge": "6 crates on 20 hinged planks",
    "ragdolls": "4 ragdolls on hills",
    "car": "A sprung car on hills",
    "pinball": "3 bullets, 2 flippers",
    "level": "Tiles, 39 bodies, 9 rays",
    "crowd": "1,000 boxes",
    "asleep": "The pyramid, asleep",
    "polygons": "60 mixed polygons",
    "dominoes": "40 toppling dominoes",
    "gas": "40 fast elastic balls",
    "adrift": "100 slow balls in a large room",
    "bouncy": "`balls`, but bouncy",
}
Table = list[list[str]]


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with BASELINES.open() as table:
            self.baselines = list(csv.DictReader(table))

    def rows(self, build: str, *tables: str) -> dict[str, Row]:
        lines = [line for table in tables for line in (self.folder / f"{build}.{table}").read_text().splitlines()]
        return {row["scene"]: row for row in read_rows(lines)}

    def row(self, build: str, scene: str) -> Row:
        return self.rows(build, "workloads", "extras")[scene]

    def peers(self, build: str) -> list[Row]:
        return [row for row in self.baselines if build.startswith(row["target"] + ".")]

    def peer(self, engine: str, scene: str) -> Row | None:
        return next((row for row in self.peers("m4f.float") if (row["engine"], row["scene"]) == (engine, scene)), None)

    def ranked(self, build: str, key: str) -> list[float]:
        found = [ratios(row, self.peers(build)) for name, row in self.rows(build, "workloads").items() if name not in UNRANKED]
        return [each[key] for each in found if each]

    def figure(self, build: str, kind: str, subject: str, name: str) -> int:
        return read_figures(self.folder / f"{build}.{kind}")[subject][name]


def by_build(title: str, cell: Callable[[str], str]) -> list[str]:
    return [title, *map(cell, BUILDS)]


def summary(results: Results) -> Table:
    def mean(key: str) -> Callable[[str], str]:
        return lambda build: f"{geometric_mean(results.ranked(build, key)):.3f}"

    return [
        ["Beside the cheapest peer", *BUILDS.values()],
        by_build("Instructions in the mean step", mean("mean")),
        by_build("… in clack's least favourable scene", lambda build: f"{max(results.ranked(build, 'mean')):.3f}"),
        by_build("Instructions in the worst step", mean("worst")),
        by_build("RAM, with stack", mean("ram")),
    ]


def scenes(results: Results) -> Table:
    def cell(build: str, scene: str) -> str:
        ratio = ratios(results.row(build, scene), results.peers(build))
        return f"{int(results.row(build, scene)['mean']):,}" + (f" ({ratio['mean']:.2g})" if ratio else "")

    return [["Scene", "", *BUILDS.values()]] + [
        [f"`{scene}`", about, *(cell(build, scene) for build in BUILDS)] for scene, about in SCENES.items()
    ]


def peer_mean(row: Row | None) -> str:
    return f"{int(row['mean']):,}{'' if row['verdict'] == 'pass' else ' (fails)'}" if row else ""


def peers(results: Results) -> Table:
    def least_bytes(scene: str) -> str:
        rows = [row for engine in PEERS if (row := results.peer(engine, scene)) and int(row["bytes"])]
        return f"{min(int(row['bytes']) for row in rows):,}" if rows else ""

    return [["Scene", *PEERS.values(), "Their least bytes", "clack's, float", "clack's, fixed"]] + [
        [f"`{scene}`", *(peer_mean(results.peer(engine, scene)) for engine in PEERS), least_bytes(scene)]
        + [f"{int(results.row(build, scene)['bytes']):,}" for build in ("m4f.float", "m0plus.fixed")]
        for scene in SCENES
    ]


def rp2040(results: Results) -> Table:
    def line(title: str, cell: Callable[[str], str]) -> list[str]:
        return [title, *map(cell, ("car", "pinball"))]

    def own(place: str) -> Callable[[str], str]:
        return lambda scene: f"{results.figure('rp2040.fixed', 'cycles', f'{scene} {place}', 'mean'):,}"

    def peer(engine: str) -> Callable[[str], str]:
        rows = {row["scene"]: row for row in results.peers("rp2040.fixed") if row["engine"] == engine}
        return lambda scene: peer_mean(rows[scene])

    hot = results.figure("rp2040.fixed", "cycles", "hot", "bytes")
    return [
        ["Cycles in the mean step", "`car`", "`pinball`"],
        line("clack, from flash", own("from flash")),
        line(f"clack, with the {hot:,} bytes of `CLACK_HOT` in RAM", own("with hot")),
        *(line(f"{PEERS[engine]}, from flash", peer(engine)) for engine in ("chipmunk-7", "box2d-2.4")),
    ]


def sizing(results: Results) -> Table:
    def line(title: str, scene: str, bodies: int) -> list[str]:
        cycles = [results.figure("rp2040.fixed", "sizing", f"{scene} with hot", name) for name in ("mean", "worst")]
        each = cycles[0] / int(results.row("m0plus.fixed", scene)["mean"])
        return [f"{title} (`{scene}`)", *(f"{round(figure // bodies, -2):,}" for figure in cycles), f"{each:.1f}"]

    return [
        ["Cycles for each awake body", "Mean step", "Worst step", "Cycles an instruction"],
        line("Boxes, tumbling", "tumbler", 60),
        line("Balls, in a heap", "balls", 100),
        line("Polygons, in a heap", "polygons", 60),
        line("Parts of ragdolls", "ragdolls", 40),
    ]


def growth(results: Results) -> Table:
    def line(kind: str) -> list[str]:
        def cell(build: str) -> str:
            return " / ".join(f"{results.figure(build, 'growth', f'{kind} along {axis}', 'percent') / 100:.2f}" for axis in "xy")

        return by_build(kind.capitalize(), cell)

    return [["Ten times the bodies", *BUILDS.values()], *map(line, ("static", "sleeping", "moving"))]


def cap(results: Results) -> Table:
    def line(limit: int) -> list[str]:
        def cell(build: str) -> str:
            worst, capped = (results.figure(build, "cap", f"limit {limit}", name) for name in ("worst", "capped"))
            return f"{worst:,} ({capped})"

        return by_build(f"{limit} solves" if limit else "None", cell)

    return [["Limit", *BUILDS.values()], *map(line, (0, 700, 350))]


def stack(results: Results) -> Table:
    def line(title: str, name: str) -> list[str]:
        return by_build(title, lambda build: f"{results.figure(build, 'stack', 'stack', name):,}")

    def in_scenes(build: str) -> str:
        return f"{max(int(row['stack']) for row in results.rows(build, 'workloads').values()):,}"

    return [
        ["Bytes", *BUILDS.values()],
        line("`clack_step`: the bound, for any scene", "step"),
        line("`clack_step`: painted, on tiles and chains", "painted"),
        line("Any other call: the bound", "other"),
        by_build("A whole workload, painted, with the scene's own frames", in_scenes),
    ]


def flash(results: Results) -> Table:
    def line(title: str, core: str, target: str, name: str) -> list[str]:
        return [title, core, f"{results.figure(f'{target}.fixed', 'flash', name, 'flash'):,}"]

    return [
        ["Program", "Core", "Bytes"],
        line("`examples/hello.c`", "M0+", "m0plus", "hello"),
        line("A tile map and a mover", "M3", "m3", "walker"),
        line("Every function of the kernel", "M0+", "m0plus", "kernel"),
    ]


def markdown(table: Table) -> str:
    return "".join("| " + " | ".join(row) + " |\n" for row in [table[0], ["---"] * len(table[0]), *table[1:]])


def chart(results: Results) -> str:
    """A bar for each engine in each workload, as a multiple of clack's instructions on the M4F."""
    colours = {"clack": "#d9480f", "chipmunk-7": "#495057", "box2d-2.4": "#868e96", "box2d-3": "#ced4da"}
    names = [name for name in results.rows("m4f.float", "workloads") if name not in UNRANKED]
    left, top, unit, bar, group = 80, 60, 55, 10, 50
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    parts.append('<text x="10" y="20" font-weight="bold">Instructions in the mean step on a Cortex-M4F, with clack as 1</text>')
    for i, (engine, colour) in enumerate(colours.items()):
        parts.append(f'<rect x="{left + 130 * i}" y="33" width="12" height="12" fill="{colour}"/>')
        parts.append(f'<text x="{left + 130 * i + 17}" y="44">{PEERS.get(engine, engine)}</text>')
    for i, scene in enumerate(names):
        own = results.row("m4f.float", scene)
        parts.append(f'<text x="{left - 8}" y="{top + group * i + 24}" text-anchor="end">{scene}</text>')
        for k, (engine, colour) in enumerate(colours.items()):
            row = results.peer(engine, scene) or own
            times, y = int(row["mean"]) / int(own["mean"]), top + group * i + bar * k
            label = f"{times:.1f}" + ("" if row["verdict"] == "pass" else ", and fails the scene")
            parts.append(f'<rect x="{left}" y="{y}" width="{unit * times:.0f}" height="{bar - 1}" fill="{colour}"/>')
            parts.append(f'<text x="{left + unit * times + 4:.0f}" y="{y + 8}" font-size="10">{label}</text>')
    size = f'width="720" height="{top + group * len(names)}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">\n' + "\n".join(parts) + "\n</svg>\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measured", type=Path, help="the folder that ./dev budgets fills")
    parser.add_argument("files", type=Path, nargs="+", help="Markdown files, and the chart's SVG")
    args = parser.parse_args()
    results = Results(args.measured)
    tables = {table.__name__: table for table in (summary, scenes, peers, rp2040, sizing, growth, cap, stack, flash)}

    def fill(found: re.Match[str]) -> str:
        return f"<!-- {found[1]} -->\n\n{markdown(tables[found[1]](results))}\n<!-- end -->"

    marked = re.compile(rf"<!-- ({'|'.join(tables)}) -->.*?<!-- end -->", re.DOTALL)
    for file in args.files:
        file.write_text(chart(results) if file.suffix == ".svg" else marked.sub(fill, file.read_text()))


if __name__ == "__main__":
    main()
