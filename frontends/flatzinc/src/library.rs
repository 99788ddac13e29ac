//! The solver library: the MiniZinc files that pass global constraints to the engine whole.

macro_rules! files {
    ($($stem:literal,)*) => {
        [$((concat!($stem, ".mzn"), include_str!(concat!("../library/", $stem, ".mzn")))),*]
    };
}

/// The name and text of each file in the directory that a solver configuration gives as its `mznlib`.
pub fn library() -> impl Iterator<Item = (&'static str, &'static str)> {
    files![
        "fzn_all_different_int",
        "fzn_circuit",
        "fzn_circuit_reif",
        "fzn_count_eq",
        "fzn_count_geq",
        "fzn_count_gt",
        "fzn_count_leq",
        "fzn_count_lt",
        "fzn_global_cardinality",
        "fzn_global_cardinality_low_up",
        "fzn_inverse",
        "fzn_lex_less_bool",
        "fzn_lex_less_int",
        "fzn_lex_lesseq_bool",
        "fzn_lex_lesseq_int",
        "fzn_regular",
        "fzn_regular_reif",
        "fzn_table_bool",
        "fzn_table_bool_reif",
        "fzn_table_int",
        "fzn_table_int_reif",
        "quandary",
        "redefinitions-2.0",
        "redefinitions",
    ]
    .into_iter()
}
