include "quandary.mzn";

predicate fzn_value_precede_chain_int(array[int] of int: T, array[int] of var int: X) =
    quandary_value_precede_chain(T, X);
