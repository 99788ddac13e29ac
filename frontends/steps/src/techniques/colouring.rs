//! Simple colouring: the places of a value that strong links join fall into two colours, of which one is true.

use indexmap::IndexMap;

use super::alternating::{Strong, linked_values};
use crate::candidate::Candidate;
use crate::finding::{Finding, Finds, Flow, GO_ON, Link, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;

pub(super) static COLOURING: Technique = Technique {
    name: "simple-colouring",
    about: "Where a group has two places for a value, colour them differently. All of one colour have the value.",
    find,
};

struct Cluster {
    value: usize,
    /// The cells of each colour.
    colours: [Vec<usize>; 2],
    /// Enough to join them all.
    links: Vec<Strong>,
}

fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    for value in linked_values(position) {
        let mut coloured = IndexMap::new();
        for cell in position.empty_cells() {
            if !coloured.contains_key(&cell) {
                let cluster = Cluster::around(position, Candidate { cell, value }, &mut coloured);
                if cluster.links.len() > 1 {
                    cluster.conclude(position, finds)?;
                }
            }
        }
    }
    GO_ON
}

impl Cluster {
    fn around(position: &Position, start: Candidate, coloured: &mut IndexMap<usize, usize>) -> Self {
        let mut cluster = Cluster { value: start.value, colours: Default::default(), links: Vec::new() };
        let mut next = coloured.insert_full(start.cell, 0).0;
        while let Some((&cell, &colour)) = coloured.get_index(next) {
            cluster.colours[colour].push(cell);
            for link in Strong::in_groups(position, Candidate { cell, ..start }) {
                coloured.entry(link.to.cell).or_insert_with(|| {
                    cluster.links.push(link);
                    1 - colour
                });
            }
            next += 1;
        }
        cluster
    }

    fn of_colour(&self, colour: usize) -> impl Iterator<Item = Candidate> {
        self.colours[colour].iter().map(|&cell| Candidate { cell, value: self.value })
    }

    /// A colour that sees itself is false, and so is any other place that sees both colours.
    fn conclude(&self, position: &Position, finds: &mut Finds<'_>) -> Flow {
        let structure = &*position.structure;
        let seen = |cell, colour: usize| self.colours[colour].iter().find(|&&own| structure.sees(cell, own));
        let finding = |removal: Vec<Candidate>| {
            Finding::removing(&COLOURING, Rating(50), removal)
                .between(self.links.iter().map(|link| link.set), [])
        };
        for (colour, cells) in self.colours.iter().enumerate() {
            if let Some(clash) = cells.iter().find_map(|&cell| Some([cell, *seen(cell, colour)?])) {
                return finds.add(finding(self.of_colour(colour).collect()), || {
                    let mut reason = self.reason(position);
                    reason.text += &format!(", but {} see each other", structure.cell_names(clash));
                    reason
                });
            }
        }
        let trapped = position.empty_cells().map(|cell| Candidate { cell, value: self.value });
        let trapped =
            trapped.filter(|&own| position.has(own) && seen(own.cell, 0).and(seen(own.cell, 1)).is_some());
        finds.add(finding(trapped.collect()), || self.reason(position))
    }

    fn reason(&self, position: &Position) -> Reason {
        let structure = &*position.structure;
        let [one, other] = self.colours.each_ref().map(|cells| structure.cell_names(cells.iter().copied()));
        let text = format!(
            "By the groups with two places for it, {} is either in {one} or else in {other}",
            structure.symbol(self.value)
        );
        let links = self.links.iter().map(|&Strong { from, to, .. }| Link { from, to, is_strong: true });
        Reason { links: links.collect(), ..Reason::new(text) }
            .in_groups(position, self.links.iter().filter_map(|link| link.group()))
            .marking(Role::Pattern, self.of_colour(0))
            .marking(Role::Exception, self.of_colour(1))
    }
}
