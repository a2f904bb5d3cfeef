"""Times calls of the package beside the same work by the command.

usage: calls.py SOLVE POSITIONS
POSITIONS has a Sokoban position of one size on each line. Each figure is the least of five runs on one thread.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import sokoban_klotski as sk

TINY, TILES = "7#|#@-$-.#|7#", "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12"


def least(call: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        for _ in range(repeats):
            call()
        return (time.perf_counter() - start) / repeats

    return min(once() for _ in range(5))


def run(arguments: list[str], text: str) -> None:
    done = subprocess.run(arguments, input=text.encode(), stdout=subprocess.DEVNULL, check=False)
    # Status 1 only says that a position is lost.
    if done.returncode != 1:
        done.check_returncode()


def main(solve: str, positions: str) -> None:
    def row(name: str, call: Callable[[], object], line: str, text: str = "", repeats: int = 1) -> None:
        arguments = [solve, *line.split(), "--threads", "1", "--quiet"]
        command = partial(run, arguments, text)
        print(f"| {name} | {1000 * least(call, repeats):.3f} ms | {1000 * least(command):.3f} ms |", flush=True)

    print("| Call | Python | Command |\n| --- | --- | --- |")
    lines = Path(positions).read_text().split()
    states = np.array([sk.Sokoban(line).to_array("gym-sokoban") for line in lines])
    small, warm, evaluate = states.astype(np.uint8), sk.Oracle(threads=1), f"evaluate sokoban {positions}"
    row("evaluate, uint8", lambda: sk.Oracle(threads=1).evaluate(small, "gym-sokoban"), evaluate)
    row("evaluate, int64", lambda: sk.Oracle(threads=1).evaluate(states, "gym-sokoban"), evaluate)
    row("evaluate, text", lambda: sk.Oracle(threads=1).evaluate(lines), evaluate)
    row("evaluate, tables kept", lambda: warm.evaluate(small, "gym-sokoban"), evaluate)
    row("evaluate one", lambda: warm.evaluate(small[0], "gym-sokoban"), "evaluate sokoban", lines[0], 1000)

    row("solve, tiny", lambda: sk.Sokoban(TINY).solve(optimal="moves"), "sokoban --optimal moves", TINY, 1000)
    row("verify, tiny", lambda: sk.Sokoban(TINY).verify("rRR"), "verify sokoban --solution rRR", TINY, 1000)
    row("hint, tiny", lambda: sk.Sokoban(TINY).hint("r"), "sokoban --hint --after r", TINY, 1000)
    row("optimize, tiny", lambda: sk.Sokoban(TINY).optimize(), "optimize sokoban", TINY, 100)
    row("analyze, tiny", lambda: sk.Sokoban(TINY).analyze(), "analyze sokoban", TINY, 100)
    row("solve hengdao", lambda: sk.Klotski("hengdao").solve(threads=1), "klotski hengdao", repeats=10)
    row("solve a 15-puzzle", lambda: sk.Klotski(TILES).solve(threads=1), "klotski", TILES, 10)
    row("generate 50", lambda: list(sk.generate_sokoban(count=50, threads=1)), "generate sokoban --count 50")

    with tempfile.TemporaryDirectory() as folder:
        tiny, real, json = Path(folder, "tiny.sok"), Path(folder, "real.sok"), "--format json"
        tiny.write_text(f"{TINY}\nSolution\nrRR\n\n" * 10_000)
        real.write_text("\n\n".join(lines[:: len(lines) // 100]))
        solve_all, verify_all = partial(sk.solve_all, threads=1), partial(sk.verify_all, threads=1)
        row("solve 10,000 tiny", lambda: solve_all(sk.read_sokoban(tiny)), f"sokoban {tiny} {json}")
        row("verify 10,000 tiny", lambda: verify_all(sk.read_sokoban(tiny)), f"verify sokoban {tiny} {json}")
        row("solve 100", lambda: solve_all(sk.read_sokoban(real)), f"sokoban {real} {json}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
