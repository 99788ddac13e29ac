include "quandary.mzn";

predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin, array[int] of int: w) =
    if length(load) = 0 then length(bin) = 0 else quandary_bin_packing(bin, w, load, min(index_set(load))) endif;
