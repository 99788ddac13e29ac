//! The constraints that are more than a group, gathered into rules as a player knows them.

use std::sync::{Arc, Mutex};

use indexmap::{IndexMap, IndexSet};
use quandary_engine::{Constraint, Domain, Kind, Literal, Relation, Var};

use super::{Excerpt, Structure};

/// A rule with more cells than this is followed without trying its cases.
const MOST_NARROW: usize = 16;

/// What sort of rule it is, which decides how it is worded and rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Different values with this total.
    Cage(i64),
    Sum,
    Bounds,
    Pair,
    /// The cells spell one of a table's rows.
    Slot,
    /// An automaton accepts the cells.
    Line,
    Count,
    Other,
    /// It reaches over much of the grid, and says something of neighbours only, or else of the whole.
    Wide {
        is_local: bool,
    },
}

/// All the constraints with one label, and those without one that define their hidden variables.
pub(crate) struct Rule {
    pub label: String,
    pub constraints: Vec<usize>,
    pub cells: Vec<usize>,
    pub form: Form,
    pub is_implied: bool,
    /// Whether its cases are few enough to try.
    pub is_narrow: bool,
    /// For a slot, the variable that says which row it spells.
    pub row: Option<Var>,
    /// What the groups have of its cells, where that is two or more.
    pub overlaps: Vec<Vec<usize>>,
    /// Made when it is first needed.
    pub memory: Mutex<Option<Memory>>,
}

/// A rule's solver, and its latest answers.
pub(crate) struct Memory {
    pub excerpt: Excerpt,
    /// From the grid alone, and with further facts.
    pub looks: [Option<Arc<Look>>; 2],
    /// Whether some cells must have a value among them, given the facts of the first look.
    pub required: IndexMap<(Vec<usize>, usize), bool>,
}

/// What a rule allows, given some facts.
#[derive(Default)]
pub(crate) struct Look {
    pub facts: Vec<Literal>,
    /// The values left to each of its cells.
    pub left: Vec<Domain>,
    /// Whether every case was tried.
    pub is_exact: bool,
    /// For a slot, the rows that fit.
    pub rows: Vec<i64>,
    /// If it rules something out: how many ways there are to fill its cells, up to a limit.
    pub ways: u64,
    /// Likewise, a cage's sets of values, unless they are very many.
    pub combinations: Vec<Vec<i64>>,
}

/// Slots that draw their rows from one supply.
pub(crate) struct Supply {
    pub label: String,
    pub slots: Vec<usize>,
    /// The fewest and most uses of each row. `None` allows each at most once.
    pub uses: Option<IndexMap<i64, (usize, usize)>>,
}

#[derive(Default)]
pub(crate) struct Book {
    pub rules: Vec<Rule>,
    pub supplies: Vec<Supply>,
    /// For each constraint, the first of those that a player takes in with it at one glance.
    pub units: Vec<usize>,
    /// Whether rules are tied by more than the cells that they share.
    pub is_linked: bool,
}

impl Structure {
    pub fn constraint(&self, position: usize) -> &Constraint {
        self.model.constraints()[position].constraint()
    }

    /// The variables under the views of these constraints.
    pub fn bases(&self, constraints: &[usize]) -> IndexSet<Var> {
        constraints
            .iter()
            .flat_map(|&at| self.constraint(at).vars())
            .filter_map(|var| var.parts().0)
            .collect()
    }

    /// The cells that these constraints are about, in reading order.
    pub fn cells_in(&self, constraints: &[usize]) -> Vec<usize> {
        let bases = self.bases(constraints);
        let mut cells =
            Vec::from_iter(bases.iter().filter_map(|base| self.cells_over.get(base)).flatten().copied());
        cells.sort_unstable();
        cells
    }

    fn hidden_in(&self, constraints: &[usize]) -> impl Iterator<Item = Var> + use<'_> {
        self.bases(constraints).into_iter().filter(|base| !self.cells_over.contains_key(base))
    }

    /// A constraint's label, or else words for it.
    pub fn label_of(&self, position: usize) -> String {
        let posted = &self.model.constraints()[position];
        posted.get_label().map(str::to_owned).unwrap_or_else(|| match &self.cells_in(&[position])[..] {
            [] => format!("rule {}", position + 1),
            [first, .., last] if posted.constraint().vars().len() > 3 => {
                format!("the rule from {} to {}", self.cells[*first], self.cells[*last])
            }
            cells => format!("the rule on {}", self.cell_names(cells.iter().copied().take(3))),
        })
    }

    pub(super) fn read_book(&mut self) {
        if self.rules.is_empty() && self.cells_over.len() == self.cells.len() {
            return;
        }
        let posted = self.model.constraints();
        let mut gathered = IndexMap::<Result<&str, usize>, Vec<usize>>::new();
        let mut definitions = IndexMap::<Var, Vec<usize>>::new();
        // What is implied counts only under a name of its own. The rest is there for the search.
        let stated = IndexSet::<&str>::from_iter(
            posted.iter().filter(|own| !own.is_implied()).filter_map(|own| own.get_label()),
        );
        for &at in &self.rules {
            let label = posted[at].get_label();
            if posted[at].is_implied() && label.is_none_or(|label| stated.contains(label)) {
                continue;
            }
            gathered.entry(label.filter(|_| !posted[at].is_implied()).ok_or(at)).or_default().push(at);
            if label.is_none() {
                self.hidden_in(&[at]).for_each(|var| definitions.entry(var).or_default().push(at));
            }
        }
        let mut book = Book { units: (0..posted.len()).collect(), ..Book::default() };
        let mut hidden = IndexSet::new();
        book.is_linked = self.cells_over.values().any(|cells| cells.len() > 1);
        for own in gathered.into_values() {
            self.hidden_in(&own).for_each(|var| book.is_linked |= !hidden.insert(var));
            let rule = self.rule_of(self.with_definitions(&own, &definitions));
            if !matches!(rule.form, Form::Wide { .. }) {
                own.iter().for_each(|&at| book.units[at] = own[0]);
            }
            book.rules.extend((!rule.cells.is_empty()).then_some(rule));
        }
        let slots =
            book.rules.iter().enumerate().filter_map(|(slot, rule)| Some((rule.row?, slot))).collect();
        book.supplies = self.rules.iter().filter_map(|&at| self.supply_of(at, &slots)).collect();
        self.book = book;
    }

    fn with_definitions(&self, own: &[usize], definitions: &IndexMap<Var, Vec<usize>>) -> Vec<usize> {
        let (mut all, mut next) = (IndexSet::<usize>::from_iter(own.iter().copied()), 0);
        while let Some(&at) = all.get_index(next) {
            for defining in self.hidden_in(&[at]).filter_map(|var| definitions.get(&var)) {
                all.extend(defining.iter().take((own.len() + MOST_NARROW).saturating_sub(all.len())));
            }
            next += 1;
        }
        all.into_iter().collect()
    }

    fn rule_of(&self, constraints: Vec<usize>) -> Rule {
        let cells = self.cells_in(&constraints);
        let width =
            self.bases(&constraints).iter().filter(|&base| self.cells_over.contains_key(base)).count();
        let form = self.form_of(&constraints, &cells, width);
        let mut overlaps = IndexMap::<usize, Vec<usize>>::new();
        for &cell in cells.iter().filter(|_| width <= MOST_NARROW) {
            self.groups_of[cell].iter().for_each(|own| overlaps.entry(own.group).or_default().push(cell));
        }
        let overlaps: IndexSet<_> = overlaps.into_values().filter(|cells| cells.len() > 1).collect();
        // Propagation alone is exact for a table or an automaton.
        let needs_cases = !overlaps.is_empty() || !matches!(form, Form::Slot | Form::Line);
        Rule {
            label: self.label_of(constraints[0]),
            is_implied: self.model.constraints()[constraints[0]].is_implied(),
            is_narrow: width <= MOST_NARROW && needs_cases && !matches!(form, Form::Wide { .. }),
            row: self.constraint(constraints[0]).vars().last().copied().filter(|_| form == Form::Slot),
            overlaps: overlaps.into_iter().collect(),
            memory: Mutex::default(),
            constraints,
            cells,
            form,
        }
    }

    fn form_of(&self, constraints: &[usize], cells: &[usize], width: usize) -> Form {
        let all = |test: fn(&Kind) -> bool| constraints.iter().all(|&at| test(self.constraint(at).kind()));
        let are_cells =
            |vars: &[Var]| vars.len() == cells.len() && vars.iter().all(|var| self.cell_of.contains_key(var));
        if let [only] = *constraints {
            match (self.constraint(only).kind(), self.constraint(only).vars()) {
                (Kind::TableRow(_), [vars @ .., row])
                    if are_cells(vars) && self.model.domain(*row).is_some() =>
                {
                    return Form::Slot;
                }
                (Kind::DistinctSum, [vars @ .., total]) if are_cells(vars) => {
                    return total.constant().map_or(Form::Other, Form::Cage);
                }
                (Kind::Regular(_), _) => return Form::Line,
                (Kind::Count | Kind::Cardinality(_) | Kind::NValue, _) => return Form::Count,
                (Kind::Linear { .. }, _) if self.values.len() == 2 => return Form::Count,
                (Kind::Linear { relation: Relation::Is, .. }, _) => return Form::Sum,
                _ => {}
            }
        }
        if width > MOST_NARROW {
            let is_whole = |&at: &usize| self.constraint(at).vars().len() > MOST_NARROW;
            Form::Wide { is_local: !constraints.iter().any(is_whole) }
        } else if all(|kind| {
            matches!(kind, Kind::Linear { relation: Relation::AtMost | Relation::AtLeast, .. })
        }) {
            if self.values.len() == 2 { Form::Count } else { Form::Bounds }
        } else if cells.len() == 2 && self.values.len() > 2 {
            Form::Pair
        } else {
            Form::Other
        }
    }

    fn supply_of(&self, position: usize, slots: &IndexMap<Var, usize>) -> Option<Supply> {
        let uses = match self.constraint(position).kind() {
            Kind::Cardinality(uses) => {
                Some(uses.iter().map(|own| (own.value, (own.least, own.most))).collect())
            }
            Kind::AllDifferent(_) => None,
            _ => return None,
        };
        let slots = self.constraint(position).vars().iter().map(|var| slots.get(var).copied());
        Some(Supply { slots: slots.collect::<Option<_>>()?, label: self.label_of(position), uses })
    }
}
