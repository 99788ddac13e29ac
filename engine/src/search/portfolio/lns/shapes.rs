//! Which variables a neighbourhood frees. Each shape finds ones that belong together, from the model's structure or
//! from the solution.

use bitvec::vec::BitVec;

use crate::compile::Compiled;
use crate::random::Random;
use crate::store::Handle;

/// Of a longer list of constraints or variables, a walk follows only this many.
const WIDEST_STEP: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Random,
    /// A few runs of variables that were listed together, such as rows of an array.
    Runs,
    /// The same run in each period of the list, such as columns of an array.
    Columns,
    /// Those whose values are near one or two, as in a window of time.
    Window,
    /// Those that take a few values, as the items in some bins do.
    Classes,
    /// The nearest to one variable, through the constraints.
    Nearby,
    /// The nearest to terms of the objective that cost more than they must.
    Costly,
}

pub(super) const SHAPES: [Shape; 7] =
    [Shape::Random, Shape::Runs, Shape::Window, Shape::Nearby, Shape::Classes, Shape::Costly, Shape::Columns];

/// The variables to choose from, and the solution's internal values.
pub(super) struct Choice<'a> {
    pub compiled: &'a Compiled,
    pub vars: &'a [u32],
    pub values: &'a [Option<i64>],
    pub random: &'a mut Random,
}

impl Choice<'_> {
    /// About `count` of the variables, of which there are no fewer.
    pub fn free(&mut self, shape: Shape, count: usize) -> Vec<u32> {
        let (length, salt) = (self.vars.len(), self.random.number());
        let centres = Vec::from_iter((0..1 + self.random.below(3)).map(|_| self.random.below(length)));
        let value = |at: usize| {
            let var = self.vars[at];
            self.compiled.variables.origin(var).wrapping_add(self.values[var as usize].unwrap_or(0))
        };
        let nearest = |distance: &dyn Fn(usize) -> u64| {
            centres.iter().map(|&centre| distance(centre)).min().unwrap_or(0)
        };
        let distances: Vec<u64> = match shape {
            Shape::Random => vec![0; length],
            Shape::Runs => (0..length).map(|at| nearest(&|centre| centre.abs_diff(at) as u64)).collect(),
            Shape::Columns => {
                let periods =
                    Vec::from_iter((2..=length / 2).filter(|&period| length.is_multiple_of(period)));
                let period = periods.get(self.random.below(periods.len().max(1))).copied().unwrap_or(length);
                (0..length)
                    .map(|at| nearest(&|centre| (centre % period).abs_diff(at % period) as u64))
                    .collect()
            }
            Shape::Window => {
                (0..length).map(|at| nearest(&|centre| value(centre).abs_diff(value(at)))).collect()
            }
            Shape::Classes => (0..length).map(|at| Random::new(salt, value(at) as u64).number()).collect(),
            Shape::Nearby => return self.walk(vec![self.vars[centres[0]]], count),
            Shape::Costly => {
                let Compiled { costs, declared, .. } = self.compiled;
                let is_costly = |view: Handle| {
                    self.values[view.var as usize].is_some_and(|own| view.external(own) > declared.min(view))
                };
                let mut costly = Vec::from_iter(
                    costs
                        .terms
                        .iter()
                        .map(|term| term.0)
                        .filter(|&view| is_costly(view))
                        .map(|view| view.var),
                );
                self.random.shuffle(&mut costly);
                costly.truncate(centres.len());
                return self.walk(costly, count);
            }
        };
        let mut ranked = Vec::from_iter(
            distances.into_iter().zip(self.vars).map(|(far, &var)| (far, self.random.number(), var)),
        );
        ranked.select_nth_unstable(count - 1);
        ranked[..count].iter().map(|own| own.2).collect()
    }

    /// Spreads from some variables, breadth first, until `count` of those to choose from have been met.
    fn walk(&mut self, mut met: Vec<u32>, count: usize) -> Vec<u32> {
        let network = &self.compiled.network;
        let [mut is_wanted, mut is_met] =
            [(); 2].map(|()| BitVec::<usize>::repeat(false, network.constraints_of.len()));
        self.vars.iter().for_each(|&var| is_wanted.set(var as usize, true));
        let (mut freed, mut next) = (Vec::new(), 0);
        while freed.len() < count {
            let var = met.get(next).copied().unwrap_or_else(|| self.vars[self.random.below(self.vars.len())]);
            next += usize::from(next < met.len());
            if is_met.replace(var as usize, true) {
                continue;
            }
            freed.extend(is_wanted[var as usize].then_some(var));
            for constraint in sample(&network.constraints_of[var as usize], self.random) {
                let scope = sample(&network.constraints[constraint as usize].scope, self.random);
                met.extend(scope.into_iter().filter(|&other| !is_met[other as usize]));
            }
        }
        freed
    }
}

fn sample(all: &[u32], random: &mut Random) -> smallvec::SmallVec<[u32; WIDEST_STEP]> {
    match all.len() {
        ..=WIDEST_STEP => all.into(),
        _ => (0..WIDEST_STEP / 2).map(|_| all[random.below(all.len())]).collect(),
    }
}
