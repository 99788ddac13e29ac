//! A constraint as plain data: its kind with its constants, and its variables.

use std::fmt;
use std::sync::Arc;

use super::custom::Custom;
use super::graph::Topology;
use crate::compile::{Compiled, Families, Occurrences};
use crate::consistency::Consistency;
use crate::propagator::Propagator;
use crate::store::Handle;
use crate::table::{Automaton, Table};
use crate::variable::{Domain, Literal, Relation, Var};

/// A relation between variables, ready for [`Model::post`](crate::Model::post). `!` negates it.
///
/// The [crate's front page](crate#constraints) lists the functions that make one.
///
/// ```
/// # use quandary_engine::*;
/// let seats = Model::new().vars(3, 1..=3);
/// let rule = all_different(&seats);
/// assert!(matches!(rule.kind(), Kind::AllDifferent(_)));
/// assert_eq!(rule.vars(), seats);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Constraint {
    pub(crate) kind: Kind,
    pub(crate) vars: Arc<[Var]>,
}

/// For each of some variables, the comparison with a constant that makes it a literal.
pub type Comparisons = Arc<[(Relation, i64)]>;

/// What a [`Constraint`] says of its [variables](Constraint::vars). Where there is a result, it is the last of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// [`all_different_with`](crate::all_different_with).
    AllDifferent(Consistency),
    /// [`distinct_sum`](crate::distinct_sum).
    DistinctSum,
    /// The sum of the first variables, less the sum of the others, compares with a constant.
    Linear {
        /// How many are added.
        added: usize,
        /// How the difference compares.
        relation: Relation,
        /// What it is compared with.
        constant: i64,
    },
    /// [`any_of`](crate::any_of).
    AnyOf(Comparisons),
    /// [`odd`](crate::odd).
    Odd(Comparisons),
    /// [`member`](crate::member).
    Member(Domain),
    /// The opposite of a kind.
    Not(Arc<Kind>),
    /// A kind holds of the other variables if the last compares so with a constant.
    OnlyIf(Arc<Kind>, Relation, i64),
    /// A kind holds of the other variables exactly when the last compares so with a constant.
    Iff(Arc<Kind>, Relation, i64),
    /// [`element`](crate::element): the index, the items and the result.
    Element,
    /// [`table`](crate::table()).
    Table(Table),
    /// [`table_row`](crate::table_row), whose result is the row.
    TableRow(Table),
    /// [`regular`](crate::regular).
    Regular(Automaton),
    /// [`count`](crate::count): the value, the variables that may equal it, and how many do.
    Count,
    /// [`cardinality`](crate::cardinality), by ascending value.
    Cardinality(Arc<[Occurrences]>),
    /// [`minimum`](crate::minimum).
    Minimum,
    /// [`maximum`](crate::maximum).
    Maximum,
    /// [`absolute`](crate::absolute).
    Absolute,
    /// [`product`](crate::product).
    Product,
    /// [`quotient`](crate::quotient).
    Quotient,
    /// [`remainder`](crate::remainder).
    Remainder,
    /// [`inverse`](crate::inverse).
    Inverse {
        /// The length of the first list.
        split: usize,
    },
    /// [`lex_less`](crate::lex_less) or [`lex_at_most`](crate::lex_at_most).
    Lex {
        /// The length of the first list.
        split: usize,
        /// Whether the lists must differ.
        is_strict: bool,
    },
    /// [`circuit`](crate::circuit).
    Circuit,
    /// [`subcircuit`](crate::subcircuit).
    Subcircuit,
    /// [`all_different_except`](crate::all_different_except).
    AllDifferentExcept(Domain),
    /// [`all_unlike`](crate::all_unlike).
    AllUnlike(Families),
    /// [`nvalue`](crate::nvalue).
    NValue,
    /// [`value_precede_chain`](crate::value_precede_chain).
    ValuePrecedence(Arc<[i64]>),
    /// [`bin_packing`](crate::bin_packing), with the sizes: each item's bin, and then the loads.
    BinPacking(Arc<[i64]>),
    /// [`disjunctive`](crate::disjunctive): each interval's start, its duration and the variable of its presence.
    Disjunctive(Comparisons),
    /// [`cumulative`](crate::cumulative): the intervals likewise, their demands, and the capacity.
    Cumulative(Comparisons),
    /// [`diffn`](crate::diffn): two such intervals for each box.
    Diffn(Comparisons),
    /// [`connected`](crate::connected).
    Connected(Topology),
    /// [`tree`](crate::tree).
    Tree(Topology),
    /// [`path`](crate::path), whose two ends come last.
    Path(Topology),
    /// [`predicate`](crate::predicate).
    Predicate(Test),
    /// Any other [`Propagator`].
    Custom(Custom),
}

/// The closure of a [`predicate`](crate::predicate).
#[derive(Clone)]
pub struct Test(pub(super) Arc<Closure>);

type Closure = dyn Fn(&[i64]) -> bool + Send + Sync;

impl Test {
    /// Whether the closure accepts these values.
    pub fn accepts(&self, values: &[i64]) -> bool {
        (self.0)(values)
    }
}

impl fmt::Debug for Test {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Test")
    }
}

impl Constraint {
    pub(super) fn new(kind: Kind, vars: impl Into<Arc<[Var]>>) -> Self {
        Constraint { kind, vars: vars.into() }
    }

    /// What it says, with its constants.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Its variables, views and constant arguments, in the order that its kind describes.
    pub fn vars(&self) -> &[Var] {
        &self.vars
    }

    /// The same constraint about other variables.
    pub fn map_vars(&self, map: impl FnMut(Var) -> Var) -> Constraint {
        Constraint { kind: self.kind.clone(), vars: self.vars.iter().copied().map(map).collect() }
    }

    /// Its views, if it is an `all_different` in which no variable and no constant comes twice.
    pub(crate) fn differing_views(&self, compiled: &Compiled) -> Option<Vec<Handle>> {
        let Kind::AllDifferent(_) = self.kind else { return None };
        let views = Vec::from_iter(self.vars.iter().map(|&var| compiled.variables.expect(var)));
        let mut keys =
            Vec::from_iter(views.iter().map(|view| (view.var, if view.var == 0 { view.offset } else { 0 })));
        keys.sort_unstable();
        keys.is_sorted_by(|a, b| a != b).then_some(views)
    }

    /// Its literals, if it is a clause.
    pub fn literals(&self) -> Option<impl Iterator<Item = Literal>> {
        let Kind::AnyOf(comparisons) = &self.kind else { return None };
        Some(
            self.vars
                .iter()
                .zip(&**comparisons)
                .map(|(var, &(relation, value))| var.compare(relation, value)),
        )
    }
}

impl<P: Propagator> From<P> for Constraint {
    fn from(propagator: P) -> Constraint {
        let (custom, vars) = Custom::new(propagator);
        Constraint::new(Kind::Custom(custom), vars)
    }
}

impl Kind {
    /// The kind under all negations and conditions.
    pub(crate) fn innermost(&self) -> &Kind {
        match self {
            Kind::Not(kind) | Kind::OnlyIf(kind, ..) | Kind::Iff(kind, ..) => kind.innermost(),
            kind => kind,
        }
    }

    /// The name of the function that makes it or, under a condition, of what is conditional.
    pub fn name(&self) -> &'static str {
        match self {
            Kind::AllDifferent(_) => "all_different",
            Kind::DistinctSum => "distinct_sum",
            Kind::Linear { relation: Relation::Is, .. } => "equals",
            Kind::Linear { relation: Relation::IsNot, .. } => "differs_from",
            Kind::Linear { relation: Relation::AtMost, constant: -1, .. } => "less_than",
            Kind::Linear { relation: Relation::AtMost, .. } => "at_most",
            Kind::Linear { relation: Relation::AtLeast, constant: 1, .. } => "greater_than",
            Kind::Linear { relation: Relation::AtLeast, .. } => "at_least",
            Kind::AnyOf(_) => "any_of",
            Kind::Not(kind) if matches!(**kind, Kind::AnyOf(_)) => "all_of",
            Kind::Not(kind) if matches!(**kind, Kind::Table(_)) => "forbidden",
            Kind::Not(kind) | Kind::OnlyIf(kind, ..) | Kind::Iff(kind, ..) => kind.name(),
            Kind::Odd(_) => "odd",
            Kind::Member(_) => "member",
            Kind::Element => "element",
            Kind::Table(_) => "table",
            Kind::TableRow(_) => "table_row",
            Kind::Regular(_) => "regular",
            Kind::Count => "count",
            Kind::Cardinality(_) => "cardinality",
            Kind::Minimum => "minimum",
            Kind::Maximum => "maximum",
            Kind::Absolute => "absolute",
            Kind::Product => "product",
            Kind::Quotient => "quotient",
            Kind::Remainder => "remainder",
            Kind::Inverse { .. } => "inverse",
            Kind::Lex { is_strict: true, .. } => "lex_less",
            Kind::Lex { is_strict: false, .. } => "lex_at_most",
            Kind::Circuit => "circuit",
            Kind::Subcircuit => "subcircuit",
            Kind::AllDifferentExcept(_) => "all_different_except",
            Kind::AllUnlike(_) => "all_unlike",
            Kind::NValue => "nvalue",
            Kind::ValuePrecedence(_) => "value_precede_chain",
            Kind::BinPacking(_) => "bin_packing",
            Kind::Disjunctive(_) => "disjunctive",
            Kind::Cumulative(_) => "cumulative",
            Kind::Diffn(_) => "diffn",
            Kind::Connected(_) => "connected",
            Kind::Tree(_) => "tree",
            Kind::Path(_) => "path",
            Kind::Predicate(_) => "predicate",
            Kind::Custom(custom) => custom.name(),
        }
    }
}
