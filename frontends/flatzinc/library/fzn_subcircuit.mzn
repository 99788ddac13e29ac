include "quandary.mzn";

predicate fzn_subcircuit(array[int] of var int: x) =
    if length(x) = 0 then true else quandary_subcircuit(x, min(index_set(x))) endif;
