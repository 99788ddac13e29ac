//! Builds the search tree from a search's events, and writes it in Graphviz's DOT.

use quandary_puzzle::text::printable;
use quandary_puzzle::{Action, Event};

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// It was still in force when the record ended.
    Open,
    Undone,
    DeadEnd,
    /// It is on the path to a solution.
    Fruitful,
    Solution,
}

struct Node {
    label: String,
    parent: Option<usize>,
    fate: Fate,
    is_guess: bool,
}

/// A node for each puzzle, guess and restart, up to a number of nodes.
pub(super) struct Tree {
    size: usize,
    nodes: Vec<Node>,
    /// The node at each depth of the search's path; `None` for those that did not fit.
    path: Vec<Option<usize>>,
    guesses: u64,
}

impl Tree {
    pub(super) fn new(size: usize) -> Self {
        Self { size, nodes: Vec::new(), path: Vec::new(), guesses: 0 }
    }

    pub(super) fn follow(&mut self, event: &Event) {
        let depth = event.depth();
        match event.action() {
            Action::Start => {
                self.path.clear();
                self.grow(format!("puzzle {}", event.subject()), false);
            }
            Action::Guess => {
                self.guesses += 1;
                self.leave(depth);
                self.grow(event.subject().to_owned(), true);
            }
            Action::Undo => self.leave(depth + 1),
            Action::Restart => {
                self.leave(depth + 1);
                // Each round hangs from the node that the search returned to, or from the round before.
                self.grow("restart".to_owned(), false);
                self.path.swap_remove(depth);
            }
            Action::Fail => {
                let leaf = self.path.last().copied().flatten().filter(|&node| node + 1 == self.nodes.len());
                let is_whole = self.nodes.len() < self.size;
                if let Some(node) = leaf.filter(|&node| is_whole && self.nodes[node].fate == Fate::Open) {
                    self.nodes[node].fate = Fate::DeadEnd;
                }
            }
            Action::Solve => {
                for node in self.path.iter().flatten() {
                    let fate = &mut self.nodes[*node].fate;
                    *fate = if *fate == Fate::Solution { *fate } else { Fate::Fruitful };
                }
                if let Some(&Some(node)) = self.path.last() {
                    self.nodes[node].fate = Fate::Solution;
                }
            }
            _ => {}
        }
    }

    fn grow(&mut self, label: String, is_guess: bool) {
        let (parent, fits) = (self.path.last().copied().flatten(), self.nodes.len() < self.size);
        self.path.push(fits.then_some(self.nodes.len()));
        self.nodes.extend(fits.then_some(Node { label, parent, fate: Fate::Open, is_guess }));
    }

    /// Makes the path this long. The engine may rewrite it after a solution, so it can also be too short.
    fn leave(&mut self, length: usize) {
        for node in self.path.iter().skip(length).flatten() {
            let fate = &mut self.nodes[*node].fate;
            *fate = if *fate == Fate::Open { Fate::Undone } else { *fate };
        }
        self.path.resize(length, self.path.last().copied().flatten());
    }

    /// Nothing, if no puzzle was searched.
    pub(super) fn to_dot(&self) -> String {
        if self.nodes.is_empty() {
            return String::new();
        }
        let (shown, all) = (self.nodes.iter().filter(|node| node.is_guess).count(), self.guesses);
        let extent =
            if shown as u64 == all { format!("all {all}") } else { format!("the first {shown} of {all}") };
        let mut out = format!(
            "digraph search {{\n  \
             graph [label=\"{extent} guesses; red: dead end, grey: undone, green: solution\", labelloc=t, \
             fontname=Helvetica, ordering=out, nodesep=0.15, ranksep=0.25];\n  \
             node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, fontsize=11, \
             height=0.25];\n  \
             edge [arrowhead=none];\n"
        );
        for (index, Node { label, parent, fate, .. }) in self.nodes.iter().enumerate() {
            let fill = match fate {
                Fate::Open => "white",
                Fate::Undone => "gray90",
                Fate::DeadEnd => "lightcoral",
                Fate::Fruitful => "honeydew2",
                Fate::Solution => "palegreen3",
            };
            let label = printable(label).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
            out += &format!("  n{index} [label=\"{label}\", fillcolor={fill}];\n");
            out.extend(parent.map(|parent| format!("  n{parent} -> n{index};\n")));
        }
        out + "}\n"
    }
}
