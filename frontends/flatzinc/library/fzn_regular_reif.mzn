% The automaton is run to the end. Symbols outside 1..S count as 0, and lead to the dead state 0, which is never left.
predicate fzn_regular_reif(
    array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
    let {
        array[int] of var int: word = array1d(x);
        array[int] of int: next = [if q = 0 \/ s = 0 then 0 else d[q, s] endif | q in 0..Q, s in 0..S];
        array[0..length(x)] of var 0..Q: state;
    } in
    state[0] = q0 /\
    forall(i in index_set(word))(state[i] = next[state[i - 1] * (S + 1) + word[i] * (word[i] in 1..S) + 1]) /\
    (b <-> state[length(x)] in F);
