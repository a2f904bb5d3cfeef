"""Solving, hints, verifying, optimising and analysing, one puzzle at a time and in batches."""

import io
import math
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import sokoban_klotski as sk

HALL = sk.Sokoban("7#|#@-$-.#|7#")
ROOM = sk.Sokoban("7#|#-$@-.#|#5-#|7#")
TOY = sk.Klotski("1 2 3/4 0 6/7 5 8")
FILE = "; Hall\n7#|#@-$-.#|7#\nSolution\nrlrRR\n\nSolution\nrR\n\n; Leak\n7#|#@-$-.-|7#\n\n; Café\n7#|#.-$-@#|7#\n"


def test_a_result_has_the_keys_of_the_json() -> None:
    result = HALL.solve(optimal="moves", time_limit=5)
    assert (result.status, result.solution, result.optimal, result.lower_bound) == ("solved", "rRR", "moves", 3)
    assert result.to_dict()["stats"]["work"] == result.stats.work > 0
    assert result.actions() == [2, 2, 2]
    assert repr(result) == "SokobanResult(status='solved', pushes=2, moves=3, optimal='moves', solution='rRR')"
    assert str(result).startswith("Solved in 2 pushes") and str(HALL.solve(lang="zh")).startswith("已解开")
    assert sk.Klotski("hengdao").solve().moves == 81


def test_a_loss_and_a_limit_are_results() -> None:
    lost = ROOM.solve(after="L")
    assert (lost.status, lost.solved, lost.solution) == ("unsolvable", False, None)
    with pytest.raises(ValueError, match="no solution"):
        lost.actions()
    assert sk.built_in("hard")[-1].solve(work_limit=1000).message == "work limit reached"
    assert sk.Klotski("hengdao").analyze(time_limit=1e-6).status == "limit"


def test_hints_lead_to_the_end() -> None:
    played = ""
    while not ROOM.after(played).is_solved:
        played += ROOM.hint(played).hint_moves or pytest.fail("no hint")
    assert ROOM.verify(played).solved
    assert ROOM.hint("L").hint is None
    assert TOY.hint("5:U").hint_moves == "8:L"


def test_verifying_tells_wrong_moves_from_unreadable_ones() -> None:
    moves = ["right, right, right", "rR", "u", "?", ""]
    assert [HALL.verify(it).status for it in moves] == ["solved", "rejected", "rejected", "invalid", "rejected"]
    assert [TOY.verify(it).status for it in ["DR", "5:U"]] == ["solved", "rejected"]


def test_a_certificate_is_checked() -> None:
    proof = ROOM.solve(optimal="pushes", certificate=True)
    assert proof.certified_bound == 3
    assert ROOM.verify(certificate=proof.certificate).optimal == "pushes"
    assert HALL.verify(certificate=proof.certificate).status == "rejected"


def test_optimising_and_analysing() -> None:
    shorter = HALL.optimize("rlrRR", metric="moves")
    assert (shorter.start_moves, shorter.solution) == (5, "rRR")
    assert HALL.optimize("rlrRR", combine=True).best_by_moves == "rRR"
    assert TOY.optimize("6:L 6:R 5:U 8:L", moves_as="blank").solution == "DR"
    assert (ROOM.analyze().shortest, ROOM.analyze(no_solve=True).status) == (3, "valid")
    assert sk.Klotski("hengdao").analyze().reachable == 25955


def test_a_batch_keeps_its_order_on_any_number_of_threads() -> None:
    levels = sk.built_in("first-steps")
    pushes = [level.solve(optimal="pushes").pushes for level in levels]
    results = sk.solve_all(iter(levels), optimal="pushes", threads=3)
    assert [(it.puzzle, it.level, it.pushes) for it in results] == [
        (level, level.level, count) for level, count in zip(levels, pushes, strict=True)
    ]
    assert [it.status for it in sk.solve_all([HALL, ROOM], after="dl")] == ["invalid", "solved"]
    assert sk.solve_all([]) == []
    with pytest.raises(TypeError, match="all Sokoban or all Klotski"):
        sk.solve_all([HALL, TOY])  # type: ignore[list-item]


def test_a_file_keeps_its_titles_places_and_solutions(tmp_path: Path) -> None:
    path = tmp_path / "set.sok"
    path.write_bytes(FILE.replace("\n", "\r\n").encode("latin1"))
    with pytest.raises(ValueError, match=r"set\.sok, level 2: line 10.*not enclosed"):
        sk.read_sokoban(path)
    with pytest.warns(UserWarning, match="level 2"):
        levels = sk.read_sokoban(path, encoding="latin1", errors="skip")
    assert [(it.level, it.title, it.file) for it in levels] == [(1, "Hall", str(path)), (3, "Café", str(path))]
    checked = [(it.solution_number, it.status) for it in sk.verify_all(levels)]
    assert checked == [(1, "solved"), (2, "rejected"), (None, "missing")]
    assert levels[0].optimize(metric="moves").solution == sk.optimize_all(levels, metric="moves")[0].solution == "rRR"
    assert [it.duplicate_of for it in sk.analyze_all(levels)] == [None, {"file": str(path), "level": 1}]


def test_what_is_written_is_read_back() -> None:
    (level,) = sk.read_sokoban(io.StringIO(HALL.to_sok(["rrr"])))
    (layout,) = sk.read_klotski(io.BytesIO(TOY.to_klo("DR").encode()))
    assert (level, level.solutions, layout, layout.solutions) == (HALL, ["rRR"], TOY, ["5:U 8:L"])
    assert eval(repr(ROOM), {"Sokoban": sk.Sokoban}) == ROOM
    with pytest.raises(ValueError, match="sliding"):
        sk.read_sokoban(io.StringIO("BAAC\nBAAC\nDEEF\nDGHF\nI..J\n"))


def test_a_puzzle_can_be_played() -> None:
    assert (ROOM.shape, ROOM.player, ROOM.boxes, ROOM.goals) == ((4, 7), (1, 3), [(1, 2)], [(1, 5)])
    assert ROOM.legal_moves() == ["l", "r", "d"] and (1, 1) in ROOM.dead_squares()
    assert sorted(TOY.legal_moves()) == ["2:D", "4:R", "5:U", "6:L"] and TOY.after("5:U 8:L").is_solved
    assert sk.Klotski("1 0 2/3 4 5/6 7 8", blank="first").solve().solution == "1:R"
    assert sk.Klotski("1 2/3 0", goal="1 2/0 3").solve().solution == "3:R"


@pytest.mark.parametrize(
    "options",
    [
        {"time_limit": timedelta(seconds=5), "memory_limit": 64 << 20, "work_limit": 1e9},
        {"time_limit": math.inf, "memory_limit": "64M", "work_limit": "2G"},
        {"time_limit": np.float32(5), "threads": np.int64(2), "seed": 2**64 - 1, "memory_limit": None},
    ],
)
def test_limits_may_be_given_in_many_ways(options: dict[str, Any]) -> None:
    assert HALL.solve(**options).solution == "rRR"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"time_limit": -1}, "time_limit"),
        ({"time_limit": math.nan}, "time_limit"),
        ({"work_limit": 0}, "work_limit"),
        ({"memory_limit": 512}, "1M or more"),
        ({"threads": 0}, "threads"),
        ({"threads": 1.5}, "threads"),
        ({"seed": -1}, "seed"),
        ({"optimal": True}, "pushes, moves"),
        ({"optimal": "moves", "algorithm": "fess"}, "fess proves no optimum"),
        ({"certificate": True}, "needs"),
        ({"timeout": 5}, "unexpected option timeout"),
        ({"after": "l"}, "after: move 1"),
    ],
)
def test_a_wrong_option_is_refused_with_its_cause(options: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        HALL.solve(**options)


@pytest.mark.parametrize("text", ["", "#", "5#|#@$-#|5#", "5#|#@$.#|5#\n\n5#|#@$.#|5#", "999999999#", "\0", "\ud800"])
def test_a_text_that_is_no_puzzle_is_refused(text: str) -> None:
    for kind in (sk.Sokoban, sk.Klotski):
        with pytest.raises(ValueError, match=r"\w+ \w+"):
            kind(text)


def test_generating_repeats_for_a_seed() -> None:
    def make(**more: Any) -> list[sk.GeneratedSokoban]:  # noqa: ANN401
        return list(sk.generate_sokoban(size=(8, 7), boxes=2, pushes=(6, 9), count=4, seed=1, **more))

    levels = make(threads=1)
    assert len(set(levels)) == 4 and levels == make(threads=3) and not set(levels) & set(make(exclude=levels))
    for level in levels:
        assert 6 <= level.pushes <= 9
        assert level.pushes == level.verify(level.solution).pushes == level.solve(optimal="pushes").pushes
    (board,) = sk.generate_klotski(kind="rush-hour", moves=range(5, 8))
    assert 5 <= board.moves <= 7 and board.moves == board.solve().moves


def test_an_impossible_series_says_so() -> None:
    with pytest.raises(ValueError, match="negative"):
        sk.generate_sokoban(pushes=-5)
    with pytest.raises(ValueError, match="50"):
        sk.generate_sokoban(size=(500, 5))
    with pytest.raises(sk.GenerationError, match="work limit"):
        next(sk.generate_sokoban(size=5, boxes=1, pushes=(90, None), work_limit="5M"))
