"""Against gym-sokoban, reasoning-gym and Dask themselves."""

import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import reasoning_gym
import sokoban_klotski as sk
from gym_sokoban.envs import SokobanEnv

ROOT = Path(__file__).parents[3]


def environment(seed: int) -> SokobanEnv:
    random.seed(seed)
    np.random.seed(seed)
    return SokobanEnv(dim_room=(7, 7), num_boxes=2, max_steps=200)


@pytest.mark.parametrize("seed", range(3))
def test_a_solution_finishes_an_episode_of_gym_sokoban(seed: int) -> None:
    env = environment(seed)
    level = sk.Sokoban.from_array(env.room_state, "gym-sokoban", fixed=env.room_fixed)
    steps = [env.step(action, "tiny_rgb_array") for action in level.solve().actions("gym-sokoban")]
    assert steps[-1][3]["all_boxes_on_target"] and not any(done for _, _, done, _ in steps[:-1])


@pytest.mark.parametrize("seed", range(3))
def test_the_oracle_predicts_each_step_of_gym_sokoban_and_then_finishes(seed: int) -> None:
    env, oracle, done, info = environment(seed), sk.Oracle(), False, {}
    due = None
    while not done:
        answer = oracle.evaluate(env.room_state, "gym-sokoban", fixed=env.room_fixed)
        assert due is None or answer.distance == due
        safe = np.flatnonzero(answer.safe)
        column = random.choice(list(safe)) if env.num_env_steps < 60 else safe[answer.next[safe].argmin()]
        due = answer.next[column]
        _, _, done, info = env.step(sk.ACTIONS["gym-sokoban"][column], "tiny_rgb_array")
    assert due == 0 and info["all_boxes_on_target"]


def test_reasoning_gym_accepts_our_sokoban_answers() -> None:
    tasks = reasoning_gym.create_dataset("sokoban", size=4, seed=1, max_w=7, max_h=7, min_boxes=2, max_boxes=3)
    for task in tasks:
        solution = sk.Sokoban(task["metadata"]["gamestr"], legend="reasoning-gym").solve().solution
        assert solution and tasks.score_answer(solution.upper(), task) == 1
        assert tasks.score_answer(solution.upper()[:-1], task) < 1


def test_reasoning_gym_accepts_our_rush_hour_answers() -> None:
    tasks = reasoning_gym.create_dataset("rush_hour", size=25, seed=1)
    for task in tasks:
        result = sk.Klotski(task["question"].split("Board:\n")[1]).solve(moves_as="rush-hour")
        assert tasks.score_answer(result.solution, task) == 1 and result.moves == task["metadata"]["min_moves"]


def test_the_example_labels_a_data_set_on_two_workers(tmp_path: Path) -> None:
    levels = sk.generate_sokoban(size=7, boxes=2, count=12)
    (tmp_path / "levels.sok").write_text("\n".join(level.to_sok() for level in levels))
    arguments = [tmp_path / "levels.sok", tmp_path / "labels.npz", "--workers", "2", "--steps", "30", "--chunk", "2"]
    subprocess.run([sys.executable, str(ROOT / "examples/label_dask.py"), *map(str, arguments)], check=True)
    data = np.load(tmp_path / "labels.npz")
    due = sk.Oracle().evaluate(data["states"], "gym-sokoban")
    assert data["states"].shape == (360, 7, 7) and len(np.unique(data["states"], axis=0)) > 50
    assert (data["distance"] == due.distance).all() and (data["next"] == due.next).all()
