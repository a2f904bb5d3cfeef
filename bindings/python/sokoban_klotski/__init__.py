"""Fast solvers for Sokoban and Klotski (Huarong Dao, Rush Hour, the 15-puzzle).

>>> Sokoban("7#|#@-$-.#|7#").solve(optimal="moves", time_limit=5).solution
'rRR'
>>> Klotski("hengdao").solve().moves
81

Options have the names of the `solve` command's, and results those of its JSON.
"""

from ._arrays import ACTIONS
from ._batches import analyze_all, optimize_all, solve_all, verify_all
from ._files import built_in, read_klotski, read_sokoban
from ._generate import GeneratedKlotski, GeneratedSokoban, GenerationError, generate_klotski, generate_sokoban
from ._klotski import Klotski
from ._native import VERSION as __version__
from ._options import Limits
from ._oracle import LOST, UNKNOWN, Evaluation, Evaluations, Oracle
from ._results import KlotskiResult, Result, SokobanResult, Stats
from ._sokoban import Sokoban

__all__ = [
    "ACTIONS",
    "LOST",
    "UNKNOWN",
    "Evaluation",
    "Evaluations",
    "GeneratedKlotski",
    "GeneratedSokoban",
    "GenerationError",
    "Klotski",
    "KlotskiResult",
    "Limits",
    "Oracle",
    "Result",
    "Sokoban",
    "SokobanResult",
    "Stats",
    "__version__",
    "analyze_all",
    "built_in",
    "generate_klotski",
    "generate_sokoban",
    "optimize_all",
    "read_klotski",
    "read_sokoban",
    "solve_all",
    "verify_all",
]
