include "quandary.mzn";

% No more values than there are variables can appear in turn.
function int: quandary_most(array[int] of var int: x) =
    if length(x) > 0 /\ forall(item in x)(has_bounds(item)) then min(length(x), ub_array(x)) else length(x) endif;

predicate fzn_seq_precede_chain_int(array[int] of var int: X) =
    forall(item in X)(item <= length(X)) /\ quandary_value_precede_chain([v | v in 1..quandary_most(X)], X);
