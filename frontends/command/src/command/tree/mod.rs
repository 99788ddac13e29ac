//! Builds the search tree from a search's events, and writes it as DOT, as a picture or as a page.

mod dot;
mod page;
mod picture;

use std::path::Path;

use indicatif::HumanCount;
use quandary_puzzle::{Action, Event, Kinds};

use super::exit::Failure;
use super::extension::{self, extension};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Dot,
    Svg,
    Html,
}

impl Form {
    pub(super) fn of(path: &Path, kinds: &Kinds) -> Result<Self, Failure> {
        let what = "name a tree .svg for a picture, .html for a page, or .dot for Graphviz";
        extension::expect("--tree", path, kinds, &["dot", "gv", "svg", "html", "htm"], what)?;
        Ok(match extension(path).as_deref() {
            Some("svg") => Self::Svg,
            Some("html" | "htm") => Self::Html,
            _ => Self::Dot,
        })
    }

    /// How many nodes a tree keeps unless `--tree-size` says.
    pub(super) fn usual_size(self) -> usize {
        if self == Self::Dot { 1000 } else { 200_000 }
    }

    /// The trees under their titles; or nothing, if no puzzle was searched.
    pub(super) fn write(self, trees: &[(String, Tree)]) -> String {
        match self {
            _ if trees.iter().all(|(_, tree)| tree.nodes.is_empty()) => String::new(),
            Self::Dot => trees.iter().map(|(_, tree)| dot::of(tree)).collect(),
            Self::Svg => picture::of(trees, false),
            Self::Html => page::of(trees),
        }
    }
}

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
    /// The ancestor that the search went back to from here, if that was over other guesses.
    jump: Option<usize>,
}

/// A node for each puzzle, guess and restart, in the order of the search, up to a number of nodes.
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
        let (depth, last) = (event.depth(), self.path.last().copied().flatten());
        let leaf = last.filter(|&node| node + 1 == self.nodes.len() && self.nodes.len() < self.size);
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
            Action::Undo => {
                if let Some(node) = last.filter(|_| self.path.len() > depth + 2) {
                    self.nodes[node].jump = self.path[depth];
                }
                self.leave(depth + 1);
            }
            Action::Restart => {
                self.leave(depth + 1);
                // Each round hangs from the node that the search returned to, or from the round before.
                self.grow("restart".to_owned(), false);
                self.path.swap_remove(depth);
            }
            Action::Fail => {
                if let Some(node) = leaf.filter(|&node| self.nodes[node].fate == Fate::Open) {
                    self.nodes[node].fate = Fate::DeadEnd;
                }
            }
            Action::Solve => {
                self.path.iter().flatten().for_each(|&node| self.nodes[node].fate = Fate::Fruitful);
                self.grow("solution".to_owned(), false);
                self.path.pop().flatten().into_iter().for_each(|node| self.nodes[node].fate = Fate::Solution);
            }
            _ => {}
        }
    }

    fn grow(&mut self, label: String, is_guess: bool) {
        let (parent, fits) = (self.path.last().copied().flatten(), self.nodes.len() < self.size);
        self.path.push(fits.then_some(self.nodes.len()));
        self.nodes.extend(fits.then_some(Node { label, parent, fate: Fate::Open, is_guess, jump: None }));
    }

    /// Makes the path this long. The engine may rewrite it after a solution, so it can also be too short.
    fn leave(&mut self, length: usize) {
        for node in self.path.iter().skip(length).flatten() {
            let fate = &mut self.nodes[*node].fate;
            *fate = if *fate == Fate::Open { Fate::Undone } else { *fate };
        }
        self.path.resize(length, self.path.last().copied().flatten());
    }

    /// How many guesses it holds, of how many.
    fn extent(&self) -> String {
        let (shown, all) = (self.nodes.iter().filter(|node| node.is_guess).count(), self.guesses);
        if shown as u64 == all {
            format!("all {all} guesses")
        } else {
            format!("the first {shown} of {all} guesses")
        }
    }

    /// What is under each node. A subtree's nodes follow its root.
    fn subtrees(&self) -> Vec<Subtree> {
        let own = |node: &Node| Subtree {
            nodes: 1,
            dead_ends: usize::from(node.fate == Fate::DeadEnd),
            solutions: usize::from(node.fate == Fate::Solution),
            jumps: usize::from(node.jump.is_some()),
        };
        let mut all = Vec::from_iter(self.nodes.iter().map(own));
        for (node, parent) in
            self.nodes.iter().enumerate().rev().filter_map(|(node, own)| Some((node, own.parent?)))
        {
            let (child, parent) = (all[node], &mut all[parent]);
            (parent.nodes, parent.dead_ends) =
                (parent.nodes + child.nodes, parent.dead_ends + child.dead_ends);
            (parent.solutions, parent.jumps) =
                (parent.solutions + child.solutions, parent.jumps + child.jumps);
        }
        all
    }
}

#[derive(Clone, Copy)]
struct Subtree {
    nodes: usize,
    dead_ends: usize,
    solutions: usize,
    jumps: usize,
}

impl Subtree {
    /// As in `12 nodes, 5 dead ends`.
    fn summary(self) -> String {
        let counts = [
            (self.nodes, "node"),
            (self.dead_ends, "dead end"),
            (self.jumps, "backjump"),
            (self.solutions, "solution"),
        ];
        let words = |(count, what)| {
            format!("{} {what}{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
        };
        Vec::from_iter(counts.into_iter().filter(|own| own.0 > 0).map(words)).join(", ")
    }
}
