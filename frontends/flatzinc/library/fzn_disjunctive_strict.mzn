include "quandary.mzn";

% Here a task of duration 0 may not lie inside another.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
    quandary_disjunctive(s, d, [true | item in s]) /\
    forall(i, j in index_set(s) where i < j /\ (lb(d[i]) <= 0 \/ lb(d[j]) <= 0))(
        s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]);
