//! Search trees as a page: their picture, and under it each one's outline, in which every subtree folds.

use std::fmt::Write;

use quandary_puzzle::text::escape;

use super::{Fate, Tree, picture};
use crate::command::html;

/// Browsers flatten what is nested much deeper, so further nodes are listed, each with its depth.
const DEEPEST: usize = 200;
/// A subtree of up to this many nodes opens with its root.
const FEW_NODES: usize = 12;
const STYLE: &str = ".trees{display:grid;grid-auto-flow:column;grid-auto-columns:minmax(20em,1fr);gap:2em;overflow-x:auto}\
    .trees>*{overflow-x:auto;white-space:nowrap}details>details,details>div{margin-left:.35em;padding-left:.35em;\
    border-left:1px solid #8884}summary{cursor:pointer}small{color:#777}.dead{color:#d55e00}.found{color:#009e73;\
    font-weight:bold}.jump{color:#a03c9c}:target{background:#f0e44280}";

pub(super) fn of(trees: &[(String, Tree)]) -> String {
    let section = |(number, (title, tree)): (usize, &(String, Tree))| {
        format!("<section><h2>{}</h2>\n{}</section>\n", escape(title), outline(number, tree))
    };
    let (picture, outlines) =
        (picture::of(trees, true), String::from_iter(trees.iter().enumerate().map(section)));
    let advice = "Click a node of the picture to find it below, and a line below to fold or unfold it.";
    html::page(
        "Search tree",
        STYLE,
        &format!("{picture}<p>{advice}</p>\n<div class=\"trees\">\n{outlines}</div>\n"),
    )
}

fn outline(number: usize, tree: &Tree) -> String {
    let (subtrees, mut out, mut ends) = (tree.subtrees(), String::new(), Vec::new());
    for (index, (node, subtree)) in tree.nodes.iter().zip(&subtrees).enumerate() {
        let (class, sign) = match node.fate {
            Fate::DeadEnd => (" class=dead", " ✗"),
            Fate::Solution => (" class=found", " ✓"),
            Fate::Fruitful => (" class=found", ""),
            Fate::Open | Fate::Undone => ("", ""),
        };
        let jump = |to: usize| {
            format!(" <a class=jump href=#t{number}n{to}>jumps back to {}</a>", escape(&tree.nodes[to].label))
        };
        let (id, text) = (
            format!("id=t{number}n{index}{class}"),
            escape(&node.label) + sign + &node.jump.map(jump).unwrap_or_default(),
        );
        let _ = if ends.len() >= DEEPEST {
            writeln!(out, "<div {id}><small>depth {}</small> {text}</div>", ends.len())
        } else if subtree.nodes == 1 {
            writeln!(out, "<div {id}>{text}</div>")
        } else {
            let is_alone = node.parent.is_none_or(|parent| subtrees[parent].nodes == subtree.nodes + 1);
            let open = if is_alone || subtree.nodes <= FEW_NODES { " open" } else { "" };
            writeln!(
                out,
                "<details{open}><summary {id}>{text} <small>{}</small></summary>",
                subtree.summary()
            )
        };
        ends.extend((subtree.nodes > 1).then_some(index + subtree.nodes));
        while ends.pop_if(|end| *end == index + 1).is_some() {
            out += if ends.len() < DEEPEST { "</details>" } else { "" };
        }
    }
    out
}
