//! The bounds of a product and of its factors, worked out in 128 bits.

use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Domains, Event, Handle, Lit, Narrowed};

#[derive(Clone)]
struct Product {
    factors: [Handle; 2],
    result: Handle,
}

pub(super) fn post(compiler: &mut Compiler, a: Handle, b: Handle, result: Handle) {
    if a == b {
        compiler.clause([result.at_least(0)]);
    }
    compiler.add(Product { factors: [a, b], result });
}

fn bounds(domains: &Domains, view: Handle) -> [i128; 2] {
    [domains.min(view).into(), domains.max(view).into()]
}

fn at_least(view: Handle, bound: i128) -> Lit {
    i64::try_from(bound).map_or(if bound < 0 { Lit::TRUE } else { Lit::FALSE }, |bound| view.at_least(bound))
}

/// Keeps `view` between the least and greatest of `ends`, which follow from the bounds of `a` and `b`.
///
/// Where both are non-negative, each limit needs only one bound of each; `b_raises` says which of `b`'s.
fn enclose(
    domains: &mut Narrowing,
    view: Handle,
    ends: [(i128, i128); 4],
    (a, b): (Handle, Handle),
    b_raises: bool,
) -> Narrowed {
    let (low, high) = ends.into_iter().fold(ends[0], |(low, high), end| (low.min(end.0), high.max(end.1)));
    let (lower, upper) = (at_least(view, low), !at_least(view, high + 1));
    if domains.holds(lower) && domains.holds(upper) {
        return Ok(());
    }
    let [a_min, a_max, b_min, b_max] =
        [domains.lower(a), domains.upper(a), domains.lower(b), domains.upper(b)];
    if domains.min(a) < 0 || domains.min(b) < 0 {
        domains.deduce(lower, [a_min, a_max, b_min, b_max])?;
        return domains.deduce(upper, [a_min, a_max, b_min, b_max]);
    }
    let (a_sign, b_sign) = (a.at_least(0), b.at_least(i64::from(!b_raises)));
    let (for_lower, for_upper) = if b_raises { (b_min, b_max) } else { (b_max, b_min) };
    domains.deduce(lower, [a_min, for_lower, b_sign])?;
    domains.deduce(upper, [a_max, for_upper, a_sign, b_sign])
}

impl Product {
    /// Narrows `factor` to the result divided by `other`.
    fn divide(&self, domains: &mut Narrowing, factor: Handle, other: Handle) -> Narrowed {
        let result = self.result;
        if !domains.contains(result, 0) {
            domains.deduce(other.is_not(0), [result.is_not(0)])?;
        }
        let ([min, max], [low, high]) = (bounds(domains, result), bounds(domains, other));
        if low <= 0 && high >= 0 {
            if domains.contains(other, 0) {
                return Ok(());
            }
            let (size, reason) =
                (min.abs().max(max.abs()), [domains.lower(result), domains.upper(result), other.is_not(0)]);
            domains.deduce(at_least(factor, -size), reason)?;
            return domains.deduce(!at_least(factor, size + 1), reason);
        }
        let rounded = |top: i128, bottom: i128| {
            let (top, bottom) = (top * bottom.signum(), bottom.abs());
            (-(-top).div_euclid(bottom), top.div_euclid(bottom))
        };
        let ends = [rounded(min, low), rounded(min, high), rounded(max, low), rounded(max, high)];
        enclose(domains, factor, ends, (result, other), false)
    }
}

impl Propagator for Product {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&self.factors, Event::Bounds);
        scope.wake_on(&[self.result], Event::Bounds);
    }

    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        let [a, b] = self.factors;
        let ([a_min, a_max], [b_min, b_max]) = (bounds(domains, a), bounds(domains, b));
        let ends = [a_min * b_min, a_min * b_max, a_max * b_min, a_max * b_max].map(|end| (end, end));
        enclose(domains, self.result, ends, (a, b), true)?;
        self.divide(domains, a, b)?;
        self.divide(domains, b, a)
    }
}
