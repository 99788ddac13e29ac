//! When a search starts again from the top. To add a rule, write a file that implements [`RestartRule`],
//! and name it here: as a module, and in the list of rules.

mod geometric;
mod lbd;
mod luby;
mod rounds;
mod rule;

pub(crate) use rounds::{Cutoffs, Rounds};
pub(crate) use rule::RestartRule;

use crate::named::named;

macro_rules! rules {
    ($($variant:ident = $name:literal, $summary:literal => $rule:ty;)*) => {
        named! {
            /// When the search starts again from the top. The 100 failures that each rule starts from
            /// are [`Settings::first_restart`](crate::Settings::first_restart).
            pub enum Restarts {
                $(#[doc = $summary] $variant = $name,)*
            }
        }

        impl Restarts {
            /// The name of each rule, and a line about it.
            pub const SUMMARIES: &[(&str, &str)] = &[$(($name, $summary)),*];

            /// The rule, at the start of a search that may restart after `first` failures.
            pub(crate) fn rule(self, first: u64) -> Box<dyn RestartRule> {
                match self {
                    $(Restarts::$variant => Box::new(<$rule>::new(first)),)*
                }
            }
        }
    };
}

rules! {
    None = "none", "Never" => rule::Never;
    Luby = "luby", "After 100, 100, 200, 100, 100, 200, 400... failures" => luby::Luby;
    Geometric = "geometric", "After 100 failures, and a fifth more each time" => geometric::Geometric;
    Linear = "linear", "After 100, 200, 300... failures" => Rounds;
    Lbd = "lbd", "When the latest learned clauses are worse than usual; it turns learning on" => lbd::Lbd;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cutoffs(restarts: Restarts) -> Vec<u64> {
        let mut rule = restarts.rule(100);
        let mut round = || {
            (1..).find(|_| {
                rule.on_failure();
                rule.take_due()
            })
        };
        (0..8).map(|_| round().unwrap()).collect()
    }

    #[test]
    fn rules_follow_their_sequences() {
        assert_eq!(cutoffs(Restarts::Luby), [100, 100, 200, 100, 100, 200, 400, 100]);
        assert_eq!(cutoffs(Restarts::Geometric)[..4], [100, 120, 144, 173]);
        assert_eq!(cutoffs(Restarts::Linear)[..3], [100, 200, 300]);
    }
}
