//! Comparisons of linear expressions, brought to a normal form and given the cheapest propagator that fits.

mod bounds;
mod equal;
mod short;
mod unequal;

pub(super) use equal::{apart, follow, post_equal};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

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

/// Requires that the sum of `added` less the sum of `taken` compares so with `constant`.
pub(super) fn post(
    compiler: &mut Compiler,
    added: &[Handle],
    taken: &[Handle],
    relation: Relation,
    constant: i64,
) -> Result<(), ModelError> {
    let sign = if relation == Relation::AtLeast { -1 } else { 1 };
    let signed = added.iter().map(|&view| (view, sign)).chain(taken.iter().map(|&view| (view, -sign)));
    let (terms, constant, is_whole) = normalise(compiler, signed, i128::from(constant) * sign)?;

    match (relation, &terms[..]) {
        (Relation::Is, _) if !is_whole => compiler.clause([]),
        (Relation::IsNot, _) if !is_whole => {}
        (_, [] | [_]) => {
            let term = terms.first().copied().unwrap_or(Handle::constant(0));
            let lit: Lit = term.compare(if sign < 0 { Relation::AtMost } else { relation }, constant);
            compiler.clause([lit]);
        }
        (Relation::Is, &[a, b]) => post_equal(compiler, a, Handle { scale: -b.scale, offset: constant, ..b }),
        (Relation::IsNot, _) => unequal::post(compiler, terms, constant),
        (Relation::Is, _) => post_bounds::<true>(compiler, &terms, constant),
        _ => post_bounds::<false>(compiler, &terms, constant),
    }
    Ok(())
}

fn post_bounds<const IS_EQUATION: bool>(compiler: &mut Compiler, terms: &[Handle], constant: i64) {
    let general = bounds::Bounds::<IS_EQUATION> { terms: terms.into(), constant };
    if short::accepts(terms) && !compiler.is_long(terms) {
        compiler.add(short::Short::new(general));
    } else {
        compiler.add(general);
    }
}

/// Gives views without offsets, of distinct open variables, whose scales have no common factor. The constant is
/// rounded down to match, and the flag says that it needed no rounding. No sum of these can overflow.
fn normalise(
    compiler: &Compiler,
    signed: impl Iterator<Item = (Handle, i128)>,
    mut constant: i128,
) -> Result<(Vec<Handle>, i64, bool), ModelError> {
    let mut scales = IndexMap::<u32, i128, _>::with_capacity_and_hasher(signed.size_hint().0, FxBuildHasher);
    for (view, sign) in signed {
        constant -= sign * i128::from(compiler.value(view).unwrap_or(view.offset));
        if !compiler.is_fixed(view) {
            *scales.entry(view.var).or_default() += sign * i128::from(view.scale);
        }
    }
    scales.retain(|_, scale| *scale != 0);
    let divisor = scales.values().fold(0, |divisor, scale| gcd(divisor, scale.abs())).max(1);
    let (mut terms, mut reach) = (Vec::new(), 0_i64);
    for (&var, &scale) in &scales {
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

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
