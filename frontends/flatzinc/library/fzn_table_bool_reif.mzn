include "fzn_table_int_reif.mzn";

predicate fzn_table_bool_reif(array[int] of var bool: x, array[int, int] of bool: t, var bool: b) =
    fzn_table_int_reif(x, t, b);
