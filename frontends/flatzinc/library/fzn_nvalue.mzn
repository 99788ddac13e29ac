include "quandary.mzn";

predicate fzn_nvalue(var int: n, array[int] of var int: x) =
    quandary_nvalue(x, n);
