//! Draws a graph for a terminal: its vertices on a coarse grid, and its edges in Braille dots.

use unicode_width::UnicodeWidthStr;

use super::pretty::{FLAGGED, paint};
use crate::board::axis::COLOURS;
use crate::text::printable;
use crate::{Graph, Vertex};

const WIDTH: usize = 79;
/// The room that a note is given at least, so that vertices stay where they are as their notes change.
const NOTE_WIDTH: usize = 4;
/// The bit of each of a Braille character's eight dots, by row and column.
const DOTS: [[u8; 2]; 4] = [[1, 8], [2, 16], [4, 32], [64, 128]];

fn label(vertex: &Vertex, colour: bool) -> (String, usize) {
    let (name, note) = (printable(&vertex.name), printable(&vertex.note));
    let between = if note.is_empty() {
        ""
    } else if vertex.colour.is_some() {
        "="
    } else {
        ":"
    };
    let text = format!("{}{name}{between}{note}", if vertex.is_flagged && !colour { "*" } else { "" });
    let style = match vertex.colour {
        _ if vertex.is_flagged => FLAGGED.to_owned(),
        Some(own) => format!("38;5;16;48;5;{}", COLOURS[own % COLOURS.len()].0),
        None => "1".to_owned(),
    };
    (paint(&text, &style, colour), text.width())
}

pub(super) fn for_terminal(graph: &Graph, colour: bool) -> String {
    let widest = |part: fn(&Vertex) -> &str| {
        graph.vertices.iter().map(|own| printable(part(own)).width()).max().unwrap_or(0)
    };
    let (count, least) =
        (graph.vertices.len().max(1), widest(|own| &own.name) + widest(|own| &own.note).max(NOTE_WIDTH) + 2);
    let columns = (WIDTH / least).clamp(1, count.isqrt() + 3);
    let (rows, pitch) =
        ((3 * count).div_ceil(2 * columns).max(count.min(5)), (WIDTH / columns).clamp(least, least + 3));
    let gap = if rows <= 5 { 3 } else { 2 };
    let spots = graph.on_grid([columns, rows]);
    let centre = |vertex: usize| [spots[vertex][0] * pitch + pitch / 2, spots[vertex][1] * gap];

    let mut dots = vec![vec![0; columns * pitch]; (rows - 1) * gap + 1];
    for ends in graph.sound_edges() {
        let [from, to] = ends.map(centre).map(|[x, y]| [2.0 * x as f64 + 0.5, 4.0 * y as f64 + 1.5]);
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1.0);
        for step in 0..=steps as usize {
            let [x, y] =
                [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * step as f64 / steps) as usize);
            dots[y / 4][x / 2] |= DOTS[y % 4][x % 2];
        }
    }
    let braille = |&dots: &u8| char::from_u32(0x2800 + u32::from(dots)).filter(|_| dots != 0).unwrap_or(' ');
    let edges = |dots: &[u8]| paint(&String::from_iter(dots.iter().map(braille)), "2", colour);
    let mut out = String::new();
    for (y, line) in dots.iter().enumerate() {
        let (mut own, mut filled) =
            (Vec::from_iter((0..spots.len()).filter(|&vertex| centre(vertex)[1] == y)), 0);
        own.sort_unstable_by_key(|&vertex| centre(vertex));
        for vertex in own {
            let (text, width) = label(&graph.vertices[vertex], colour);
            let start = centre(vertex)[0] - width / 2;
            out += &(edges(&line[filled..start]) + &text);
            filled = start + width;
        }
        let end = line.iter().rposition(|&dots| dots != 0).map_or(0, |last| last + 1);
        out += &(edges(&line[filled..end.max(filled)]) + "\n");
    }
    out
}
