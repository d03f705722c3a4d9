"""Read the yardstick's rows on standard input, and print each scene's figures beside their ratios to
those of the cheapest peer that passes it."""

from __future__ import annotations

import argparse
import csv
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import geometric_mean

Row = dict[str, str]

BASELINES = Path(__file__).with_name("baselines.csv")
COLUMNS = ["engine", "scene", "mean", "worst", "bytes", "stack", "error", "limit", "verdict"]
UNRANKED = {"asleep"}  # its cost is near zero, so its ratio would swamp the mean


def read_rows(lines: Iterable[str]) -> Iterator[Row]:
    """The runner's rows. Its other output, such as the report of a fault, goes to standard error."""
    for line in lines:
        fields = line.strip().split(",")
        if len(fields) != len(COLUMNS):
            sys.stderr.write(line)
        elif fields != COLUMNS:
            yield dict(zip(COLUMNS, fields))


def figures(row: Row) -> dict[str, int]:
    return {"mean": int(row["mean"]), "worst": int(row["worst"]), "ram": int(row["bytes"]) + int(row["stack"])}


def ratios(row: Row, peers: list[Row]) -> dict[str, float]:
    """Each figure over the lowest among passing peers. RAM leaves out Box2D-Lite, which has only boxes, and rows
    whose heap was not measured."""
    rivals = [peer for peer in peers if peer["scene"] == row["scene"] and peer["verdict"] == "pass" and int(peer["mean"])]
    if not rivals or not int(row["mean"] or 0):
        return {}
    found = {key: figures(row)[key] / min(figures(peer)[key] for peer in rivals) for key in ("mean", "worst")}
    if heaps := [figures(peer)["ram"] for peer in rivals if peer["engine"] != "box2d-lite" and int(peer["bytes"])]:
        found["ram"] = figures(row)["ram"] / min(heaps)
    return found


def describe(row: Row, peers: list[Row]) -> str:
    compared = "".join(f"  {key} x{ratio:.3f}" for key, ratio in ratios(row, peers).items())
    return (
        f"{row['scene']:19}{row['verdict']:6}error {row['error']:>10} of {row['limit']:6}"
        f"{row['mean']:>10} a step{row['bytes']:>8} B{compared}"
    )


def summarise(rows: list[Row], peers: list[Row]) -> str:
    passed = sum(row["verdict"] == "pass" for row in rows)
    summary = f"passed={passed}/{len(rows)} stack={max(int(row['stack'] or 0) for row in rows)}"
    ranked = [ratio for row in rows if row["scene"] not in UNRANKED and (ratio := ratios(row, peers))]
    if ranked:
        summary += "".join(f" {key}={geometric_mean([ratio[key] for ratio in ranked if key in ratio]):.3f}" for key in ranked[0])
        summary += f" slowest={max(ratio['mean'] for ratio in ranked):.3f}"
    return summary


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="the target that the rows were measured on")
    target = parser.parse_args().target
    with BASELINES.open() as table:
        peers = [row for row in csv.DictReader(table) if row["target"] == target]
    rows = []
    for row in read_rows(sys.stdin):
        rows.append(row)
        print(describe(row, peers), flush=True)
    if not rows:
        return 1
    print(summarise(rows, peers))
    return 0


if __name__ == "__main__":
    sys.exit(main())
