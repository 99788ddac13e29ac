include "quandary.mzn";

predicate fzn_path(
    int: N, int: E, array[int] of int: from, array[int] of int: to, var int: s, var int: t,
    array[int] of var bool: ns, array[int] of var bool: es) =
    forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]) /\
    quandary_path(ns, es, quandary_ends(from, to, min(index_set(ns))), s - min(index_set(ns)), t - min(index_set(ns)));
