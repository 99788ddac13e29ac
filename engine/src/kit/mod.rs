//! The test kit: checks a constraint against a plain predicate, by brute force.

mod case;
mod stepwise;

use std::fmt;
use std::ops::RangeInclusive;

use case::Case;

use crate::consistency::Consistency;
use crate::constraints::Constraint;
use crate::model::Model;
use crate::program::Program;
use crate::random::Random;
use crate::search::Settings;
use crate::stats::Strategy;
use crate::variable::{Mistake, Var};

/// What a [`TestKit`] found wrong, and in which case.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Flaw(String);

impl fmt::Debug for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

type OfScope<'a, Member, Output> = Box<dyn Fn(&[Member]) -> Output + 'a>;
type Checked = Result<(), String>;

/// Checks a constraint, most often a [`Propagator`](crate::Propagator), against a plain predicate.
///
/// Its seeded cases have negative values, holes, constants, views, wide domains, one variable twice, and values
/// near the limits of `i64`. In each it fixes values before and after posting, prunes and backtracks step by step,
/// checks every explanation and the claimed [`Consistency`], and compares a search's solutions with brute force.
///
/// ```
/// # use quandary_engine::*;
/// let is_ascending = |values: &[i64]| values[0] < values[1];
/// TestKit::new(2..=2, |vars| vars[0].less_than(vars[1]), is_ascending).claims(Consistency::Domain).run()?;
///
/// let flaw = TestKit::new(2..=2, |vars| vars[0].at_most(vars[1]), is_ascending).run().unwrap_err();
/// assert!(flaw.to_string().contains("accepts"));
/// # Ok::<(), Flaw>(())
/// ```
#[must_use = "a kit does nothing until it is run"]
pub struct TestKit<'a> {
    arity: RangeInclusive<usize>,
    constraint: OfScope<'a, Var, Constraint>,
    accepts: OfScope<'a, i64, bool>,
    consistency: Consistency,
    values: RangeInclusive<i64>,
    has_extremes: bool,
    cases: usize,
    seed: u64,
}

impl<'a> TestKit<'a> {
    /// A kit for scopes of these lengths. `constraint` makes what is tested, and `accepts` says what it should mean.
    pub fn new<C: Into<Constraint>>(
        arity: RangeInclusive<usize>,
        constraint: impl Fn(&[Var]) -> C + 'a,
        accepts: impl Fn(&[i64]) -> bool + 'a,
    ) -> Self {
        let (constraint, accepts) =
            (Box::new(move |vars: &[Var]| constraint(vars).into()), Box::new(accepts));
        TestKit {
            arity,
            constraint,
            accepts,
            consistency: Consistency::Checking,
            values: -3..=4,
            has_extremes: true,
            cases: 300,
            seed: 0,
        }
    }

    /// Also checks this level of consistency, in the cases whose variables are distinct and whose domains are small.
    pub fn claims(self, consistency: Consistency) -> Self {
        TestKit { consistency, ..self }
    }

    /// Draws most values from this range, which should be one where solutions are common. By default, `-3..=4`.
    pub fn values(self, values: RangeInclusive<i64>) -> Self {
        TestKit { values, ..self }
    }

    /// Leaves out the values near the limits of `i64`. With them, a model may also be refused for overflow.
    pub fn without_extremes(self) -> Self {
        TestKit { has_extremes: false, ..self }
    }

    /// Sets the number of cases, which is 300 by default, and their seed.
    pub fn cases(self, cases: usize, seed: u64) -> Self {
        TestKit { cases, seed, ..self }
    }

    /// Runs all cases.
    ///
    /// # Errors
    /// The first flaw found, with the domains that show it.
    pub fn run(self) -> Result<(), Flaw> {
        let mut random = Random::seeded(self.seed);
        let mut refusals = 0;
        for number in 1..=self.cases {
            let case = Case::draw(&self, &mut random);
            let (mut model, vars) = case.model();
            model.post((self.constraint)(&case.scope(&vars)));
            match model.compile() {
                Ok(program) => self.check(&case, (program, vars), &mut random),
                Err(error) if case.is_extreme && error.mistake() == Mistake::Overflow => Ok(()),
                Err(error) => {
                    // A constraint may refuse what is too wide for it, such as for a mask, but not nearly everything.
                    refusals += 1;
                    let is_fair = error.mistake() == Mistake::TooLarge && refusals * 10 < self.cases * 9;
                    if is_fair { Ok(()) } else { Err(format!("it does not compile: {error}")) }
                }
            }
            .map_err(|flaw| Flaw(format!("{flaw}\nin case {number}: {case}")))?;
        }
        Ok(())
    }

    fn check(&self, case: &Case, (program, vars): (Program, Vec<Var>), random: &mut Random) -> Checked {
        let assignments = case.assignments();
        let solutions: Vec<Vec<i64>> =
            assignments.iter().filter(|values| (self.accepts)(&case.shown(values))).cloned().collect();
        let mut solver = program.solver();
        for pool in [&assignments, &solutions].repeat(4).into_iter().filter(|pool| !pool.is_empty()) {
            let values = &pool[random.below_u64(pool.len() as u64) as usize];
            solver.assume(vars.iter().zip(values).map(|(var, &value)| var.is(value)));
            self.judge(&case.shown(values), solver.solve().is_some(), "after")?;
            self.check_constants(&case.shown(values))?;
        }
        stepwise::check(self, case, (&program, &vars), &solutions, random)?;
        for strategy in [Strategy::General, Strategy::Learning] {
            let settings = Settings { strategy, ..Settings::default() };
            let mut solver = program.solver_with(&settings).map_err(|refusal| refusal.to_string())?;
            let mut found: Vec<Vec<i64>> =
                solver.assume(case.narrowing(&vars)).solutions().map(|found| found.values(&vars)).collect();
            found.sort();
            if let Some(extra) = found.iter().find(|values| !solutions.contains(values)) {
                return Err(format!(
                    "the {strategy} search accepts {:?}, which the predicate rejects",
                    case.shown(extra)
                ));
            } else if found != solutions {
                return Err(format!(
                    "the {strategy} search finds {} solutions, but there are {}",
                    found.len(),
                    solutions.len()
                ));
            }
        }
        Ok(())
    }

    fn check_constants(&self, values: &[i64]) -> Checked {
        let mut model = Model::new();
        let vars: Vec<Var> = values.iter().map(|&value| model.var([value])).collect();
        model.post((self.constraint)(&vars));
        model.solver().map_or(Ok(()), |mut solver| self.judge(values, solver.solve().is_some(), "before"))
    }

    fn judge(&self, values: &[i64], is_accepted: bool, when: &str) -> Checked {
        match (is_accepted, (self.accepts)(values)) {
            (true, false) => {
                Err(format!("it accepts {values:?}, fixed {when} posting, which the predicate rejects"))
            }
            (false, true) => {
                Err(format!("it rejects {values:?}, fixed {when} posting, which the predicate accepts"))
            }
            _ => Ok(()),
        }
    }
}
