include "quandary.mzn";

% Here the root is node 1, and the end is node 0.
predicate fzn_mdd_nondet(
    array[int] of var int: x, int: N, array[int] of int: level, int: E, array[int] of int: from,
    array[int] of set of int: label, array[int] of int: to) =
    let {
        array[0..N] of int: number = array1d(0..N, [N] ++ [node - 1 | node in 1..N]);
    } in
    quandary_mdd(x, [[number[from[e]], value, number[to[e]]][part] | e in 1..E, value in label[e], part in 1..3]);
