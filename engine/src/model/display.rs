//! A model as text, for people to read.

use std::fmt::{self, Display, Formatter};

use super::Model;
use crate::consistency::Consistency;
use crate::constraints::{Constraint, Kind};
use crate::variable::{Literal, Relation, Substitution, Var};

impl Display for Model {
    /// One line for each variable and each constraint, with its label, and then the objective.
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (var, (_, domain)) in self.variables().zip(&self.variables[1..]) {
            writeln!(out, "{} in {domain}", self.show_var(var))?;
        }
        for posted in &self.constraints {
            let label =
                posted.get_label().map_or(String::new(), |label| format!("{}: ", label.escape_debug()));
            writeln!(out, "{label}{}", self.show_constraint(posted.constraint()))?;
        }
        self.goal.objective.iter().try_for_each(|objective| {
            let verb = if objective.is_maximised { "maximise" } else { "minimise" };
            writeln!(out, "{verb} {}", self.show_var(objective.var))
        })
    }
}

impl Model {
    /// A variable or a view as text, by its [name](Self::name) if it has one.
    pub fn show_var(&self, var: Var) -> String {
        let (own, base) = (self.resolve(var), self.resolve(var.base()));
        // A variable that presolve replaced keeps its number, and so does one that it kept.
        if !self.owns(var) || !base.is_plain() {
            return format!("{var:?}");
        }
        let Some(name) = self.names.get(&own.index) else {
            let source = Substitution::source(self.substitution.as_deref(), base);
            return format!("{:?}", Var { scale: var.scale, offset: var.offset, ..source });
        };
        let scale = if var.scale == 1 { String::new() } else { format!("{}*", var.scale) };
        let offset = if var.offset == 0 { String::new() } else { format!("{:+}", var.offset) };
        format!("{scale}{}{offset}", name.escape_debug())
    }

    /// A literal as text. That of a Boolean is its name, or `not` and its name.
    pub fn show(&self, literal: Literal) -> String {
        let (var, [if_0, if_1]) = (literal.var(), [0, 1].map(|value| literal.accepts(value)));
        if var.index == 0 {
            literal.accepts(var.offset).to_string()
        } else if var.is_plain() && self.bounds(var) == Some((0, 1)) && if_0 != if_1 {
            format!("{}{}", if if_1 { "" } else { "not " }, self.show_var(var))
        } else {
            format!("{} {} {}", self.show_var(var), literal.relation(), literal.value())
        }
    }

    /// A constraint as text.
    pub fn show_constraint(&self, constraint: &Constraint) -> String {
        self.show_kind(constraint.kind(), constraint.vars())
    }

    fn show_intervals(&self, vars: &[Var], presences: &[(Relation, i64)]) -> String {
        let intervals = vars.chunks(3).zip(presences).map(|(vars, &(relation, value))| {
            let condition = Some(self.show(vars[2].compare(relation, value))).filter(|shown| shown != "true");
            let condition = condition.map_or(String::new(), |shown| format!(" if {shown}"));
            format!("{} for {}{condition}", self.show_var(vars[0]), self.show_var(vars[1]))
        });
        format!("[{}]", Vec::from_iter(intervals).join(", "))
    }

    fn show_kind(&self, kind: &Kind, vars: &[Var]) -> String {
        let join =
            |vars: &[Var], between| Vec::from_iter(vars.iter().map(|&var| self.show_var(var))).join(between);
        let list = |vars: &[Var]| format!("[{}]", join(vars, ", "));
        let (others, last) = vars.split_at(vars.len().saturating_sub(1));
        let conditional = |inner: &Kind, word: &str, relation: Relation, value: i64| {
            format!(
                "({}) {word} {}",
                self.show_kind(inner, others),
                self.show(last[0].compare(relation, value))
            )
        };
        let literals = |comparisons: &[(Relation, i64)], between| {
            let literals =
                vars.iter().zip(comparisons).map(|(var, &(relation, value))| var.compare(relation, value));
            Vec::from_iter(literals.map(|literal| self.show(literal))).join(between)
        };
        let arguments = match *kind {
            Kind::Linear { added, relation, constant } => {
                let side = |vars: &[Var]| if vars.is_empty() { "0".to_owned() } else { join(vars, " + ") };
                let (left, right) = (side(&vars[..added]), side(&vars[added..]));
                return match (relation, constant) {
                    _ if added == vars.len() => format!("{left} {relation} {constant}"),
                    (Relation::AtMost, -1) => format!("{left} < {right}"),
                    (Relation::AtLeast, 1) => format!("{left} > {right}"),
                    (_, 0) => format!("{left} {relation} {right}"),
                    _ => format!("{left} {relation} {right} + {constant}"),
                };
            }
            Kind::AnyOf(ref comparisons) if !vars.is_empty() => return literals(comparisons, " or "),
            Kind::Not(ref inner) => return format!("not ({})", self.show_kind(inner, vars)),
            Kind::OnlyIf(ref inner, relation, value) => return conditional(inner, "if", relation, value),
            Kind::Iff(ref inner, relation, value) => return conditional(inner, "iff", relation, value),
            Kind::AllDifferent(consistency) if consistency > Consistency::Forward => {
                format!("{}, {consistency:?}", list(vars))
            }
            Kind::Member(ref values) => return format!("{} in {values}", join(vars, "")),
            Kind::Odd(ref comparisons) => format!("[{}]", literals(comparisons, ", ")),
            Kind::AllDifferentExcept(ref exempt) => format!("{}, {exempt}", list(vars)),
            Kind::ValuePrecedence(ref values) => format!("{values:?}, {}", list(vars)),
            Kind::BinPacking(ref sizes) => {
                format!("{}, {sizes:?}, {}", list(&vars[..sizes.len()]), list(&vars[sizes.len()..]))
            }
            Kind::Disjunctive(ref presences) | Kind::Diffn(ref presences) => {
                self.show_intervals(vars, presences)
            }
            Kind::Cumulative(ref presences) => {
                let demands = list(&others[3 * presences.len()..]);
                format!("{}, {demands}, {}", self.show_intervals(vars, presences), join(last, ""))
            }
            Kind::Connected(ref graph) | Kind::Tree(ref graph) | Kind::Path(ref graph) => {
                let ends =
                    vars[graph.comparisons.len()..].iter().map(|&end| format!(", {}", self.show_var(end)));
                format!(
                    "[{}], {:?}{}",
                    literals(&graph.comparisons, ", "),
                    graph.edges(),
                    String::from_iter(ends)
                )
            }
            Kind::DistinctSum | Kind::Minimum | Kind::Maximum | Kind::NValue => {
                format!("{}, {}", list(others), join(last, ""))
            }
            Kind::Element => format!("{}, {}, {}", join(&vars[..1], ""), list(&others[1..]), join(last, "")),
            Kind::Count => format!("{}, {}, {}", list(&others[1..]), join(&vars[..1], ""), join(last, "")),
            Kind::Table(ref rows) => format!("{}, {} rows", list(vars), rows.len()),
            Kind::TableRow(ref rows) => format!("{}, {} rows, {}", list(others), rows.len(), join(last, "")),
            Kind::Regular(ref automaton) => format!("{}, {} states", list(vars), automaton.states),
            Kind::Cardinality(ref limits) => {
                let limits =
                    limits.iter().map(|limit| format!("({}, {}..={})", limit.value, limit.least, limit.most));
                format!("{}, [{}]", list(vars), Vec::from_iter(limits).join(", "))
            }
            Kind::Inverse { split } | Kind::Lex { split, .. } => {
                format!("{}, {}", list(&vars[..split]), list(&vars[split..]))
            }
            Kind::Absolute | Kind::Product | Kind::Quotient | Kind::Remainder => join(vars, ", "),
            _ => list(vars),
        };
        format!("{}({arguments})", kind.name())
    }
}
