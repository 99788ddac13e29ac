//! A search tree in Graphviz's DOT.

use quandary_puzzle::text::printable;

use super::{Fate, Node, Tree};

pub(super) fn of(tree: &Tree) -> String {
    let mut out = format!(
        "digraph search {{\n  \
         graph [label=\"{}; red: dead end, grey: undone, green: solution, dashed: backjump\", labelloc=t, \
         fontname=Helvetica, ordering=out, nodesep=0.15, ranksep=0.25];\n  \
         node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, fontsize=11, \
         height=0.25];\n  \
         edge [arrowhead=none];\n",
        tree.extent()
    );
    for (index, Node { label, parent, fate, jump, .. }) in tree.nodes.iter().enumerate() {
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
        out.extend(
            jump.map(|to| {
                format!("  n{index} -> n{to} [style=dashed, arrowhead=normal, constraint=false];\n")
            }),
        );
    }
    out + "}\n"
}
