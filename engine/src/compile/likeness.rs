//! When two values are alike.

use std::fmt;
use std::sync::Arc;

use crate::store::Handle;

/// The test of [`all_unlike`](crate::all_unlike). Each value comes with the number of its variable's family, and may
/// be any in that variable's domain.
pub trait Likeness: Send + Sync + 'static {
    /// A number that alike values share, as they would a hash.
    fn class(&self, value: (usize, i64)) -> u32;

    /// Whether two values of one class are alike, in either order. By default they are.
    fn are_alike(&self, _one: (usize, i64), _other: (usize, i64)) -> bool {
        true
    }
}

/// The constants of [`all_unlike`](crate::all_unlike).
#[derive(Clone)]
pub struct Families {
    /// That of each variable.
    pub(crate) families: Arc<[usize]>,
    pub(crate) likeness: Arc<dyn Likeness>,
}

/// The variables of one `all_unlike`, and its constants.
pub type UnlikeGroup = (Arc<[Handle]>, Families);

impl fmt::Debug for Families {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Families").field(&self.families).finish()
    }
}
