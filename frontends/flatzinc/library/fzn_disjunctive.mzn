include "quandary.mzn";

predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d) =
    quandary_disjunctive(s, d, [true | item in s]);
