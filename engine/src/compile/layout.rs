//! Gives each variable a form, and its place among the store's cells.

use std::sync::Arc;

use crate::bits::is_single;
use crate::store::{Bits, Domains, Form, Handle, Interval, Lit, Op};
use crate::variable::{Domain, Literal, Mistake, ModelError, Relation, Substitution, Var};

/// A plain range wider than this is an interval, which moves a bound in constant time.
const WIDEST_RANGE_AS_BITS: u64 = 256;
/// A set with gaps is a bitset while it has at most this span.
const WIDEST_SET_AS_BITS: u64 = 1 << 14;

/// What is known of how a variable will be narrowed.
#[derive(Clone, Copy)]
pub(crate) enum Use {
    Any,
    /// Value by value.
    Index,
    /// By its bounds.
    Number,
    /// It numbers so many rows of a table, and keeps its values as they are.
    Rows(usize),
}

/// How a stored variable relates to the model's.
#[derive(Clone, Copy, Debug, Default)]
struct Placement {
    maker: u32,
    /// As in a [`Handle`].
    tag: u32,
    /// The declared value whose internal value is 0.
    origin: i64,
    min: i64,
    max: i64,
}

/// Translates between the model's variables and the store's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variables {
    placements: Vec<Placement>,
    /// What became of the user's variables, if the model was presolved.
    pub substitution: Option<Arc<Substitution>>,
}

impl Variables {
    pub fn view(&self, var: Var) -> Result<Handle, ModelError> {
        if var == Var::OVERFLOWED {
            return Err(ModelError::overflow());
        }
        let placed = self.placements.get(var.index as usize).filter(|placed| placed.maker == var.model);
        let Some(placed) = placed else { return self.view_of_replaced(var) };
        let shown = |value: i64| {
            i64::try_from(i128::from(value) * i128::from(var.scale) + i128::from(var.offset))
                .map_err(|_| ModelError::overflow())
        };
        shown(placed.min).and(shown(placed.max))?;
        Ok(Handle { var: var.index, tag: placed.tag, scale: var.scale, offset: shown(placed.origin)? })
    }

    /// The view of a variable of the model that this one was presolved from.
    fn view_of_replaced(&self, var: Var) -> Result<Handle, ModelError> {
        let image = self.substitution.as_ref().and_then(|substitution| substitution.image(var));
        let inner = self.view(image.ok_or_else(ModelError::foreign)?)?;
        let Placement { origin, min, max, .. } = self.placements[inner.var as usize];
        let shown = |value: i64| i64::try_from(var.at(inner.external(value - origin))).ok();
        let scale = if inner.var == 0 { Some(1) } else { inner.scale.checked_mul(var.scale) };
        let parts = shown(min).and(shown(max)).and(scale).zip(shown(origin));
        parts.map(|(scale, offset)| Handle { scale, offset, ..inner }).ok_or_else(ModelError::overflow)
    }

    pub fn lit(&self, literal: Literal) -> Result<Lit, ModelError> {
        Ok(self.view(literal.var())?.compare(literal.relation(), literal.value()))
    }

    /// The view of a variable that a caller hands in after compiling.
    ///
    /// # Panics
    /// If the variable belongs to another model, or its arithmetic overflows.
    #[track_caller]
    pub fn expect(&self, var: Var) -> Handle {
        self.view(var).unwrap_or_else(|error| panic!("{}", error.at(format!("{var:?}"))))
    }

    /// The literal that a caller hands in after compiling. It panics as [`expect`](Self::expect) does.
    #[track_caller]
    pub fn expect_lit(&self, literal: Literal) -> Lit {
        self.expect(literal.var()).compare(literal.relation(), literal.value())
    }

    /// The declared value of a variable's internal value 0.
    pub fn origin(&self, var: u32) -> i64 {
        self.placements[var as usize].origin
    }

    /// The model's name for a stored variable.
    pub fn var(&self, var: u32) -> Var {
        Substitution::source(self.substitution.as_deref(), Var::new(self.placements[var as usize].maker, var))
    }

    /// The public form of a decision, or of its opposite.
    pub fn literal(&self, lit: Lit) -> Literal {
        let placed = self.placements[lit.var as usize];
        let lowest = |mask: u64| i64::from(mask.trailing_zeros());
        let (relation, internal) = match lit.op {
            Op::In if is_single(lit.data) => (Relation::Is, lowest(lit.data)),
            Op::In if is_single(!lit.data) => (Relation::IsNot, lowest(!lit.data)),
            Op::In if lit.data & 1 == 0 => (Relation::AtLeast, lowest(lit.data)),
            Op::In => (Relation::AtMost, lowest(!lit.data) - 1),
            Op::AtLeast => (Relation::AtLeast, lit.value()),
            Op::AtMost => (Relation::AtMost, lit.value()),
            Op::Is => (Relation::Is, lit.value()),
            Op::IsNot => (Relation::IsNot, lit.value()),
        };
        self.var(lit.var).compare(relation, placed.origin.wrapping_add(internal))
    }
}

/// The declared domains, as they are being laid out.
#[derive(Default)]
pub(crate) struct Layout {
    pub variables: Variables,
    pub domains: Domains,
}

impl Layout {
    /// Room for `count` variables, each fixed until it is placed.
    pub fn new(count: usize) -> Self {
        let domains =
            Domains { forms: vec![Form::Small; count].into(), cells: vec![1; 2 * count], holes: Vec::new() };
        Layout { variables: Variables { placements: Vec::with_capacity(count), substitution: None }, domains }
    }

    /// How many variables have been placed.
    pub fn len(&self) -> u32 {
        self.variables.placements.len() as u32
    }

    /// Places the next variable.
    pub fn place(&mut self, maker: u32, domain: &Domain, usage: Use) -> Result<Handle, ModelError> {
        let empty =
            || ModelError::new(Mistake::EmptyDomain, "its domain is empty; give it at least one value");
        let (min, max) = domain.bounds().ok_or_else(empty)?;
        let span = max.abs_diff(min);
        if span > u64::MAX - 8 {
            return Err(ModelError::new(Mistake::Overflow, "its domain spans all of i64; use a smaller one"));
        }
        let widest = match (usage, domain.runs().len()) {
            (Use::Index, _) | (_, 2..) => WIDEST_SET_AS_BITS,
            (Use::Number, _) => 64,
            _ => WIDEST_RANGE_AS_BITS,
        };
        let (origin, width) = match usage {
            Use::Rows(rows) if min >= 0 && (max as u64) < rows as u64 => (0, Some(rows)),
            _ if span > 1 << 62 => (min.midpoint(max), None),
            _ => (min, (span < widest).then_some(span as usize + 1)),
        };
        let runs = domain.runs().iter().map(|run| (run.0 - origin, run.1 - origin));
        let (var, bounds) = (self.variables.placements.len(), (min - origin, max - origin));
        let form = self.store(var, Domain::from_runs(runs), bounds, width.map(|width| width.div_ceil(64)));

        Arc::get_mut(&mut self.domains.forms).expect("the forms are not yet shared")[var] = form;
        let plain = self.domains.plain(var as u32);
        self.variables.placements.push(Placement { maker, tag: plain.tag, origin, min, max });
        Ok(Handle { offset: origin, ..plain })
    }

    /// Writes a domain of internal values in this many words, or else as an interval.
    fn store(&mut self, var: usize, domain: Domain, (min, max): (i64, i64), words: Option<usize>) -> Form {
        if words == Some(1) {
            self.domains.cells[var] = domain.window(0);
            return Form::Small;
        }
        self.domains.cells[var] = min as u64;
        let (max_slot, cells) = (self.domains.max_slot(var as u32), &mut self.domains.cells);
        cells[max_slot] = max as u64;
        let base = cells.len();
        let Some(words) = words else {
            cells.push(0);
            self.domains.holes.push(Default::default());
            let holes = self.domains.holes.len() as u32 - 1;
            return Form::Interval(Interval {
                holes_slot: base,
                holes,
                declared: (domain.runs().len() > 1).then(|| Arc::new(domain)),
            });
        };
        cells.extend([domain.count_between(min, max), words as u64]);
        cells.extend((0..words as i64).map(|index| domain.window(index * 64)));
        cells.extend(0..words as u64);
        Form::Bits(Bits { base: base as u32, words: words as u32 })
    }
}
