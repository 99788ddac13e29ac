//! What a portfolio asks of each of its searches.

use super::exchange::Exchange;
use crate::limits::StopCause;
use crate::stats::Stats;

pub(super) trait Worker: Send {
    /// Works for a moment, and ends early once it has made so many decisions in all.
    fn advance(&mut self, exchange: &Exchange, most_decisions: u64) -> Result<(), StopCause>;

    /// Its effort so far, as [`Tree::work`](crate::search::Tree::work) counts it.
    fn work(&self) -> u64;

    /// How much effort it deserves now, where the main search deserves 1. With 0 it has nothing more to give.
    fn share(&self) -> f64;

    fn stats(&self) -> Stats;
}
