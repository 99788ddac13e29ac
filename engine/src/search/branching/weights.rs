//! Tallies in which recent events count a little more than old ones.

const GROWTH: f64 = 1.001;

#[derive(Clone, Default)]
pub(super) struct Weights {
    pub values: Vec<f64>,
    increment: f64,
}

impl Weights {
    pub fn reset(&mut self, values: impl Iterator<Item = f64>) {
        self.values.clear();
        self.values.extend(values);
        self.increment = 1.0;
    }

    /// Whether no event has been counted.
    pub fn is_fresh(&self) -> bool {
        self.increment == 1.0
    }

    /// Counts one event for each of these variables that has a weight.
    #[inline]
    pub fn bump(&mut self, vars: impl Iterator<Item = u32>) {
        for var in vars {
            if let Some(value) = self.values.get_mut(var as usize) {
                *value += self.increment;
            }
        }
        self.increment *= GROWTH;
        if self.increment > 1e50 {
            self.values
                .iter_mut()
                .chain([&mut self.increment])
                .for_each(|value| *value = (*value * 1e-50).max(1e-50));
        }
    }
}
