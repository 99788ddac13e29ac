//! What the formats share.

pub(super) mod headings;
pub(super) mod interpret;
pub(super) mod layout_rows;
pub(super) mod normalize;
pub(super) mod notes;
pub(super) mod plain_grid;
pub(super) mod signatures;
pub(super) mod titles;
pub(super) mod writing;
