//! Gives bounds to the integers that have none: those that the constraints imply, or else assumed ones.

use indexmap::IndexMap;
use quandary_engine::{Constraint, Domain, Kind, Model, Relation, Var};
use rustc_hash::FxBuildHasher;

use crate::power::Power;
use crate::read::{Objective, Problem};

/// As the least and greatest value of a variable, these say that it has no bound on that side.
pub(crate) const ENDLESS: (i64, i64) = (i64::MIN, i64::MAX);
/// How far from zero an integer is assumed to lie. Sums have room for coefficients that total 2³⁰.
const ASSUMED: i64 = i32::MAX as i64;
/// An implied bound beyond this is no use, because sums would overflow.
const FARTHEST: i128 = 1 << 56;
/// Stands for no bound. Anything past [`FINITE`] counts as that too, which leaves room to add and multiply.
const INFINITE: i128 = 1 << 100;
const FINITE: i128 = 1 << 64;
const MOST_PASSES: usize = 64;

/// The least and greatest value of each variable that was unbounded.
type Ends = IndexMap<Var, (i64, i64), FxBuildHasher>;

/// Works out the bounds that a model's constraints imply.
struct Inference<'a> {
    model: &'a Model,
    ends: Ends,
    has_changed: bool,
}

/// Bounds that the constraints do not imply.
pub(crate) struct Assumption {
    implied: Ends,
    searched: Vec<(i64, i64)>,
    /// How many constraints the model had before the powers were posted.
    constraints: usize,
}

pub(crate) fn is_unbounded((min, max): (i64, i64)) -> bool {
    min == ENDLESS.0 || max == ENDLESS.1
}

/// The least and greatest value of a view.
pub(crate) fn range(model: &Model, var: Var) -> (i128, i128) {
    Inference { model, ends: Ends::default(), has_changed: false }.range(var)
}

/// Leaves every domain finite.
pub(crate) fn bound(problem: &mut Problem) -> Option<Assumption> {
    let model = &problem.model;
    let all = model.variables().filter_map(|var| Some((var, model.domain(var)?.bounds()?)));
    let ends: Ends = all.filter(|&(_, bounds)| is_unbounded(bounds)).collect();
    if ends.is_empty() {
        return None;
    }
    let constraints = model.constraints().len();
    let implied = Inference { model, ends, has_changed: false }.finish(constraints, &problem.powers);
    let assume = |&(min, max): &(i64, i64)| {
        let low = if min == ENDLESS.0 { max.min(0).saturating_sub(ASSUMED) } else { min };
        (low, if max == ENDLESS.1 { min.max(0).saturating_add(ASSUMED) } else { max })
    };
    let (searched, model): (Vec<_>, _) = (implied.values().map(assume).collect(), &mut problem.model);
    for (&var, &(low, high)) in implied.keys().zip(&searched) {
        if !model.restrict(var, &(low..=high).into()) {
            // There is no solution, so any one value will do.
            let ranges = model.domain(var).into_iter().flat_map(Domain::ranges);
            let nearest = ranges.map(|range| 0.clamp(*range.start(), *range.end()));
            let value: Domain = nearest.min_by_key(|value| value.unsigned_abs()).into_iter().collect();
            model.restrict(var, &value);
        }
    }
    problem.lines.note(problem.goal.line, constraints, model);
    Some(Assumption { implied, searched, constraints })
}

impl Assumption {
    /// A variable and its assumed bounds, if those may have hidden a solution: any, or one that is better than `best`.
    pub fn doubt(self, problem: &Problem, best: Option<(Objective, i64)>) -> Option<(String, (i64, i64))> {
        let (Assumption { mut implied, searched, constraints }, model) = (self, &problem.model);
        if let Some((Objective { var, is_maximised }, value)) = best {
            let (mut better, value) =
                (Inference { model, ends: implied, has_changed: false }, i128::from(value));
            better.limit(var, if is_maximised { (value + 1, INFINITE) } else { (-INFINITE, value - 1) });
            implied = better.finish(constraints, &problem.powers);
        }
        if implied.values().any(|(min, max)| min > max) {
            return None;
        }
        let ((&var, _), (min, max)) =
            implied.iter().zip(searched).find(|((_, all), seen)| all.0 < seen.0 || all.1 > seen.1)?;
        let declared = problem.unbounded.iter().find(|(own, _)| model.resolve(*own) == var);
        let name = declared.map_or_else(|| model.show_var(var), |&(_, name)| name.into());
        Some((name, (min, max)))
    }
}

impl Inference<'_> {
    /// Draws on the model's first so many constraints, and the powers.
    fn finish(mut self, constraints: usize, powers: &[(usize, Power)]) -> Ends {
        let constraints = self.model.constraints()[..constraints].iter();
        for _ in 0..MOST_PASSES {
            // Definitions come in either order.
            constraints
                .clone()
                .chain(constraints.clone().rev())
                .for_each(|posted| self.apply(posted.constraint()));
            powers.iter().chain(powers.iter().rev()).for_each(|&(_, power)| self.limit_power(power));
            if !std::mem::take(&mut self.has_changed) {
                break;
            }
        }
        self.ends
    }

    fn apply(&mut self, constraint: &Constraint) {
        let vars = constraint.vars();
        match *constraint.kind() {
            Kind::Linear { added, relation, constant } => {
                let signs: &[i128] = match relation {
                    Relation::Is => &[1, -1],
                    Relation::AtMost => &[1],
                    Relation::AtLeast => &[-1],
                    Relation::IsNot => &[],
                };
                signs.iter().for_each(|&sign| self.limit_sum(vars, added, sign, sign * i128::from(constant)));
            }
            Kind::Table(ref table) if vars.iter().any(|&var| self.lacks_a_bound(var)) => {
                let rows: Vec<Vec<i64>> = table.rows().collect();
                for (at, &var) in vars.iter().enumerate() {
                    self.limit(var, hull(rows.iter().map(|row| (row[at].into(), row[at].into()))));
                }
            }
            Kind::Circuit | Kind::Subcircuit | Kind::Inverse { .. } => {
                vars.iter().for_each(|&var| self.limit(var, (0, vars.len() as i128)));
            }
            ref kind => self.limit_function(kind, vars),
        }
    }

    /// `sign` times the sum of the first `added` terms, less the others, is at most `most`.
    fn limit_sum(&mut self, terms: &[Var], added: usize, sign: i128, most: i128) {
        let signed =
            terms.iter().enumerate().map(|(at, &term)| (term, if at < added { sign } else { -sign }));
        let least = |(term, sign): (Var, i128)| {
            let (min, max) = self.range(term);
            (sign * min).min(sign * max)
        };
        let leasts: Vec<i128> = signed.clone().map(least).collect();
        let total: i128 = leasts.iter().filter(|&&least| least > -FINITE).sum();
        let endless = leasts.iter().filter(|&&least| least <= -FINITE).count();
        for ((term, sign), &least) in signed.zip(&leasts) {
            if endless == usize::from(least <= -FINITE) {
                let room = most - total + if endless == 0 { least } else { 0 };
                self.limit(term, if sign > 0 { (-INFINITE, room) } else { (-room, INFINITE) });
            }
        }
    }

    fn limit_power(&mut self, Power { base, exponent, result }: Power) {
        let most = size(self.range(base)).max(1).saturating_pow(self.range(exponent).1.clamp(0, 128) as u32);
        self.limit(result, around_zero(most));
    }

    fn limit_function(&mut self, kind: &Kind, vars: &[Var]) {
        let Some((&result, arguments @ [_, ..])) = vars.split_last() else { return };
        let ranges: Vec<_> = arguments.iter().map(|&term| self.range(term)).collect();
        let (own, reach) = (self.range(result), size(ranges[0]));
        let range = match kind {
            Kind::Absolute => {
                self.limit(arguments[0], around_zero(own.1.max(0)));
                (0, reach)
            }
            Kind::Product => {
                let ((a, b), (c, d)) = (ranges[0], ranges[1]);
                if own.0 > 0 || own.1 < 0 {
                    arguments.iter().for_each(|&factor| self.limit(factor, around_zero(size(own))));
                }
                hull(
                    [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| (x.saturating_mul(y), x.saturating_mul(y))),
                )
            }
            Kind::Quotient => around_zero(reach),
            Kind::Remainder => around_zero(reach.min(size(ranges[1]))),
            Kind::Minimum => {
                arguments.iter().for_each(|&term| self.limit(term, (own.0, INFINITE)));
                ranges.into_iter().fold((INFINITE, INFINITE), |a, b| (a.0.min(b.0), a.1.min(b.1)))
            }
            Kind::Maximum => {
                arguments.iter().for_each(|&term| self.limit(term, (-INFINITE, own.1)));
                ranges.into_iter().fold((-INFINITE, -INFINITE), |a, b| (a.0.max(b.0), a.1.max(b.1)))
            }
            Kind::Element => hull(ranges[1..].iter().copied()),
            Kind::NValue => (0, ranges.len() as i128),
            Kind::Count => (0, ranges.len() as i128 - 1),
            _ => return,
        };
        self.limit(result, range);
    }

    fn range(&self, var: Var) -> (i128, i128) {
        let (base, scale, offset) = self.model.resolve(var).parts();
        let bounds =
            base.and_then(|base| self.ends.get(&base).copied().or_else(|| self.model.domain(base)?.bounds()));
        let (min, max) = bounds.unwrap_or((0, 0));
        let [a, b] = [min, max].map(|end| match end {
            i64::MIN | i64::MAX => INFINITE * i128::from(end.signum() * scale.signum()),
            _ => i128::from(end) * i128::from(scale) + i128::from(offset),
        });
        let (low, high) = (a.min(b), a.max(b));
        (
            if low <= -FINITE { -INFINITE } else { low.min(FINITE) },
            if high >= FINITE { INFINITE } else { high.max(-FINITE) },
        )
    }

    fn lacks_a_bound(&self, var: Var) -> bool {
        var.parts().0.and_then(|base| self.ends.get(&base)).is_some_and(|&bounds| is_unbounded(bounds))
    }

    /// Fills in the bounds that the variable under a view lacks.
    fn limit(&mut self, var: Var, (low, high): (i128, i128)) {
        let var = self.model.resolve(var);
        let ends = var.parts().0.and_then(|base| self.ends.get_mut(&base));
        let Some((min, max)) = ends.filter(|ends| is_unbounded(**ends)) else { return };
        let usable = |bound: i128, otherwise| {
            if bound.unsigned_abs() <= FARTHEST as u128 { bound as i64 } else { otherwise }
        };
        let allowed = Domain::from(usable(low, ENDLESS.0)..=usable(high, ENDLESS.1)).preimage(var);
        let (low, high) = allowed.bounds().unwrap_or((1, 0));
        let narrowed =
            (if *min == ENDLESS.0 { low } else { *min }, if *max == ENDLESS.1 { high } else { *max });
        self.has_changed |= narrowed != (*min, *max);
        (*min, *max) = narrowed;
    }
}

fn size((min, max): (i128, i128)) -> i128 {
    min.abs().max(max.abs())
}

fn around_zero(size: i128) -> (i128, i128) {
    (-size, size)
}

fn hull(ranges: impl IntoIterator<Item = (i128, i128)>) -> (i128, i128) {
    ranges.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1, 0))
}
