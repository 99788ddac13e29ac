//! Linear rows that a model implies, over its variables and over indicators of their single values.

use indexmap::{IndexMap, IndexSet};

use crate::bits::ones;
use crate::compile::Compiled;
use crate::constraints::{Constraint, Kind};
use crate::model::Model;
use crate::store::{Domains, Handle, Lit, Op};
use crate::variable::Relation;

/// A row with a larger number than this is left out, since floating point would blur it.
const LARGEST: i128 = 1 << 40;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Column {
    /// A variable's internal value.
    Value(u32),
    /// 1 if a small variable has this internal value, and else 0.
    Is(u32, usize),
}

/// The sum of the terms, each a column's position and a coefficient, is at most `most`, or equals it.
pub(super) struct Row {
    pub terms: Vec<(usize, i128)>,
    pub most: i128,
    pub is_equation: bool,
}

/// What is multiplied by a coefficient in a row.
#[derive(Clone, Copy)]
enum Part {
    View(Handle),
    Truth(Lit),
}

pub(super) struct Rows<'a> {
    root: &'a Domains,
    pub columns: IndexSet<Column>,
    pub rows: Vec<Row>,
}

impl<'a> Rows<'a> {
    /// The rows of the constraints that have a linear form, and of the clauses if they are no more than `most_clauses`.
    /// With no objective to bound, only sums and counts are worth the time: learning does better on the rest.
    pub fn new(model: &Model, compiled: &Compiled, root: &'a Domains, most_clauses: usize) -> Self {
        let mut rows = Rows { root, columns: IndexSet::new(), rows: Vec::new() };
        let has_objective = compiled.objective.is_some();
        let is_sum = |kind: &Kind| {
            matches!(kind, Kind::Linear { .. } | Kind::Count | Kind::Cardinality(_) | Kind::BinPacking(_))
        };
        let constraints = model.constraints().iter().map(|posted| posted.constraint());
        for Constraint { kind, vars } in constraints.filter(|own| has_objective || is_sum(&own.kind)) {
            rows.add_constraint(
                kind,
                &Vec::from_iter(vars.iter().map(|&var| compiled.variables.expect(var))),
            );
        }
        let clauses = compiled.clauses.given().filter(|lits| !lits.iter().any(|&lit| root.holds(lit)));
        if has_objective && clauses.clone().count() <= most_clauses {
            clauses.for_each(|lits| rows.add(lits.iter().map(|&lit| (Part::Truth(lit), -1)), -1, false));
        }
        rows.tie_indicators();
        rows
    }

    fn add_constraint(&mut self, kind: &Kind, views: &[Handle]) {
        let Some((&last, others)) = views.split_last() else { return };
        let uses = |views: &[Handle], value: i64| {
            Vec::from_iter(views.iter().map(|view| (Part::Truth(view.is(value)), 1)))
        };
        let less = |view: Handle| [(Part::View(view), -1)];
        match *kind {
            Kind::Linear { added, relation, constant } if relation != Relation::IsNot => {
                let sign = if relation == Relation::AtLeast { -1 } else { 1 };
                let terms = views
                    .iter()
                    .enumerate()
                    .map(|(at, &view)| (Part::View(view), if at < added { sign } else { -sign }));
                self.add(terms, sign * i128::from(constant), relation == Relation::Is);
            }
            Kind::AllDifferent(_) | Kind::Circuit | Kind::Subcircuit => self.add_distinct(views, |_| true),
            Kind::AllDifferentExcept(ref exempt) => self.add_distinct(views, |value| !exempt.contains(value)),
            Kind::Inverse { split } => self.add_distinct(&views[..split], |_| true),
            Kind::Count if self.root.is_fixed(views[0]) => {
                self.add(uses(&others[1..], self.root.min(views[0])).into_iter().chain(less(last)), 0, true);
            }
            Kind::Cardinality(ref limits) if views.iter().all(|view| view.is_small()) => {
                limits.iter().for_each(|limit| {
                    self.add(uses(views, limit.value).into_iter(), limit.most as i128, false);
                    self.add(
                        uses(views, limit.value).into_iter().map(|own| (own.0, -1)),
                        -(limit.least as i128),
                        false,
                    );
                })
            }
            Kind::BinPacking(ref sizes) => (0..).zip(&views[sizes.len()..]).for_each(|(bin, &load)| {
                let items =
                    views.iter().zip(&**sizes).map(|(view, &size)| (Part::Truth(view.is(bin)), size.into()));
                self.add(items.chain(less(load)), 0, true);
            }),
            Kind::Element
                if views[0].is_small() && others[1..].iter().all(|&item| self.root.is_fixed(item)) =>
            {
                let (root, index) = (self.root, views[0]);
                let items = (0..)
                    .zip(&others[1..])
                    .map(|(at, &item)| (Part::Truth(index.is(at)), root.min(item).into()));
                self.add(items.chain(less(last)), 0, true);
            }
            Kind::Maximum => others.iter().for_each(|&item| self.add_order((item, 1), last)),
            Kind::Minimum => others.iter().for_each(|&item| self.add_order((last, 1), item)),
            Kind::Absolute => [1, -1].into_iter().for_each(|sign| self.add_order((views[0], sign), last)),
            _ => {}
        }
    }

    fn add_order(&mut self, (low, sign): (Handle, i128), high: Handle) {
        self.add([(Part::View(low), sign), (Part::View(high), -1)].into_iter(), 0, false);
    }

    fn add_distinct(&mut self, views: &[Handle], is_limited: impl Fn(i64) -> bool) {
        let mut takers = IndexMap::<i64, Vec<(Part, i128)>>::new();
        for &view in views.iter().filter(|view| view.is_small()) {
            let values = self.root.values(view).filter(|&value| is_limited(value));
            values.for_each(|value| takers.entry(value).or_default().push((Part::Truth(view.is(value)), 1)));
        }
        takers.into_values().for_each(|own| self.add(own.into_iter(), 1, false));
    }

    /// A variable has one value, which its indicators spell.
    fn tie_indicators(&mut self) {
        let encoded = self
            .columns
            .iter()
            .filter_map(|column| if let &Column::Is(var, _) = column { Some(var) } else { None });
        for var in encoded.collect::<IndexSet<u32>>() {
            let values = Vec::from_iter(
                ones(self.root.word(var))
                    .map(|at| (self.columns.insert_full(Column::Is(var, at)).0, at as i128)),
            );
            self.rows.push(Row {
                terms: values.iter().map(|own| (own.0, 1)).collect(),
                most: 1,
                is_equation: true,
            });
            if let Some(column) = self.columns.get_index_of(&Column::Value(var)) {
                self.rows.push(Row {
                    terms: [values, vec![(column, -1)]].concat(),
                    most: 0,
                    is_equation: true,
                });
            }
        }
    }

    /// Adds a row, unless it has no linear form or says nothing.
    fn add(&mut self, parts: impl Iterator<Item = (Part, i128)>, mut most: i128, is_equation: bool) {
        let (root, mut terms) = (self.root, IndexMap::<Column, i128>::new());
        for (part, weight) in parts {
            let mut add = |column, factor: i128| *terms.entry(column).or_default() += weight * factor;
            let constant = match part {
                Part::View(view) if root.is_fixed(view) => root.min(view).into(),
                Part::View(view) => {
                    add(Column::Value(view.var), view.scale.into());
                    view.offset.into()
                }
                Part::Truth(lit) if root.holds(lit) || root.fails(lit) => root.holds(lit).into(),
                Part::Truth(lit) if lit.op != Op::In => return,
                Part::Truth(Lit { var, data, .. }) => {
                    let (yes, no) = (root.word(var) & data, root.word(var) & !data);
                    let [first_yes, first_no] = [yes, no].map(|mask| i128::from(mask.trailing_zeros()));
                    if root.count(var) == 2 && first_yes.abs_diff(first_no) == 1 {
                        add(Column::Value(var), first_yes - first_no);
                        first_no * (first_no - first_yes)
                    } else {
                        let is_negative = no.count_ones() < yes.count_ones();
                        ones(if is_negative { no } else { yes })
                            .for_each(|at| add(Column::Is(var, at), if is_negative { -1 } else { 1 }));
                        is_negative.into()
                    }
                }
            };
            most -= weight * constant;
        }
        terms.retain(|_, weight| *weight != 0);
        let is_modest = |(&column, weight): (&Column, &i128)| {
            let (min, max) = bounds(root, column);
            weight.abs().saturating_mul(min.abs().max(max.abs())) <= LARGEST
        };
        if terms.len() > 1 && most.abs() <= LARGEST && terms.iter().all(is_modest) {
            let terms = terms
                .into_iter()
                .map(|(column, weight)| (self.columns.insert_full(column).0, weight))
                .collect();
            self.rows.push(Row { terms, most, is_equation });
        }
    }

    pub fn bounds(&self, column: Column) -> (i128, i128) {
        bounds(self.root, column)
    }
}

fn bounds(root: &Domains, column: Column) -> (i128, i128) {
    match column {
        Column::Value(var) => (root.min(root.plain(var)).into(), root.max(root.plain(var)).into()),
        Column::Is(..) => (0, 1),
    }
}
