include "quandary.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: s, array[int] of var int: d) =
    quandary_disjunctive(quandary_starts(s), d, [occurs(item) | item in s]);
