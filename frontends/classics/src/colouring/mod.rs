//! Colouring a graph so that no edge joins two vertices of one colour.

mod dimacs;
mod layout;
mod random;

use std::sync::OnceLock;

use indexmap::{IndexMap, IndexSet};
use quandary_engine::{Model, Var, all_different};
use quandary_puzzle::{
    Board, Cell, Drawing, Export, Flag, Form, Graph, InputError, Parts, Puzzle, Record, Standing, Vertex,
    Violation,
};
pub use random::RandomGraphs;

use crate::write_values;

const MOST_VERTICES: usize = 1_000_000;
const MOST_COLOURS: i64 = 10_000;
/// A larger graph is not drawn.
const MOST_DRAWN: usize = 200;

const COLOURS: Flag = Flag::value("colours", "K", "Colour a DIMACS graph with K colours")
    .checked_by(|text| colours(text).map(drop));

fn colours(text: &str) -> Result<i64, String> {
    let count = text.parse().ok().filter(|count| (1..=MOST_COLOURS).contains(count));
    count.ok_or_else(|| "expected a number of colours from 1 to 10,000".to_owned())
}

/// A graph in the DIMACS form, and its number of colours from `--colours`. Each vertex is a variable.
#[derive(Clone, Debug, Default)]
pub struct Colouring {
    vertices: usize,
    /// The lesser end first.
    edges: IndexSet<[usize; 2]>,
    /// `None` if the graph is only to be written.
    colours: Option<i64>,
    /// What the file says of some vertices: a name, and perhaps a place.
    names: IndexMap<usize, (String, Option<[i32; 2]>)>,
    places: OnceLock<Vec<[i32; 2]>>,
}

impl Puzzle for Colouring {
    const KIND: &'static str = "colouring";
    const FORMS: &'static [Form] = &[dimacs::FORM];
    const FLAGS: &'static [Flag] = &[COLOURS];
    const EXPORTS: &'static [Export] = &[Export::block("col")];
    const PARTS: Parts<Self> = Parts {
        obstacle: |graph| {
            let [vertex, _] = graph.edges.iter().find(|[a, b]| a == b)?;
            Some(format!("{} has an edge to itself", graph.name(*vertex)))
        },
        write_line: write_values,
        write_plain: |graph, answer, out| out.extend(graph.assignments(answer).map(|line| line + "\n")),
        drawing: Self::drawing,
        drawing_so_far: Self::drawing_so_far,
        ..Parts::DEFAULT
    };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let graph = dimacs::read(record)?;
        match record.options().value(COLOURS.name()).and_then(|text| colours(text).ok()) {
            None if !record.options().is_for_conversion() => {
                Err(record.error("", "say how many colours the graph may have, with --colours K"))
            }
            colours => Ok(Self { colours, ..graph }),
        }
    }

    fn board(&self) -> Board {
        Board::of_variables((0..self.vertices).map(|vertex| self.name(vertex)))
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let vertices = model.vars(self.vertices, 1..=self.palette());
        for &ends in &self.edges {
            model.post(all_different(ends.map(|end| vertices[end]))).label(self.edge_name(ends));
        }
        vertices
    }

    fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
        let cell = |vertex| Cell::new(vertex, 0);
        if let Some(vertex) = answer.iter().position(|colour| !(1..=self.palette()).contains(colour)) {
            return Err(Violation::new("the colours", format!("{} is none of them", answer[vertex]))
                .at([cell(vertex)]));
        }
        let broken = self.edges.iter().find(|&&[a, b]| answer[a] == answer[b]);
        broken.map_or(Ok(()), |&ends| {
            Err(Violation::new(self.edge_name(ends), "its ends have one colour").at(ends.map(cell)))
        })
    }

    fn export(&self, _: &str, answer: Option<&[i64]>, out: &mut Vec<u8>) -> Result<(), String> {
        answer.map_or(Ok(()), |_| Err("the colouring".to_owned()))?;
        out.extend(dimacs::write(self).bytes());
        Ok(())
    }
}

impl Colouring {
    fn palette(&self) -> i64 {
        self.colours.unwrap_or(self.vertices as i64)
    }

    fn name(&self, vertex: usize) -> String {
        self.names.get(&vertex).map_or_else(|| format!("v{}", vertex + 1), |(name, _)| name.clone())
    }

    fn edge_name(&self, [a, b]: [usize; 2]) -> String {
        format!("edge {}–{}", self.name(a), self.name(b))
    }

    fn assignments(&self, answer: &[i64]) -> impl Iterator<Item = String> {
        answer.iter().enumerate().map(|(vertex, colour)| format!("{} {colour}", self.name(vertex)))
    }

    /// The graph, with each vertex as `dress` leaves it.
    fn picture(&self, dress: impl Fn(usize, &mut Vertex)) -> Option<Drawing> {
        let places =
            (self.vertices <= MOST_DRAWN).then(|| self.places.get_or_init(|| layout::places(self)))?;
        let vertex = |(index, &place)| {
            let mut vertex = Vertex { name: self.name(index), place, ..Vertex::default() };
            dress(index, &mut vertex);
            vertex
        };
        Some(Drawing::Graph(Graph {
            vertices: places.iter().enumerate().map(vertex).collect(),
            edges: self.edges.iter().copied().collect(),
        }))
    }

    fn drawing(&self, answer: Option<&[i64]>) -> Option<Drawing> {
        let answer = answer.unwrap_or_default();
        let graph = self
            .picture(|index, vertex| answer.get(index).into_iter().for_each(|&colour| paint(vertex, colour)));
        graph.or_else(|| Some(Drawing::Lines(self.assignments(answer).collect())))
    }

    /// An open vertex shows the colours that it has left or, of over four, their number.
    fn drawing_so_far(&self, standings: &[Standing]) -> Option<Drawing> {
        self.picture(|index, vertex| {
            let own = &standings[index];
            vertex.is_flagged = own.is_in_conflict || own.entry.is_some() && own.placed().is_none();
            match own.placed() {
                Some(colour) => paint(vertex, colour),
                None if own.size == 0 => vertex.note = if own.is_in_conflict { "∅" } else { "" }.to_owned(),
                None if own.size <= 4 && self.palette() <= 9 => {
                    vertex.note = own.values.iter().map(i64::to_string).collect()
                }
                None => vertex.note = format!("({})", own.size),
            }
        })
    }
}

fn paint(vertex: &mut Vertex, colour: i64) {
    (vertex.note, vertex.colour) = (colour.to_string(), usize::try_from(colour.saturating_sub(1)).ok());
}
