//! The DIMACS form of a graph: `p edge VERTICES EDGES`, and then `e A B` for each edge, counting from 1.
//!
//! A line that starts with `c` is a comment. One such as `c vertex 1 WA 122 26` names a vertex, and places it.
//! Lines of weights, coordinates and parameters (`n`, `d`, `v`, `x`) have no bearing on a colouring.

use std::fmt::Write;

use quandary_puzzle::{Fit, Form, InputError, Record};

use super::{Colouring, MOST_VERTICES};

pub(super) const FORM: Form = Form::split_by("col", split).recognised_by(|head, _| {
    let first = head.lines().find(|line| !is_remark(line.as_bytes())).unwrap_or_default();
    if matches!(Vec::from_iter(fields(first).map(str::to_ascii_lowercase))[..], [ref p, ref form, _, _] if p == "p" && is_a_graph(form)) {
        Fit::Certain
    } else {
        Fit::No
    }
});

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|field| !field.is_empty())
}

fn is_a_graph(form: &str) -> bool {
    ["edge", "edges", "col"].iter().any(|own| own.eq_ignore_ascii_case(form))
}

fn initial(line: &[u8]) -> Option<u8> {
    line.iter().find(|byte| !b" \t\r\n,;".contains(byte)).map(u8::to_ascii_lowercase)
}

fn is_remark(line: &[u8]) -> bool {
    initial(line).is_none_or(|first| b"c#%".contains(&first))
}

/// A graph ends where the comments start that lead up to the next one's `p` line.
fn split(text: &[u8], _is_final: bool) -> Option<usize> {
    let (mut at, mut end, mut has_header) = (0, 0, false);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        if initial(line) == Some(b'p') && std::mem::replace(&mut has_header, true) {
            return Some(end);
        }
        at += line.len();
        end = if is_remark(line) { end } else { at };
    }
    None
}

pub(super) fn read(record: &Record<'_>) -> Result<Colouring, InputError> {
    let mut lines = record.text().lines().filter(|line| !is_remark(line.as_bytes()));
    let header = lines.next().unwrap_or_default();
    let number = |field: &str, range: std::ops::RangeInclusive<usize>, what: &str| {
        let expected = || {
            record.error(
                field,
                format!("expected {what} from {} to {}, found `{field}`", range.start(), range.end()),
            )
        };
        field.parse().ok().filter(|own| range.contains(own)).ok_or_else(expected)
    };
    let (vertices, promised) = match Vec::from_iter(fields(header))[..] {
        ["p" | "P", form, vertices, edges] if is_a_graph(form) => (
            number(vertices, 1..=MOST_VERTICES, "a number of vertices")?,
            number(edges, 0..=u32::MAX as usize, "a number of edges")?,
        ),
        _ => return Err(record.error(header, "expected a DIMACS graph's header: `p edge VERTICES EDGES`")),
    };
    let (mut graph, mut listed) = (Colouring { vertices, ..Colouring::default() }, 0);
    for line in lines {
        match Vec::from_iter(fields(line))[..] {
            ["e" | "E", a, b] => {
                let (a, b) =
                    (number(a, 1..=vertices, "a vertex")? - 1, number(b, 1..=vertices, "a vertex")? - 1);
                graph.edges.insert([a.min(b), a.max(b)]);
                listed += 1;
            }
            ["n" | "d" | "v" | "x" | "N" | "D" | "V" | "X", ..] => {}
            _ => return Err(record.error(line, "expected an edge, as in `e 1 2`")),
        }
    }
    // Published files count an edge once or twice, and list it once or twice.
    if ![listed, graph.edges.len(), 2 * graph.edges.len()].contains(&promised) {
        return Err(
            record.error(header, format!("the header promises {promised} edges, but the file has {listed}"))
        );
    }
    for line in record.text().lines() {
        let ["c", "vertex", vertex, name, ref place @ ..] = Vec::from_iter(fields(line))[..] else {
            continue;
        };
        let coordinate = |field: &&str| field.parse::<f64>().ok().map(|own| (own * 100.0).round() as i32);
        let place = Option::<Vec<i32>>::from_iter(place.iter().map(coordinate))
            .filter(|own| matches!(own.len(), 0 | 2));
        if let (Ok(vertex), Some(place)) = (number(vertex, 1..=vertices, "a vertex"), place) {
            graph.names.insert(vertex - 1, (name.to_owned(), place.try_into().ok()));
        }
    }
    Ok(graph)
}

pub(super) fn write(graph: &Colouring) -> String {
    let mut text = String::new();
    for (vertex, (name, place)) in &graph.names {
        let place =
            String::from_iter(place.iter().flatten().map(|&own| format!(" {}", f64::from(own) / 100.0)));
        let _ = writeln!(text, "c vertex {} {name}{place}", vertex + 1);
    }
    let _ = writeln!(text, "p edge {} {}", graph.vertices, graph.edges.len());
    text.extend(graph.edges.iter().map(|[a, b]| format!("e {} {}\n", a + 1, b + 1)));
    text
}
