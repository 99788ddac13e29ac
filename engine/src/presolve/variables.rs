//! What presolve knows of the variables: their domains, and a union-find of those that are views of others.

use crate::variable::{Domain, Literal, Relation, Var};

/// Values up to this far from zero can be compared and added with no risk of overflow.
const MODEST: u128 = 1 << 58;

pub(super) struct Variables {
    /// As in a model. No domain is empty, and that of a replaced variable may have values to spare.
    declared: Vec<(u32, Domain)>,
    /// What each variable equals: itself while it is *open*, and else a constant or a view of another.
    meanings: Vec<Var>,
    /// Which may not be replaced by a view.
    pub is_frozen: Vec<bool>,
    /// Whether some variable has lost its last value.
    pub is_failed: bool,
    /// How many times a variable has been narrowed or replaced, plus 1.
    pub clock: u64,
    /// What that was after each variable's last change.
    changed_at: Vec<u64>,
    /// Which have gone with the only items that mentioned them.
    is_forgotten: Vec<bool>,
}

impl Variables {
    pub fn new(declared: Vec<(u32, Domain)>) -> Self {
        let meanings = declared.iter().zip(0..).map(|((maker, domain), index)| match domain.bounds() {
            Some((min, max)) if min == max => min.into(),
            _ => Var::new(*maker, index),
        });
        let (meanings, is_frozen) = (meanings.collect(), vec![false; declared.len()]);
        let (changed_at, is_forgotten) = (vec![0; declared.len()], vec![false; declared.len()]);
        Variables { declared, meanings, is_frozen, is_failed: false, clock: 1, changed_at, is_forgotten }
    }

    pub fn var(&self, index: u32) -> Var {
        Var::new(self.declared[index as usize].0, index)
    }

    /// Whether the variable under a view has changed since the clock showed this.
    pub fn has_changed(&self, var: Var, since: u64) -> bool {
        self.changed_at.get(var.index as usize).is_some_and(|&time| time > since)
    }

    fn note_change(&mut self, var: Var) {
        self.clock += 1;
        self.changed_at[var.index as usize] = self.clock;
    }

    /// Leaves the variable under a view out of the new model. Nothing may mention it any more.
    pub fn forget(&mut self, var: Var) {
        self.is_forgotten[var.index as usize] = true;
    }

    /// All of them, from the number zero on.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Var> + '_ {
        self.declared.iter().enumerate().map(|(index, &(maker, _))| Var::new(maker, index as u32))
    }

    pub fn owns(&self, var: Var) -> bool {
        var != Var::OVERFLOWED && self.declared.get(var.index as usize).is_some_and(|own| own.0 == var.model)
    }

    /// What the variable under a view equals.
    pub fn meaning(&self, var: Var) -> Var {
        self.meanings[var.index as usize]
    }

    /// Whether the variable under a view is not replaced, fixed or forgotten.
    pub fn is_open(&self, var: Var) -> bool {
        var.index != 0 && self.meaning(var).index == var.index && !self.is_forgotten[var.index as usize]
    }

    /// The same value, as a constant or a view of an open variable, unless that overflows or it is another model's.
    #[inline(always)]
    pub fn resolve(&mut self, var: Var) -> Option<Var> {
        let is_its_own = |meaning: &Var| meaning.base() == var.base() && var.scale != 0;
        if self.meanings.get(var.index as usize).is_some_and(is_its_own) {
            Some(var)
        } else {
            self.follow(var)
        }
    }

    fn follow(&mut self, mut var: Var) -> Option<Var> {
        self.owns(var).then_some(())?;
        while self.meaning(var).index != var.index {
            // Skipping a link each time keeps chains short.
            let near = self.meaning(var);
            let far = near.over(self.meaning(near))?;
            self.meanings[var.index as usize] = far;
            var = var.over(far)?;
        }
        Some(var)
    }

    /// That of the variable under a view.
    pub fn domain(&self, var: Var) -> &Domain {
        &self.declared[var.index as usize].1
    }

    /// Those of the variable under a view.
    pub fn bounds(&self, var: Var) -> (i64, i64) {
        self.domain(var).bounds().expect("no domain is empty")
    }

    /// The least and greatest value of a view.
    pub fn range(&self, var: Var) -> (i128, i128) {
        let (min, max) = self.bounds(var);
        (var.at(min).min(var.at(max)), var.at(min).max(var.at(max)))
    }

    /// Whether a view keeps far from overflow, on each side where its variable has a bound.
    pub fn is_modest(&self, var: Var) -> bool {
        let (min, max) = self.bounds(var);
        let is_unbounded =
            |end| (end == i64::MIN || end == i64::MAX) && max.abs_diff(min) > i64::MAX as u64 / 2;
        [min, max].into_iter().all(|end| var.at(end).unsigned_abs() <= MODEST || is_unbounded(end))
    }

    /// Whether a view has both bounds, and they and its own numbers keep far from overflow.
    pub fn is_small(&self, var: Var) -> bool {
        let (min, max) = self.range(var);
        [min, max, var.scale.into(), var.offset.into()].iter().all(|number| number.unsigned_abs() <= MODEST)
    }

    /// Whether the variable under a view has just two values.
    pub fn is_boolean(&self, var: Var) -> bool {
        match *self.domain(var).runs() {
            [(min, max)] => max.abs_diff(min) == 1,
            [low, high] => low.0 == low.1 && high.0 == high.1,
            _ => false,
        }
    }

    /// Whether a literal is true for one value of a Boolean, and false for the other.
    pub fn splits(&self, literal: Literal) -> bool {
        let (min, max) = self.bounds(literal.var());
        self.is_boolean(literal.var()) && literal.holds_at(min) != literal.holds_at(max)
    }

    /// The same truth, about the plain variable where that is simple. A Boolean's literal names one of its values.
    pub fn canonical(&self, literal: Literal) -> Literal {
        let (var, (min, max)) = (literal.var(), self.bounds(literal.var()));
        if self.splits(literal) {
            return var.base().is(if literal.holds_at(min) { min } else { max });
        }
        let relation = match (var.scale, literal.relation()) {
            _ if var.index == 0 => return literal,
            (-1, Relation::AtMost) => Relation::AtLeast,
            (-1, Relation::AtLeast) => Relation::AtMost,
            (1 | -1, relation) => relation,
            _ => return literal,
        };
        let value = literal.value().checked_sub(var.offset).and_then(|value| value.checked_mul(var.scale));
        value.map_or(literal, |value| var.base().compare(relation, value))
    }

    /// Whether a literal is true, if its variable's bounds settle that.
    #[inline]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        let ((min, max), value) = (self.range(literal.var()), i128::from(literal.value()));
        let (is_true, is_false) = match literal.relation() {
            Relation::Is => (min == value && max == value, value < min || value > max),
            Relation::IsNot => (value < min || value > max, min == value && max == value),
            Relation::AtMost => (max <= value, min > value),
            Relation::AtLeast => (min >= value, max < value),
        };
        (is_true || is_false).then_some(is_true)
    }

    /// Makes a literal true. Its variable was open when its item was resolved, and may have been fixed since.
    pub fn assert(&mut self, literal: Literal) {
        self.restrict(literal.var(), &Domain::accepted_by(literal));
    }

    /// Requires such a view to lie in `allowed`.
    pub fn restrict(&mut self, var: Var, allowed: &Domain) {
        let domain = self.domain(var).intersection(&allowed.preimage(var));
        let Some((min, max)) = domain.bounds() else { return self.is_failed = true };
        if domain == *self.domain(var) {
            return;
        } else if min == max && self.is_open(var) {
            self.meanings[var.index as usize] = min.into();
        }
        self.note_change(var);
        self.declared[var.index as usize].1 = domain;
    }

    /// Replaces the open variable under a view by a view of another one.
    pub fn replace(&mut self, var: Var, meaning: Var) {
        self.restrict(meaning, &self.domain(var).clone());
        // With no value in common, views of the one could overflow at the values of the other.
        if !self.is_failed {
            self.meanings[var.index as usize] = meaning;
            self.note_change(var);
        }
    }

    /// Gives each variable some value, where there is no solution anyway.
    pub fn fix_all(&mut self) {
        for ((_, domain), meaning) in self.declared.iter_mut().zip(&mut self.meanings) {
            let value = domain.at_or_above(0).or(domain.at_or_below(0)).expect("no domain is empty");
            (*domain, *meaning) = ((value..=value).into(), value.into());
        }
    }
}
