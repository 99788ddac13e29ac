//! `int_pow`, as a chain of products. How long it is depends on the bounds, so it is posted once they are known.

use quandary_engine::{Literal, Model, Var, all_of, any_of, product, remainder};

use crate::bounds::range;

/// `result` is `base` to the power of `exponent`. A negative exponent gives `1 div base^-exponent`.
#[derive(Clone, Copy)]
pub(crate) struct Power {
    pub base: Var,
    pub exponent: Var,
    pub result: Var,
}

impl Power {
    pub fn vars(self) -> [Var; 3] {
        [self.base, self.exponent, self.result]
    }

    pub fn post(self, model: &mut Model) {
        let Power { base, exponent, result } = self;
        let (min, max) = range(model, result);
        let reach = min.abs().max(max.abs()).clamp(1, (i64::MAX / 2).into()) as i64;
        let longest = range(model, exponent).1.clamp(0, reach.ilog2().into()) as i64;
        // Bases of -1, 0 and 1 take any exponent.
        let parity = model.var(-1..=1);
        model.post(remainder(exponent, 2, parity));
        model.post(any_of([base.is_not(0), exponent.is_at_least(0)]));
        let large = Literal::from(model.reify(any_of([base.is_at_most(-2), base.is_at_least(2)])));
        for (case, detail, value) in [
            (base.is(1), true.into(), 1),
            (base.is(0), exponent.is(0), 1),
            (base.is(0), exponent.is_not(0), 0),
            (base.is(-1), parity.is(0), 1),
            (base.is(-1), parity.is_not(0), -1),
            (large, exponent.is_at_most(-1), 0),
        ] {
            model.post(any_of([!case, !detail, result.is(value)]));
        }
        // Any other at least doubles with each factor, so a short chain of products covers it.
        model.post(any_of([!large, exponent.is_at_most(longest)]));
        let mut power = Var::from(1);
        for step in 1..=longest {
            let is_taken = Literal::from(model.reify(all_of([large, exponent.is_at_least(step)])));
            let next = model.var(-reach..=reach);
            model.post(product(power, base, next).only_if(is_taken));
            model.post(next.equals(power).only_if(!is_taken));
            power = next;
        }
        model.post(result.equals(power).only_if(large).only_if(exponent.is_at_least(0)));
    }
}
