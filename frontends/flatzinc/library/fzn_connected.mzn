include "quandary.mzn";

predicate fzn_connected(
    array[int] of $$N: from, array[int] of $$N: to, array[$$N] of var bool: ns, array[int] of var bool: es) =
    exists(ns) /\ forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]) /\
    quandary_connected(ns, es, quandary_ends(from, to, min(index_set(ns))));
