% Each global constraint on arrays that do not start at 1: required, reified, negated or implied.
include "globals.mzn";

int: choice;
int: context;
array[-1..2] of var -1..2: x;
var bool: holds;

array[int] of var bool: b = [v > 0 | v in x];

predicate chosen() =
    if choice = 1 then all_different(x)
    elseif choice = 2 then table([x[0], x[1]], [| 0, 1 | 2, -1 | 5, 5 |]) /\ table(b[1..2], [| true, false |])
    elseif choice = 3 then regular([v + 1 | v in x], 2, 2, [| 1, 2 | 1, 0 |], 1, {2})
    elseif choice = 4 then circuit(x)
    elseif choice = 5 then inverse(array1d(1..2, [x[-1], x[0]]), array1d(-1..0, [x[1], x[2]]))
    elseif choice = 6 then count_eq(x, x[0], x[1])
    elseif choice = 7 then count_leq(x, 0, x[1]) /\ count_gt(x, 1, x[2])
    elseif choice = 8 then count_geq(x, 0, x[1]) /\ count_lt(x, 1, x[2])
    elseif choice = 9 then global_cardinality(x, [0, 2], [1, 2])
    elseif choice = 10 then global_cardinality(x, [0, 1, 2], [x[0], x[1], x[2]])
    elseif choice = 11 then global_cardinality(x, [-1, 1], [1, 0], [2, 1])
    elseif choice = 12 then lex_less([x[-1], x[0]], [x[1], x[2]]) /\ lex_lesseq(b[3..4], b[1..2])
    elseif choice = 13 then lex_lesseq([x[-1], x[0], 0], [x[1], x[2]]) /\ lex_less(b[1..1], b[2..4])
    elseif choice = 14 then max(x) - min(x) = 2
    elseif choice = 15 then maximum(x[0], [x[-1], x[1], x[2]])
    elseif choice = 16 then minimum(1, x)
    elseif choice = 17 then bool_clause_reif(b[1..2], b[3..3], b[4])
    else table([x[0], x[1], x[2], x[-1], x[0], 1], [| 0, 1, 2, 2, 0, 1 | 1, 1, 1, 1, 2, 1 | 2, 0, 0, -1, 2, 1 |])
    endif;

constraint
    if context = 1 then holds /\ chosen()
    elseif context = 2 then holds <-> chosen()
    elseif context = 3 then not holds /\ not chosen()
    else holds -> chosen()
    endif;
