//! The search that people use on paper.

use quandary_engine::{Branch, Preset, Settings, VarOrder};

/// The settings of `--preset crossing`: a backtracker that places whole words, each across the last.
pub fn crossing() -> Settings {
    let mut settings = Settings::from(Preset::Naive);
    (settings.var_order, settings.branch) = (Some(VarOrder::Neighbour), Some(Branch::Rows));
    settings
}
