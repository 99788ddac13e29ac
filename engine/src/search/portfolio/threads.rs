//! More threads for a portfolio. Each has a complete search with other settings, and a neighbourhood search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Portfolio, Role};
use crate::limits::{Deadline, StopCause};
use crate::search::driver::Driver;
use crate::threads::Workers;

/// Calls `advance`, which must take the driver a moment further, until it returns false or fails. Up to `threads`
/// work on the driver's portfolio meanwhile, once that has proved hard.
pub(crate) fn race(
    driver: &mut Driver,
    threads: usize,
    deadline: &Deadline,
    mut advance: impl FnMut(&mut Driver) -> Result<bool, StopCause>,
) -> Result<(), StopCause> {
    let (is_over, number, mut result) = (AtomicBool::new(false), AtomicU64::new(1), Ok(true));
    let (policy, facts, exchange) = (driver.policy.clone(), driver.facts.clone(), OnceLock::new());
    let first = |workers: &Workers| {
        while result == Ok(true) && !is_over.load(Ordering::Relaxed) {
            let portfolio = driver.portfolio.as_mut().filter(|own| exchange.get().is_none() && own.is_hard());
            if let Some(portfolio) = portfolio {
                exchange.get_or_init(|| portfolio.exchange.clone());
                while workers.recruit() {
                    portfolio.waiting.retain(|&role| role != Role::Neighbourhoods);
                }
            }
            result = advance(driver);
        }
        is_over.store(true, Ordering::Relaxed);
    };
    let other = |_: &Workers| {
        let Some(exchange) = exchange.get() else { return };
        let policy = Arc::new(policy.for_thread(number.fetch_add(1, Ordering::Relaxed)));
        let mut portfolio = Portfolio::joining(exchange.clone(), policy, &facts, vec![Role::Neighbourhoods]);
        let goes_on =
            || !is_over.load(Ordering::Relaxed) && !exchange.lock().is_finished && deadline.cause().is_none();
        while goes_on() && portfolio.advance(u64::MAX).is_ok() {}
        exchange.lock().spent += portfolio.own_stats();
    };
    Workers::run(threads, first, &other, &|| is_over.store(true, Ordering::Relaxed));
    result.map(drop)
}
