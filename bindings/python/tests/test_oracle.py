"""Arrays in and out, and the oracle against a plain breadth-first search."""

import random
from collections import deque
from typing import Any

import numpy as np
import pytest
import sokoban_klotski as sk

ROOM = sk.Sokoban("7#|#-$@-.#|#5-#|7#")
# The player and a box stand on goals, which one layer may hide.
COVERED = sk.Sokoban("7#|#+-$--#|#-*3-#|#5-#|7#")
LEVELS = [COVERED, sk.Sokoban("7#|#.-#-.#|#-$@$-#|#5-#|7#"), sk.Sokoban("7#|#--$.-#|#-#@--#|#5-#|7#")]


def step(level: sk.Sokoban, letter: str) -> sk.Sokoban:
    return level.after(letter) if letter in level.legal_moves() else level


def distances(start: sk.Sokoban) -> dict[sk.Sokoban, int]:
    """Every position that can be reached, with its fewest moves or -1."""
    parents: dict[sk.Sokoban, list[sk.Sokoban]] = {start: []}
    queue = deque([start])
    while queue:
        level = queue.popleft()
        for child in map(level.after, level.legal_moves()):
            if child not in parents:
                queue.append(child)
            parents.setdefault(child, []).append(level)
    found = {level: 0 for level in parents if level.is_solved}
    queue.extend(found)
    while queue:
        level = queue.popleft()
        for parent in parents[level]:
            if parent not in found:
                found[parent] = found[level] + 1
                queue.append(parent)
    return {level: found.get(level, sk.LOST) for level in parents}


@pytest.fixture(scope="module")
def truth() -> dict[sk.Sokoban, int]:
    pairs = [pair for level in LEVELS for pair in distances(level).items()]
    random.Random(1).shuffle(pairs)
    return dict(pairs)


@pytest.mark.parametrize("threads", [1, 3])
def test_every_form_of_a_batch_gives_the_true_distances(truth: dict[sk.Sokoban, int], threads: int) -> None:
    levels = [*truth, *random.Random(2).choices(list(truth), k=1500)]
    due = np.array([truth[level] for level in levels])
    following = np.array([[truth[step(level, letter)] for letter in "lurd"] for level in levels])
    gym, jumanji = (np.array([level.to_layers(name) for level in levels]) for name in ("gym-sokoban", "jumanji"))
    batches: list[tuple[Any, dict[str, Any]]] = [
        (np.array([level.to_array("gym-sokoban") for level in levels]), {"legend": "gym-sokoban"}),
        (gym[:, 0], {"legend": "gym-sokoban", "fixed": gym[:, 1].astype(np.uint8)}),
        (np.moveaxis(jumanji, 1, -1).astype(np.uint8), {"legend": "jumanji"}),
        (np.array([level.to_array("ragen") for level in levels]), {"legend": "ragen"}),
        (levels, {}),
        (map(str, levels), {}),
    ]
    assert len(truth) > 1500 and 0 < (due == sk.LOST).mean() < 1
    for states, options in batches:
        answers = sk.Oracle(threads=threads).evaluate(states, **options)
        assert (answers.distance == due).all() and (answers.next == following).all()
        assert (answers.solvable == (due >= 0)).all() and (answers.lost == (due < 0)).all()
        assert (answers.safe == (following >= 0)).all() and not answers.limit.any()
    quick = sk.Oracle(solvable_only=True, threads=threads).evaluate(levels)
    assert (quick.distance == np.where(due < 0, sk.LOST, sk.UNKNOWN)).all()
    assert (quick.solvable == (due >= 0)).all() and (quick.safe == (following >= 0)).all()


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", "f4", "f8"])
def test_any_type_and_layout_of_array_is_read(dtype: str) -> None:
    board = ROOM.to_array("gym-sokoban").astype(dtype)
    oracle = sk.Oracle()
    for states in (np.asfortranarray([board] * 3), np.broadcast_to(board, (3, 4, 7)), np.array([board] * 6)[::-2]):
        assert oracle.evaluate(states, "gym-sokoban").next.tolist() == [[-1, 7, 8, 6]] * 3
    assert oracle.evaluate(board[:, ::-1], "gym-sokoban").next.tolist() == [8, 7, -1, 6]


def test_the_answers_have_the_shape_of_the_batch() -> None:
    (state, fixed), oracle = COVERED.to_layers("gym-sokoban"), sk.Oracle()
    for shape in [(), (0,), (1,), (2, 3)]:
        answers = oracle.evaluate(np.broadcast_to(state, (*shape, *state.shape)), "gym-sokoban", fixed=fixed)
        assert answers.distance.shape == answers.solvable.shape == shape and answers.next.shape == (*shape, 4)
    assert oracle.evaluate([]).next.shape == (0, 4) and oracle.evaluate(ROOM).distance == 7


def test_a_legend_may_have_any_numbers() -> None:
    legend = {"wall": -1, "floor": 0, "goal": 1000, "box": 2, "player": 3}
    assert ROOM.to_array(legend)[1].tolist() == [-1, 0, 2, 3, 0, 1000, -1]
    assert sk.Sokoban.from_array(ROOM.to_array(legend).tolist(), legend) == ROOM
    assert sk.Sokoban.from_array(ROOM.to_array("reasoning-gym"), "reasoning-gym") == ROOM
    with pytest.raises(ValueError, match="no symbol for player-on-goal"):
        COVERED.to_array(legend)


def test_sliding_blocks_go_in_and_out_of_arrays() -> None:
    toy, hengdao = sk.Klotski.from_array([[1, 2, 3], [4, 0, 6], [7, 5, 8]]), sk.Klotski("hengdao")
    assert toy.to_array().tolist() == [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
    assert sk.Klotski.from_array(hengdao.to_array()).solve().moves == 81
    answers = sk.Oracle().evaluate([toy, hengdao, sk.Klotski("2 1/3 0")])
    assert answers.distance.tolist() == [2, 81, sk.LOST] and answers.next.shape == (3, 0)


def test_a_query_names_the_moves() -> None:
    assert sk.Oracle(metric="pushes").query(ROOM).next == {"L": None, "dlluR": 2}
    assert sk.Oracle(metric="pushes").evaluate(ROOM).next.tolist() == [-1, 3, 3, 3]
    assert sk.Oracle(metric="steps").query(sk.Klotski("1 2 3/4 0 6/7 5 8")).next["5:U"] == 1


def test_a_limit_leaves_a_position_unknown() -> None:
    answers = sk.Oracle(work_limit="1M").evaluate([sk.built_in("hard")[-1], ROOM])
    assert answers.distance.tolist() == [sk.UNKNOWN, 7] and answers.limit.tolist() == [True, False]
    assert not answers.solvable[0] and not answers.lost[0]


def test_an_invalid_state_is_named_and_may_be_skipped() -> None:
    states = np.array([ROOM.to_array("gym-sokoban")] * 4)
    states[1, 2, 3], states[2, 2, 3] = 9, 5
    with pytest.raises(ValueError, match=r"states\[1\]: line 3, column 4: .*9"):
        sk.Oracle().evaluate(states, "gym-sokoban")
    answers = sk.Oracle().evaluate(states, "gym-sokoban", errors="skip")
    assert answers.distance.tolist() == [7, sk.UNKNOWN, sk.UNKNOWN, 7] and "player" in answers.invalid[2]


STATE, FIXED = COVERED.to_layers("gym-sokoban")


@pytest.mark.parametrize(
    ("states", "options", "cause"),
    [
        (STATE, {}, "give the fixed layer too"),
        (FIXED, {"fixed": STATE}, "cannot both hold"),
        (STATE, {"fixed": FIXED[1:]}, "shape"),
        (STATE, {"legend": None}, "give a legend"),
        (STATE, {"legend": "ragen"}, "characters, not numbers"),
        (STATE, {"legend": "nonesuch"}, "gym-sokoban"),
        (STATE + 256, {}, "256"),
        (STATE / 2, {}, "whole numbers"),
        (STATE * np.nan, {}, "whole numbers"),
        (STATE > 0, {}, "bool"),
        (STATE.ravel(), {}, "shape"),
        (np.zeros((2, 300, 300), np.uint8), {}, "255"),
        ([[0, 0, 0], [0]], {}, "rectangular"),
        (None, {}, "whole numbers"),
    ],
)
def test_a_wrong_array_is_refused_with_its_cause(states: Any, options: dict[str, Any], cause: str) -> None:  # noqa: ANN401
    with pytest.raises(ValueError, match=cause):
        sk.Oracle().evaluate(states, **{"legend": "gym-sokoban", **options})
