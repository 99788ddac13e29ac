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
        "fzn_alldifferent_except",
        "fzn_alldifferent_except_0",
        "fzn_bin_packing",
        "fzn_bin_packing_capa",
        "fzn_bin_packing_load",
        "fzn_circuit",
        "fzn_circuit_reif",
        "fzn_connected",
        "fzn_count_eq",
        "fzn_count_geq",
        "fzn_count_gt",
        "fzn_count_leq",
        "fzn_count_lt",
        "fzn_cumulative",
        "fzn_cumulative_opt",
        "fzn_diffn",
        "fzn_diffn_nonstrict",
        "fzn_disjunctive",
        "fzn_disjunctive_opt",
        "fzn_disjunctive_strict",
        "fzn_disjunctive_strict_opt",
        "fzn_global_cardinality",
        "fzn_global_cardinality_low_up",
        "fzn_inverse",
        "fzn_lex_less_bool",
        "fzn_lex_less_int",
        "fzn_lex_lesseq_bool",
        "fzn_lex_lesseq_int",
        "fzn_mdd",
        "fzn_mdd_nondet",
        "fzn_nvalue",
        "fzn_path_enum",
        "fzn_path_int",
        "fzn_reachable_enum",
        "fzn_reachable_int",
        "fzn_regular",
        "fzn_regular_reif",
        "fzn_seq_precede_chain_int",
        "fzn_subcircuit",
        "fzn_table_bool",
        "fzn_table_bool_reif",
        "fzn_table_int",
        "fzn_table_int_reif",
        "fzn_tree_enum",
        "fzn_tree_int",
        "fzn_value_precede_chain_int",
        "fzn_value_precede_int",
        "quandary",
        "redefinitions",
        "redefinitions-2.0",
    ]
    .into_iter()
}
