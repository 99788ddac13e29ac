include "quandary.mzn";

predicate fzn_path(
    array[int] of $$N: from, array[int] of $$N: to, var $$N: s, var $$N: t, array[$$N] of var bool: ns,
    array[int] of var bool: es) =
    forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]) /\
    quandary_path(ns, es, quandary_ends(from, to, min(index_set(ns))), s - min(index_set(ns)), t - min(index_set(ns)));
