//! Grids that are no plain square, against brute force.

use super::*;

fn brute_force(cells: usize, greatest: i64, sees: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<i64>> {
    completions(&mut vec![0; cells], greatest, &|a, b| a.1 == b.1 && sees(a.0, b.0), usize::MAX)
}

#[track_caller]
fn counts(text: &str, wanted: usize) {
    let puzzle = read(text);
    assert!(wanted > 0);
    assert_eq!(count(&puzzle), wanted as u64, "{text}");
    assert_eq!(read(&written(&puzzle, "variant").unwrap()), puzzle, "{text}");
    if let Ok(text) = written(&puzzle, "iss") {
        assert_eq!(count(&read(&text)), wanted as u64, "{text}");
    }
    assert!(written(&puzzle, "line").is_err() && written(&puzzle, "fpuzzles").is_err());
}

#[test]
fn oblong_grids_spare_digits_and_a_zero_are_counted_right() {
    counts("size: 2x4\nbox: 2x2", brute_force(8, 4, &|a, b| sees((2, 2), 4, a, b)).len());
    let five = brute_force(6, 5, &|a, b| a / 3 == b / 3 || a % 3 == b % 3);
    counts(
        "size: 2x3\ndigits: 1-5\nbox: none\ncage 7: r1c1 r2c2",
        five.iter().filter(|g| g[0] + g[4] == 7).count(),
    );
    let four = brute_force(16, 4, &|a, b| sees((2, 2), 4, a, b));
    let from_zero = |holds: fn(&[i64]) -> bool| {
        four.iter().filter(|g| holds(&Vec::from_iter(g.iter().map(|value| value - 1)))).count()
    };
    counts(
        "digits: 0-3\ngrid:\n0...\n....\n....\n....\narrow: r2c2 r2c3 r3c3",
        from_zero(|g| g[0] == 0 && g[5] == g[6] + g[10]),
    );
    counts(
        "size: 4x4\ndigits: 0-3\nsandwich 1: r1\neven: r4c4",
        from_zero(|g| {
            g[15] % 2 == 0 && g[..4].windows(3).any(|w| w[1] == 1 && w[0] + w[2] == 3 && w[0] * w[2] == 0)
        }),
    );
    counts("size: 2x2\nsubgrids: none\ndigits: 1-3\nsum 5: grid", 4);
}

#[test]
fn overlapping_grids_share_their_cells() {
    let places = Vec::from_iter(
        (0..36)
            .map(|at| (at / 6, at % 6))
            .filter(|&(row, column): &(usize, usize)| row.max(column) < 4 || row.min(column) > 1),
    );
    let see = |a: usize, b: usize| {
        let (a, b) = (places[a], places[b]);
        let share_a_grid = a.0.max(a.1).max(b.0).max(b.1) < 4 || a.0.min(a.1).min(b.0).min(b.1) > 1;
        share_a_grid && (a.0 == b.0 || a.1 == b.1) || (a.0 / 2, a.1 / 2) == (b.0 / 2, b.1 / 2)
    };
    counts("size: 6x6\ndigits: 1-4\nsubgrids: r1c1 r3c3", brute_force(places.len(), 4, &see).len());
}

#[test]
fn a_samurai_is_read_however_its_gaps_are_filled() {
    let full = read("subgrids: samurai");
    let mut text = Vec::new();
    full.solve().unwrap().write(&mut text, Format::Plain).unwrap();
    let spaced = String::from_utf8(text).unwrap().replace('9', ".");
    let puzzle = read(&spaced);
    assert_eq!((puzzle.board().open_cells().count(), count(&puzzle)), (369, 1));
    let filled = |gap: char| {
        String::from_iter(spaced.lines().map(|row| {
            format!("{row:41}")
                .chars()
                .step_by(2)
                .map(|c| if c == ' ' { gap } else { c })
                .chain(['\n'])
                .collect::<String>()
        }))
    };
    for other in [
        spaced.replace(' ', ""),
        filled('.'),
        filled('#'),
        filled('x'),
        format!("Samurai 12\n{}", filled(' ')),
    ] {
        assert_eq!(read(&other), puzzle, "{other}");
    }
    for form in ["plain", "csv", "variant", "link"] {
        assert_eq!(read(&written(&puzzle, form).unwrap()), puzzle, "{form}");
    }
}

#[test]
fn extra_variables_are_part_of_a_solution() {
    let puzzle =
        "box: 2x2\nvariables shade: 1x3 1-2\nconnected 2: shade\nrequire: shade.r1c1 = 2 implies r1c1 = 4";
    counts(puzzle, 3 * 288 + 3 * 72);
}

/// Each way to cut a 4×4 grid into connected regions of four cells, as a region's first cell for each cell.
fn cuts(regions: &mut [usize; 16], found: &mut Vec<[usize; 16]>) {
    let Some(first) = regions.iter().position(|&region| region == 16) else { return found.push(*regions) };
    let touch = |a: usize, b: usize| (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4) == 1;
    for set in (0..1_u32 << 16).filter(|set| set.count_ones() == 4 && set.trailing_zeros() as usize == first)
    {
        let cells = Vec::from_iter((0..16).filter(|cell| set >> cell & 1 == 1));
        let contacts = cells.iter().map(|&a| cells.iter().filter(|&&b| touch(a, b)).count());
        if contacts.sum::<usize>() >= 6 && cells.iter().all(|&cell| regions[cell] == 16) {
            cells.iter().for_each(|&cell| regions[cell] = first);
            cuts(regions, found);
            cells.iter().for_each(|&cell| regions[cell] = 16);
        }
    }
}

#[test]
fn unknown_regions_are_found_once_each() {
    let mut all = Vec::new();
    cuts(&mut [16; 16], &mut all);
    assert_eq!(all.len(), 117);
    let squares = brute_force(16, 4, &|a, b| a / 4 == b / 4 || a % 4 == b % 4);
    let count_where = |holds: &dyn Fn(&[i64], &[usize; 16]) -> bool| {
        let suits = |g: &[i64], r: &[usize; 16]| {
            g[..2] == [1, 2] && (0..16).all(|a| (0..a).all(|b| r[a] != r[b] || g[a] != g[b])) && holds(g, r)
        };
        all.iter().map(|r| squares.iter().filter(|g| suits(g, r)).count()).sum()
    };
    let grid = "regions: unknown\n12..\n....\n....\n....\n";
    counts(grid, count_where(&|_, _| true));
    let seen =
        |r: &[usize; 16], arm: &[usize]| arm.iter().take_while(|&&cell| r[cell] == r[5]).count() as i64;
    counts(
        &format!("{grid}region-arrow: r2c2"),
        count_where(&|g, r| g[5] == 1 + seen(r, &[1]) + seen(r, &[4]) + seen(r, &[6, 7]) + seen(r, &[9, 13])),
    );
    counts(
        &format!("{grid}region-arrow 1: r4c4 / r2c2-r2c4"),
        count_where(&|g, r| g[15] == seen(r, &[6, 7])),
    );
    counts(
        &format!("{grid}region-count: r2c1"),
        count_where(&|g, r| {
            g[4] == [0, 1, 4, 5, 8, 9].iter().filter(|&&cell| r[cell] == r[4]).count() as i64
        }),
    );
    counts(&format!("{grid}clone: region.r2c2 / region.r3c3"), count_where(&|_, r| r[5] == r[10]));
}
