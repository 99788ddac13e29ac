//! Values that are worked out once for all the puzzles of a run.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

/// One value of each type that has been asked for. A clone starts empty, as its owner may go on to differ.
#[derive(Debug, Default)]
pub(crate) struct Memo(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

impl Memo {
    pub(crate) fn get<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut values = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        values.iter().find_map(|value| Arc::clone(value).downcast().ok()).unwrap_or_else(|| {
            let value = Arc::<T>::default();
            values.push(value.clone());
            value
        })
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    use crate::Options;

    #[test]
    fn a_shared_value_lasts_until_the_options_change() {
        let count = |options: &Options| options.shared::<AtomicU8>().fetch_add(1, Relaxed);
        let options = Options::new();
        assert_eq!([count(&options), count(&options), count(&options.clone())], [0, 1, 0]);
        assert_eq!(count(&options.with_value("min-score", "50")), 0);
    }
}
