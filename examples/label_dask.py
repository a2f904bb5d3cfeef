"""Labels random play on Sokoban levels with exact distances, on Dask.

    pip install . distributed
    solve generate sokoban --count 1000 --output levels.sok
    python examples/label_dask.py levels.sok labels.npz --workers 8

The output has `states` in gym-sokoban's numbers, `distance`, and `next` for left, up, right and down.
"""

import argparse
import random
from typing import Any

import numpy as np
import sokoban_klotski as sk
from distributed import Client, LocalCluster
from numpy.typing import NDArray

LEGEND = "gym-sokoban"


def play(level: sk.Sokoban, steps: int, shape: tuple[int, int]) -> NDArray[np.uint8]:
    """The states of a random walk, padded with walls, which are 0."""
    states, choices = np.zeros((steps, *shape), np.uint8), random.Random(level.level)
    height, width = level.shape
    for state in states:
        state[:height, :width] = level.to_array(LEGEND)
        level = level.after(choices.choice(level.legal_moves() or [""]))
    return states


def label(levels: list[sk.Sokoban], steps: int, shape: tuple[int, int]) -> dict[str, NDArray[Any]]:
    """One task. All the states of a level are in the same task, so its table is built once."""
    states = np.concatenate([play(level, steps, shape) for level in levels])
    # Dask gives each worker one core, so the oracle gets one thread and a share of the memory.
    answers = sk.Oracle(threads=1, time_limit=10, memory_limit="512M").evaluate(states, LEGEND)
    return {"states": states, "distance": answers.distance, "next": answers.next}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("levels", help="a file of Sokoban levels")
    parser.add_argument("output", help="the .npz file to write")
    parser.add_argument("--steps", type=int, default=120, help="states for each level")
    parser.add_argument("--chunk", type=int, default=50, help="levels for each task")
    parser.add_argument("--workers", type=int, default=2, help="local processes")
    parser.add_argument("--scheduler", help="the address of a cluster, in place of local processes")
    args = parser.parse_args()

    levels = sk.read_sokoban(args.levels)
    shape = max(level.shape[0] for level in levels), max(level.shape[1] for level in levels)
    chunks = [levels[start : start + args.chunk] for start in range(0, len(levels), args.chunk)]
    cluster = args.scheduler or LocalCluster(
        n_workers=args.workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with Client(cluster) as client:
        parts = client.gather(client.map(label, chunks, steps=args.steps, shape=shape))
    if isinstance(cluster, LocalCluster):
        cluster.close()
    arrays: dict[str, Any] = {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
    np.savez_compressed(args.output, **arrays)


if __name__ == "__main__":
    main()
