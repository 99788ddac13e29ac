include "quandary.mzn";

predicate fzn_tree(
    array[int] of $$N: from, array[int] of $$N: to, var $$N: r, array[$$N] of var bool: ns,
    array[int] of var bool: es) =
    ns[r] /\ forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]) /\
    quandary_tree(ns, es, quandary_ends(from, to, min(index_set(ns))));
