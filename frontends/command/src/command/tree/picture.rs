//! Search trees as one SVG, two to a row. A tree of any size fits, since what does not is folded into triangles.

use std::collections::BinaryHeap;
use std::fmt::Write;

use quandary_puzzle::text::escape;

use super::{Fate, Subtree, Tree};

const WIDTH: f64 = 1100.0;
const MARGIN: f64 = 30.0;
/// A tree is unfolded until its leaves are this far apart. The way to a solution may bring them closer.
const LEAST_PITCH: f64 = 9.0;
const MOST_DRAWN: usize = 4000;
const GREATEST_HEIGHT: f64 = 640.0;
const LEGEND: [(&str, &str); 5] = [
    ("guess", "● guess"),
    ("dead", "■ dead end"),
    ("found", "◆ solution"),
    ("fold", "▲ folded subtree"),
    ("jump", "⇠ backjump"),
];
const STYLE: &str = "<style>text{font:11px sans-serif;fill:#222}.title{font:bold 15px sans-serif}.edge{stroke:#aaa;fill:none}\
    .way{stroke:#009e73;stroke-width:2.5;fill:none}.guess{fill:#0072b2}.dead{fill:#d55e00}.found{fill:#009e73}\
    .fold{fill:#e69f00}.jump{fill:#a03c9c}path.jump{stroke:#a03c9c;stroke-dasharray:4 2;fill:none;marker-end:url(#head)}\
    .name{paint-order:stroke;stroke:#fff;stroke-width:3}</style>\n<marker id=\"head\" markerWidth=\"7\" markerHeight=\"6\" \
    refX=\"10\" refY=\"3\" orient=\"auto\"><path d=\"M0 0L7 3L0 6z\" fill=\"#a03c9c\"/></marker>\n";

/// Which nodes are drawn, and where: across in leaves, and down in levels.
struct Layout {
    places: Vec<Option<(f64, usize)>>,
    is_unfolded: Vec<bool>,
    leaves: usize,
    depth: usize,
}

/// The roots of the subtrees that follow each other in a range of nodes.
fn roots(subtrees: &[Subtree], first: usize, end: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), |&node| Some(node + subtrees.get(node)?.nodes))
        .take_while(move |&node| node < end)
}

impl Layout {
    /// Unfolds the ways to solutions first, and then the largest subtrees.
    fn new(subtrees: &[Subtree], most_leaves: usize) -> Self {
        let children = |node: usize| roots(subtrees, node + 1, node + subtrees[node].nodes);
        let key = |node: usize| (subtrees[node].solutions > 0, subtrees[node].nodes, node);
        let tops = Vec::from_iter(roots(subtrees, 0, subtrees.len()));
        let mut waiting = BinaryHeap::from_iter(tops.iter().map(|&node| key(node)));
        let (mut is_unfolded, mut leaves, mut drawn) = (vec![false; subtrees.len()], tops.len(), tops.len());
        while let Some((is_fruitful, _, node)) = waiting.pop() {
            let (count, room) = (
                children(node).count(),
                if is_fruitful || node == 0 { 3 * most_leaves } else { most_leaves },
            );
            if count > 0 && (count == 1 || leaves + count - 1 <= room) && drawn + count <= MOST_DRAWN {
                (is_unfolded[node], leaves, drawn) = (true, leaves + count - 1, drawn + count);
                waiting.extend(children(node).map(key));
            }
        }
        let (mut places, mut column) = (vec![None; subtrees.len()], 0.0);
        tops.iter().for_each(|&node| places[node] = Some((0.0, 0)));
        for node in 0..subtrees.len() {
            match places[node] {
                Some((_, depth)) if is_unfolded[node] => {
                    children(node).for_each(|child| places[child] = Some((0.0, depth + 1)))
                }
                Some((_, depth)) => (places[node], column) = (Some((column + 0.5, depth)), column + 1.0),
                None => {}
            }
        }
        for node in (0..subtrees.len()).rev().filter(|&node| is_unfolded[node]) {
            let [first, last] = [children(node).next(), children(node).last()]
                .map(|child| child.and_then(|child| places[child]));
            places[node] =
                first.zip(last).map(|((left, depth), (right, _))| (f64::midpoint(left, right), depth - 1));
        }
        Layout {
            depth: places.iter().flatten().map(|place| place.1).max().unwrap_or(0),
            places,
            is_unfolded,
            leaves,
        }
    }
}

/// With `has_links`, each node leads to its place in a page's outline.
pub(super) fn of(trees: &[(String, Tree)], has_links: bool) -> String {
    let width = WIDTH / trees.len().clamp(1, 2) as f64;
    let subtrees = Vec::from_iter(trees.iter().map(|(_, tree)| tree.subtrees()));
    let layouts = Vec::from_iter(
        subtrees.iter().map(|own| Layout::new(own, ((width - 2.0 * MARGIN) / LEAST_PITCH) as usize)),
    );
    // All have one scale of depth, so that they can be compared.
    let depth = layouts.iter().map(|layout| layout.depth).max().unwrap_or(0) as f64;
    let rise = (GREATEST_HEIGHT / depth).min(40.0);
    let (height, mut body) = (depth * rise + 130.0, String::new());
    for (number, (title, tree)) in trees.iter().enumerate() {
        let (x, y, title) =
            ((number % 2) as f64 * width + MARGIN, (number / 2) as f64 * height + 24.0, escape(title));
        let _ = writeln!(body, r#"<g transform="translate({x} {y:.0})"><text class="title">{title}</text>"#);
        let _ = writeln!(body, r#"<text y="17">{}</text>"#, tree.extent());
        let pitch = (width - 2.0 * MARGIN) / layouts[number].leaves.max(1) as f64;
        body +=
            &nodes(tree, (&subtrees[number], &layouts[number]), (pitch, rise), has_links.then_some(number));
        body += "</g>\n";
    }
    let bottom = (trees.len().div_ceil(2) as f64 * height).round();
    for (x, (class, text)) in (MARGIN as usize..).step_by(120).zip(LEGEND) {
        let _ = writeln!(body, r#"<text x="{x}" y="{bottom}"><tspan class="{class}">{text}</tspan></text>"#);
    }
    let height = bottom + 14.0;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\">\n\
         {STYLE}<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

fn nodes(
    tree: &Tree,
    (subtrees, layout): (&[Subtree], &Layout),
    (pitch, rise): (f64, f64),
    linked: Option<usize>,
) -> String {
    let point =
        |node: usize| layout.places[node].map(|(column, depth)| (column * pitch, 40.0 + depth as f64 * rise));
    let (radius, mut lines, mut marks) =
        ((pitch.min(rise) * 0.4).clamp(1.0, 5.0), String::new(), String::new());
    for (index, node) in tree.nodes.iter().enumerate() {
        let Some((x, y)) = point(index) else { continue };
        let (subtree, label) = (subtrees[index], escape(&node.label));
        if let Some((to_x, to_y)) = node.parent.and_then(point) {
            let class = if subtree.solutions > 0 { "way" } else { "edge" };
            let _ = writeln!(lines, r#"<path class="{class}" d="M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}"/>"#);
        }
        if let Some((to_x, to_y)) = node.jump.and_then(point) {
            let (by_x, by_y) = (x.max(to_x) + 0.3 * (y - to_y).min(80.0), y.midpoint(to_y));
            let _ = writeln!(
                lines,
                r#"<path class="jump" d="M{x:.1} {y:.1}Q{by_x:.1} {by_y:.1} {to_x:.1} {to_y:.1}"/>"#
            );
        }
        let is_folded = subtree.nodes > 1 && !layout.is_unfolded[index];
        let (side, large) = (2.0 * radius, radius.max(3.0) * 1.6);
        let shape = match node.fate {
            _ if is_folded => {
                let (class, half) =
                    (if subtree.solutions > 0 { "found" } else { "fold" }, (pitch * 0.47).clamp(1.0, 12.0));
                let tall = 6.0 + 9.0 * (subtree.nodes as f64).log10();
                format!(
                    r#"<path class="{class}" d="M{x:.1} {y:.1}l{half:.1} {tall:.1}h{:.1}z"/>"#,
                    -2.0 * half
                )
            }
            Fate::Solution => format!(
                r#"<path class="found" d="M{x:.1} {:.1}l{large} {large} -{large} {large} -{large} -{large}z"/>"#,
                y - large
            ),
            Fate::DeadEnd => format!(
                r#"<rect class="dead" x="{:.1}" y="{:.1}" width="{side:.1}" height="{side:.1}"/>"#,
                x - radius,
                y - radius
            ),
            _ => format!(r#"<circle class="guess" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#),
        };
        let (open, close) = linked.map_or(("<g>".to_owned(), "</g>"), |number| {
            (format!(r##"<a href="#t{number}n{index}">"##), "</a>")
        });
        let _ = writeln!(marks, "{open}<title>{label}: {}</title>{shape}{close}", subtree.summary());
        if pitch >= 5.5 * node.label.chars().count() as f64 + 4.0 && rise >= 18.0 {
            let _ = writeln!(
                marks,
                r#"<text class="name" x="{x:.1}" y="{:.1}" text-anchor="middle">{label}</text>"#,
                y - large
            );
        }
    }
    lines + &marks
}
