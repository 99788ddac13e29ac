//! Comparisons of linear expressions, brought to a normal form and given the cheapest propagator that fits.

mod bounds;
mod difference;
mod equal;
mod short;
mod unequal;

pub(super) use equal::{apart, follow, post_equal};

use difference::Difference;
use smallvec::SmallVec;

use super::constraint::{Constraint, Kind};
use crate::compile::Compiler;
use crate::store::{Handle, Lit};
use crate::variable::{Linear, ModelError, Relation, Var};

macro_rules! comparisons {
    ($($(#[$doc:meta])* $name:ident: $relation:ident $margin:literal;)*) => {
        impl Linear {$(
            $(#[$doc])*
            pub fn $name(self, other: impl Into<Linear>) -> Constraint {
                compare(self, Relation::$relation, other.into(), $margin)
            }
        )*}

        impl Var {$(
            $(#[$doc])*
            pub fn $name(self, other: impl Into<Linear>) -> Constraint {
                Linear::from(self).$name(other)
            }
        )*}
    };
}

comparisons! {
    /// The constraint `self = other`.
    equals: Is 0;
    /// The constraint `self ≠ other`.
    differs_from: IsNot 0;
    /// The constraint `self ≤ other`.
    at_most: AtMost 0;
    /// The constraint `self ≥ other`.
    at_least: AtLeast 0;
    /// The constraint `self < other`.
    less_than: AtMost -1;
    /// The constraint `self > other`.
    greater_than: AtLeast 1;
}

/// `left - right`, compared with `constant`.
fn compare(left: Linear, relation: Relation, right: Linear, constant: i64) -> Constraint {
    let vars = left.terms.iter().chain(&right.terms).copied().collect();
    Constraint { kind: Kind::Linear { added: left.terms.len(), relation, constant }, vars }
}

/// Views without offsets, of distinct open variables, whose scales have no common factor. No sum of them can overflow.
type Terms = SmallVec<[Handle; 4]>;

/// The sum of `added` less the sum of `taken` is at most `most`.
#[derive(Clone, Copy)]
pub(super) struct Inequality<'a> {
    added: &'a [Handle],
    taken: &'a [Handle],
    most: i128,
}

impl<'a> Inequality<'a> {
    /// Any relation but `AtLeast` is read as `AtMost`.
    pub fn new(added: &'a [Handle], taken: &'a [Handle], relation: Relation, constant: i64) -> Self {
        match relation {
            Relation::AtLeast => Inequality { added: taken, taken: added, most: -i128::from(constant) },
            _ => Inequality { added, taken, most: constant.into() },
        }
    }

    pub fn at_most(left: &'a [Handle], right: &'a [Handle]) -> Self {
        Inequality { added: left, taken: right, most: 0 }
    }

    pub fn opposite(self) -> Self {
        Inequality { added: self.taken, taken: self.added, most: -self.most - 1 }
    }

    pub fn post(self, compiler: &mut Compiler) -> Result<(), ModelError> {
        self.normalise(compiler).map(|(terms, most, _)| post_at_most(compiler, &terms, most))
    }

    /// The constant is rounded down to match the terms, and the flag says that it needed no rounding.
    fn normalise(self, compiler: &Compiler) -> Result<(Terms, i64, bool), ModelError> {
        let signed =
            self.added.iter().map(|&view| (view, 1)).chain(self.taken.iter().map(|&view| (view, -1)));
        // Each open variable with its first position and its scale.
        let (mut scales, mut constant) = (SmallVec::<[(u32, usize, i128); 4]>::new(), self.most);
        for (at, (view, sign)) in signed.enumerate() {
            constant -= sign * i128::from(compiler.value(view).unwrap_or(view.offset));
            scales.extend((!compiler.is_fixed(view)).then_some((
                view.var,
                at,
                sign * i128::from(view.scale),
            )));
        }
        scales.sort_unstable();
        scales.dedup_by(|next, kept| {
            kept.2 += if next.0 == kept.0 { next.2 } else { 0 };
            next.0 == kept.0
        });
        scales.retain(|own| own.2 != 0);
        scales.sort_unstable_by_key(|own| own.1);
        let divisor = scales.iter().fold(0, |divisor, own| gcd(divisor, own.2.abs())).max(1);
        let (mut terms, mut reach) = (Terms::new(), 0_i64);
        for (var, _, scale) in scales {
            let (plain, scale) =
                (compiler.plain(var), i64::try_from(scale / divisor).map_err(|_| ModelError::overflow())?);
            let largest = compiler.min(plain).abs().max(compiler.max(plain).abs());
            reach = reach.saturating_add(scale.saturating_abs().saturating_mul(largest));
            terms.push(Handle { scale, ..plain });
        }
        if reach >= 1 << 61 && terms.len() > 1 {
            return Err(ModelError::overflow());
        }
        let beyond = i128::from(reach) + 1;
        Ok((terms, constant.div_euclid(divisor).clamp(-beyond, beyond) as i64, constant % divisor == 0))
    }
}

/// Requires that the sum of `added` less the sum of `taken` compares so with `constant`.
pub(super) fn post(
    compiler: &mut Compiler,
    added: &[Handle],
    taken: &[Handle],
    relation: Relation,
    constant: i64,
) -> Result<(), ModelError> {
    let (terms, constant, is_whole) =
        Inequality::new(added, taken, relation, constant).normalise(compiler)?;
    match (relation, &terms[..]) {
        (Relation::AtMost | Relation::AtLeast, _) => post_at_most(compiler, &terms, constant),
        (Relation::Is, _) if !is_whole => compiler.clause([]),
        (Relation::IsNot, _) if !is_whole => {}
        (_, [] | [_]) => compiler.clause([only(&terms).compare(relation, constant)]),
        (Relation::IsNot, _) => unequal::post(compiler, &terms, constant),
        (Relation::Is, _) => {
            compiler.announce_sum(&terms, constant, Lit::TRUE);
            compiler.announce_sum(&Terms::from_iter(terms.iter().copied().map(turned)), -constant, Lit::TRUE);
            match terms[..] {
                [a, b] => post_equal(compiler, a, Handle { offset: constant, ..turned(b) }),
                _ => post_bounds::<true>(compiler, &terms, constant),
            }
        }
    }
    Ok(())
}

/// Requires the first inequality if `condition` holds, and the second if not.
pub(super) fn post_either(
    compiler: &mut Compiler,
    condition: Lit,
    both: [Inequality; 2],
) -> Result<(), ModelError> {
    let ((yes, most, _), (no, otherwise, _)) = (both[0].normalise(compiler)?, both[1].normalise(compiler)?);
    if let Some([x, y]) = difference(&yes).filter(|&[x, y]| difference(&no) == Some([y, x])) {
        compiler.announce_sum(&yes, most, condition);
        compiler.announce_sum(&no, otherwise, !condition);
        let subject = compiler.plain(condition.var);
        compiler.add(Difference { views: [x, y], condition, subject, most: [most, otherwise] });
        return Ok(());
    }
    [(condition, yes, most), (!condition, no, otherwise)].into_iter().try_for_each(|(guard, terms, most)| {
        compiler.when(guard, |compiler| {
            post_at_most(compiler, &terms, most);
            Ok(())
        })
    })
}

fn post_at_most(compiler: &mut Compiler, terms: &[Handle], most: i64) {
    if terms.len() <= 1 {
        return compiler.clause([only(terms).at_most(most)]);
    }
    compiler.announce_sum(terms, most, Lit::TRUE);
    match difference(terms) {
        Some(views) if compiler.is_guarded() || !short::accepts(terms) => {
            compiler.taking_guard(|compiler, condition| {
                compiler.add(Difference {
                    views,
                    condition,
                    subject: compiler.plain(condition.var),
                    most: [most],
                });
            })
        }
        _ => post_bounds::<false>(compiler, terms, most),
    }
}

fn post_bounds<const IS_EQUATION: bool>(compiler: &mut Compiler, terms: &[Handle], constant: i64) {
    let general = bounds::Bounds::<IS_EQUATION> { terms: terms.into(), constant };
    if short::accepts(terms) && !compiler.is_long(terms) {
        compiler.add(short::Short::new(general));
    } else {
        compiler.add(general);
    }
}

/// The plain views `x` and `y`, if the terms are `x - y`.
fn difference(terms: &[Handle]) -> Option<[Handle; 2]> {
    match *terms {
        [x, y] | [y, x] if (x.scale, y.scale) == (1, -1) => Some([x, turned(y)]),
        _ => None,
    }
}

fn only(terms: &[Handle]) -> Handle {
    terms.first().copied().unwrap_or(Handle::constant(0))
}

fn turned(term: Handle) -> Handle {
    Handle { scale: -term.scale, ..term }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 || a == 1 { a } else { gcd(b, a % b) }
}
