% The walk from the first node must come back to it at step n, and no sooner. It stays on the nodes whatever x is.
predicate fzn_circuit_reif(array[int] of var int: x, var bool: b) =
    if length(x) <= 1 then
        b <-> length(x) = 0
    else
        let {
            int: n = length(x);
            int: first = min(index_set(x));
            int: last = max(index_set(x));
            array[0..n] of var first..last: walk;
        } in
        walk[0] = first /\
        forall(step in 1..n)(walk[step] = max(first, min(last, x[walk[step - 1]]))) /\
        (b <-> forall(node in x)(node in first..last) /\ walk[n] = first /\ forall(step in 1..n - 1)(walk[step] != first))
    endif;
