#!/usr/bin/env python3
"""Print the work that each search of a release build spends on the project's own levels.

A refactoring leaves these figures alone. A change that moves them has changed a search: judge it with
compare.py, then pin the new figures with `benches/signature.py > benches/signature.txt`.
"""

from __future__ import annotations

import argparse
import difflib
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SMALL = "levels/sokoban/first-steps.xsb levels/sokoban/dense.xsb"
ROOMS = "levels/sokoban/rooms.xsb"
BLOCKS = "levels/klotski/traditional.klo"
TILES = "--layout '1 5 7 3/9 2 11 4/13 6 15 8/14 0 10 12'"
LARGE_TILES = (
    "--layout '7 16 28 9 35 2/13 14 10 3 20 26/30 15 17 19 29 12/25 31 32 33 5 27/22 34 23 8 18 21/0 6 1 11 24 4'"
)
SOLVED, UNSOLVABLE, LIMIT = 0, 1, 3

SEARCHES = {
    "default": f"sokoban {SMALL} {ROOMS} levels/sokoban/hard.xsb benches/wide.xsb --work-limit 1G",
    "fewest pushes": f"sokoban {SMALL} {ROOMS} --optimal pushes --work-limit 1G",
    "fewest moves": f"sokoban {SMALL} {ROOMS} --optimal moves --work-limit 1G",
    "optimiser": f"optimize sokoban {SMALL} {ROOMS} --work-limit 1G",
    "blocks": f"klotski {BLOCKS}",
    "blocks, bfs": f"klotski {BLOCKS} --level 1-8 --algorithm bfs",
    "blocks, bidirectional": f"klotski {BLOCKS} --level 1-8 --algorithm bidirectional",
    "blocks, astar": f"klotski {BLOCKS} --level 1-8 --algorithm astar",
    "blocks, ida": f"klotski {BLOCKS} --level 1-8 --algorithm ida",
    "blocks, quick": "klotski benches/roomy.klo --quick --work-limit 2G",
    "tiles": f"klotski {TILES}",
    "tiles, quick": f"klotski {LARGE_TILES} --quick --work-limit 200M",
}


def measure(binary: Path, search: str) -> tuple[int, int, int]:
    """Work, expansions and moves. The last two also tell apart runs that end at their limit."""
    flags = "--threads 1 --time-limit 0 --memory-limit 4G --format json --quiet"
    with tempfile.TemporaryDirectory() as tables:
        env = {**os.environ, "SOLVE_CACHE_DIR": tables}
        command = [str(binary.resolve()), *shlex.split(f"{search} {flags}")]
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)
    if done.returncode not in (SOLVED, UNSOLVABLE, LIMIT):
        sys.exit(f"solve {search}: status {done.returncode}: {done.stderr}")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    return (
        sum(result["stats"]["work"] for result in results),
        sum(result["stats"]["expanded"] for result in results),
        sum(result["moves"] or 0 for result in results),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", nargs="?", type=Path, default=ROOT / "target/release/solve")
    parser.add_argument("--check", action="store_true", help="fail unless the figures are the pinned ones")
    args = parser.parse_args()
    rows = {name: measure(args.binary, search) for name, search in SEARCHES.items()}
    work, expanded, moves = (sum(column) for column in zip(*rows.values(), strict=True))
    rows["total"] = (work, expanded, moves)
    lines = [f"{'':22}{'work':>14}{'expanded':>12}{'moves':>8}"]
    lines += [f"{name:22}{row[0]:14}{row[1]:12}{row[2]:8}" for name, row in rows.items()]
    print("\n".join(lines))
    if args.check:
        pinned = (ROOT / "benches/signature.txt").read_text().splitlines()
        if pinned != lines:
            sys.exit("\n".join(difflib.unified_diff(pinned, lines, "pinned", "measured", lineterm="")))


if __name__ == "__main__":
    main()
