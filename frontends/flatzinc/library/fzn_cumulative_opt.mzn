include "quandary.mzn";

predicate fzn_cumulative_opt(
    array[int] of var opt int: s, array[int] of var int: d, array[int] of var int: r, var int: b) =
    quandary_cumulative(quandary_starts(s), d, [occurs(item) | item in s], r, b);
