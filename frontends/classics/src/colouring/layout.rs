//! Where a graph's vertices are drawn: where its file says, or else by Fruchterman and Reingold's forces.

use super::Colouring;

const ROUNDS: usize = 150;

pub(super) fn places(graph: &Colouring) -> Vec<[i32; 2]> {
    let stated = (0..graph.vertices).map(|vertex| graph.names.get(&vertex)?.1).collect::<Option<_>>();
    stated.unwrap_or_else(|| {
        by_forces(graph).into_iter().map(|place| place.map(|own| (own * 100.0) as i32)).collect()
    })
}

/// All vertices repel each other, edges pull, and so does the centre. An edge is at rest at length 1.
fn by_forces(graph: &Colouring) -> Vec<[f64; 2]> {
    let (count, side) = (graph.vertices, (graph.vertices as f64).sqrt());
    let on_a_spiral = |vertex: usize| {
        <[f64; 2]>::from((2.4 * vertex as f64).sin_cos()).map(|own| own * (vertex as f64 + 1.0).sqrt())
    };
    let mut places = Vec::from_iter((0..count).map(on_a_spiral));
    for round in 0..ROUNDS {
        let mut moves = Vec::from_iter(places.iter().map(|place| place.map(|own| -0.5 * own)));
        let mut push = |[a, b]: [usize; 2], force: fn(f64) -> f64| {
            let apart = [0, 1].map(|axis| places[a][axis] - places[b][axis]);
            let length = apart[0].hypot(apart[1]).max(0.01);
            for axis in 0..2 {
                moves[a][axis] += apart[axis] / length * force(length);
                moves[b][axis] -= apart[axis] / length * force(length);
            }
        };
        (0..count)
            .flat_map(|a| (0..a).map(move |b| [a, b]))
            .for_each(|pair| push(pair, |length| 1.0 / length));
        graph.edges.iter().for_each(|&ends| push(ends, |length| -length * length));
        let reach = 0.2 * side * (1.0 - round as f64 / ROUNDS as f64);
        for (place, step) in places.iter_mut().zip(moves) {
            let scale = (reach / step[0].hypot(step[1]).max(0.01)).min(1.0);
            *place = [0, 1].map(|axis| place[axis] + scale * step[axis]);
        }
    }
    places
}
