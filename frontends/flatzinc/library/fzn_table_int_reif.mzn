predicate fzn_table_int_reif(array[int] of var int: x, array[int, int] of int: t, var bool: b) =
    let { array[int] of var int: y = array1d(x); array[int] of int: rows = array1d(t) } in
    b <-> length(y) = 0 \/ exists(row in 0..card(index_set_1of2(t)) - 1)(
        forall(i in index_set(y))(y[i] = rows[row * length(y) + i]));
