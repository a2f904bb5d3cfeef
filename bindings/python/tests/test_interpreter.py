"""Pickles, notebooks, threads, forks and Ctrl-C."""

import base64
import multiprocessing
import pickle
import re
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sokoban_klotski as sk

ROOM = sk.Sokoban("7#|#-$@-.#|#5-#|7#")
HARD = sk.built_in("hard")[-1]
ORACLE = sk.Oracle()


def test_puzzles_and_results_pickle() -> None:
    rush = sk.Klotski("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM")
    collections: list[sk.Sokoban | sk.Klotski] = [sk.Sokoban("#####\n#PXO#\n#####"), rush]
    collections += [*sk.built_in("rooms"), *sk.built_in("traditional"), *sk.built_in("sliding")]
    for puzzle in collections:
        copy = pickle.loads(pickle.dumps(puzzle))
        assert (copy, copy.title, copy.level, copy.assumed) == (puzzle, puzzle.title, puzzle.level, puzzle.assumed)
    for result in [ROOM.hint("r"), rush.solve(), ROOM.solve(optimal="pushes", certificate=True)]:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, str(copy), copy.puzzle, vars(copy).keys()) == (
            result,
            str(result),
            result.puzzle,
            vars(result).keys(),
        )
    again = pickle.loads(pickle.dumps(rush)).solve()
    assert (again.id, again.assumed) == (rush.solve().id, rush.solve().assumed)
    made = next(sk.generate_sokoban(size=6))
    assert pickle.loads(pickle.dumps(made)).result == made.result
    assert pickle.loads(pickle.dumps(sk.Oracle(metric="pushes"))).query(ROOM).distance == 3
    assert pickle.loads(pickle.dumps(ORACLE.evaluate([ROOM]))).distance == 7


def test_a_notebook_gets_a_picture_and_text_stays_text(tmp_path: Path) -> None:
    title = '<script>alert("x")</script>'
    puzzles: list[sk.Sokoban | sk.Klotski] = [
        sk.Sokoban(f"7#|#@-$-.#|7#\nTitle: {title}"),
        sk.Klotski(f"Title: {title}\n1 2\n0 3"),
    ]
    for puzzle in puzzles:
        for page in (puzzle._repr_html_(), puzzle.solve()._repr_html_()):
            assert "<script>" not in page and "&lt;script&gt;" in page
            assert base64.b64decode(re.findall('base64,([^"]+)', page)[0]).startswith(b"GIF89a")
        puzzle.solve().render(tmp_path / "a.html")
        puzzle.solve().render(tmp_path / "a.gif")
        page = (tmp_path / "a.html").read_text(encoding="utf-8")
        assert title not in page and "alert" in page and (tmp_path / "a.gif").read_bytes().startswith(b"GIF89a")


ENDLESS: dict[str, Callable[[], object]] = {
    "solve": lambda: HARD.solve(optimal="moves", threads=2),
    "batch": lambda: sk.solve_all([HARD] * 1000, optimal="moves"),
    "analyze": lambda: sk.Klotski("5 1 2 3/9 6 7 4/13 10 11 8/14 15 12 0").analyze(),
    "evaluate": lambda: ORACLE.evaluate([HARD] * 1000),
    "generate": lambda: next(sk.generate_sokoban(hardest=True, time_limit=600)),
}


def interrupted(call: Callable[[], object]) -> BaseException:
    """The signal comes from a Python thread, which runs only if the call has released the GIL."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    return raised.value


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_a_search_and_the_next_one_works(name: str) -> None:
    interrupted(ENDLESS[name])
    assert ROOM.solve().pushes == 3 and ORACLE.evaluate([ROOM] * 3000).distance.max() == 7


def test_ctrl_c_keeps_the_results_so_far() -> None:
    results = vars(interrupted(lambda: sk.solve_all([ROOM, HARD, ROOM], optimal="moves", threads=1)))["results"]
    assert [(it.status, it.interrupted) for it in results] == [("solved", False), ("limit", True)]


def test_a_search_keeps_to_its_memory_limit() -> None:
    assert "memory" in str(HARD.solve(optimal="moves", algorithm="bfs", memory_limit="4M").message)


def label(index: int) -> tuple[int | None, int]:
    level = sk.built_in("first-steps")[index % 4]
    return level.solve(optimal="moves").moves, int(ORACLE.evaluate(level).distance)


def test_threads_with_small_stacks_may_share_everything() -> None:
    previous = threading.stack_size(256 << 10)
    try:
        with ThreadPoolExecutor(4) as pool:
            pairs = list(pool.map(label, range(40)))
    finally:
        threading.stack_size(previous)
    assert pairs == [label(index) for index in range(40)] and all(moves == distance for moves, distance in pairs)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_works_while_another_thread_is_searching(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(globals(), "ORACLE", sk.Oracle(time_limit=2, threads=1))
    due = [label(index) for index in range(4)]
    busy = threading.Thread(target=ORACLE.evaluate, args=[HARD])
    busy.start()
    while not ORACLE._lock.locked():
        busy.join(0.01)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(label, range(4)).get(60) == due
    busy.join()
