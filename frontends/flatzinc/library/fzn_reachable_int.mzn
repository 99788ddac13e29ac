include "quandary.mzn";

predicate fzn_reachable(
    int: N, int: E, array[int] of int: from, array[int] of int: to, var int: r, array[int] of var bool: ns,
    array[int] of var bool: es) =
    ns[r] /\ forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]) /\
    quandary_connected(ns, es, quandary_ends(from, to, min(index_set(ns))));
