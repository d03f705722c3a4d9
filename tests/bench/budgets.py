"""Compare measurements with the budgets, or rewrite the budgets from them."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

from score import read_rows

# For each subject ("m4f float pyramid"), its figures by name.
Figures = dict[str, dict[str, int]]

HEADING = """\
# The most that each figure may be. `./dev budgets` checks them, and `./dev budgets --write` rewrites them.
# mean and worst are emulated instructions in a step, or cycles for the RP2040; the rest are bytes. In the lines
# for "stack", step and other are the call graph's bounds for clack_step and for any other call.
"""
TABLES = (".workloads", ".extras")
HEADROOM_PERCENT = 2
CLOCK_TICK = 40  # a count of instructions is only right to this many


def read_figures(file: Path) -> Figures:
    """Each line is a subject of one or more words, and then NAME=NUMBER for each figure."""
    found: Figures = {}
    for number, line in enumerate(file.read_text().splitlines(), start=1):
        if text := line.partition("#")[0].strip():
            if not (row := re.fullmatch(r"([^=]+?)((?:\s+\w+=\d+)+)", text)):
                sys.exit(f"{file}:{number}: expected SUBJECT NAME=NUMBER...")
            found[" ".join(row[1].split())] = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", row[2])}
    return found


def measure(files: list[Path]) -> Figures:
    """Each file is named TARGET.FORMAT.NAME, and holds the yardstick's rows or else figures."""
    measured: Figures = {}
    for file in files:
        build = " ".join(file.name.split(".")[:2])
        if file.suffix not in TABLES:
            measured |= {f"{build} {subject}": figures for subject, figures in read_figures(file).items()}
            continue
        for row in read_rows(file.read_text().splitlines(keepends=True)):
            if row["verdict"] == "pass":
                measured[f"{build} {row['scene']}"] = {key: int(row[key]) for key in ("mean", "worst", "bytes", "stack")}
    return measured


def with_headroom(name: str, figure: int) -> int:
    return figure + figure * HEADROOM_PERCENT // 100 + (CLOCK_TICK if name in ("mean", "worst") else 0)


def write_budgets(file: Path, measured: Figures) -> None:
    lines = [
        f"{subject:27} " + " ".join(f"{name}={with_headroom(name, figure)}" for name, figure in figures.items())
        for subject, figures in measured.items()
    ]
    file.write_text(HEADING + "\n".join(lines) + "\n")


def breaches(measured: Figures, budgets: Figures) -> list[str]:
    found = [f"{subject} has a budget but no measurement" for subject in budgets if subject not in measured]
    for subject, figures in measured.items():
        for name, figure in figures.items():
            most = budgets.get(subject, {}).get(name)
            if most is None:
                found.append(f"{subject}: {name} is {figure}, and has no budget")
            elif figure > most:
                found.append(f"{subject}: {name} is {figure}, over its budget of {most}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="rewrite the budgets")
    parser.add_argument("budgets", type=Path)
    parser.add_argument("measurements", type=Path, nargs="+")
    args = parser.parse_args()
    measured = measure(args.measurements)
    if args.write:
        write_budgets(args.budgets, measured)
    found = breaches(measured, read_figures(args.budgets))
    print("\n".join(found) or f"All {sum(map(len, measured.values()))} figures are within their budgets.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
