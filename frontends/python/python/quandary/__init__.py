"""A fast constraint solver, with Sudoku and crosswords on top of it.

>>> import quandary
>>> quandary.solve("1..4..1..1..4.3.")
'1324241331424231'
>>> model = quandary.Model()
>>> hens, rabbits = model.vars(2, 0, 35)
>>> model.add(hens + rabbits == 35, 2 * hens + 4 * rabbits == 94)
>>> model.solve()[hens, rabbits]
[23, 12]
"""

from ._native import VERSION
from .batches import Batch, check_many, rate_many, solve_many
from .comparison import Comparison, compare
from .constraints import (
    Interval,
    all_different,
    all_of,
    any_of,
    bin_packing,
    cardinality,
    circuit,
    connected,
    count,
    cumulative,
    diffn,
    disjunctive,
    element,
    forbidden,
    inverse,
    lex_at_most,
    lex_less,
    maximum,
    member,
    minimum,
    nvalue,
    odd,
    path,
    predicate,
    quotient,
    regular,
    remainder,
    subcircuit,
    sum,
    table,
    tree,
    value_precede_chain,
)
from .errors import InputError, ModelError, PuzzleWarning, Stopped
from .expressions import Bool, Constraint, Expr, Var
from .model import Model, Solution
from .puzzle import Puzzle, generate, generate_many, read, read_all, solve
from .results import Outcome, Rating, Step, Steps
from .settings import Search

__version__ = VERSION
__all__ = [
    "Batch", "Bool", "Comparison", "Constraint", "Expr", "InputError", "Interval", "Model", "ModelError", "Outcome",
    "Puzzle", "PuzzleWarning", "Rating", "Search", "Solution", "Step", "Steps", "Stopped", "Var", "all_different",
    "all_of", "any_of", "bin_packing", "cardinality", "check_many", "circuit", "compare", "connected", "count",
    "cumulative", "diffn", "disjunctive", "element", "forbidden", "generate", "generate_many", "inverse", "lex_at_most",
    "lex_less", "maximum", "member", "minimum", "nvalue", "odd", "path", "predicate", "quotient", "rate_many", "read",
    "read_all", "regular", "remainder", "solve", "solve_many", "subcircuit", "sum", "table", "tree",
    "value_precede_chain",
]  # fmt: skip
