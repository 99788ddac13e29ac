//! Random graphs, in which each set of so many edges is as likely as any other.

use quandary_puzzle::{Error, Flag, Generator, Options, Random, Task};

use super::{Colouring, MOST_VERTICES};

const MOST_EDGES: usize = 3_000_000;
const VERTICES: Flag =
    Flag::value("vertices", "N", "How many vertices each random graph has; it need not have a colouring");
const EDGES: Flag = Flag::value("edges", "M", "How many edges it has");

/// Makes graphs of `--vertices N` and `--edges M`, whether or not they can be coloured.
#[derive(Clone, Copy, Debug)]
pub struct RandomGraphs {
    vertices: usize,
    edges: usize,
}

impl Generator for RandomGraphs {
    type Puzzle = Colouring;
    const FLAGS: &'static [Flag] = &[VERTICES, EDGES];

    fn new(options: &Options, _: &Task) -> Result<Self, Error> {
        let number = |flag: Flag, least: usize, most: usize| {
            let number = options
                .value(flag.name())
                .and_then(|text| text.parse().ok())
                .filter(|own| (least..=most).contains(own));
            number.ok_or_else(|| {
                Error::Usage(format!("give --{} a number from {least} to {most}", flag.name()))
            })
        };
        let vertices = number(VERTICES, 1, MOST_VERTICES)?;
        Ok(Self {
            vertices,
            edges: number(EDGES, 0, (vertices.saturating_mul(vertices - 1) / 2).min(MOST_EDGES))?,
        })
    }

    fn generate(&mut self, randoms: &mut [Random]) -> Vec<Result<Colouring, Error>> {
        let graph = |random: &mut Random| {
            let mut graph = Colouring { vertices: self.vertices, ..Colouring::default() };
            while graph.edges.len() < self.edges {
                let (a, b) = (random.below(self.vertices), random.below(self.vertices));
                graph.edges.extend((a != b).then_some([a.min(b), a.max(b)]));
            }
            graph.edges.sort_unstable();
            Ok(graph)
        };
        randoms.iter_mut().map(graph).collect()
    }
}
