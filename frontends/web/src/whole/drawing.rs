//! Adds a Sudoku's marks and regions to the `variant` form that a sheet holds, and takes them away.

use quandary_puzzle::Cell;

use crate::reply::Reply;
use crate::sheet::Sheet;

const REGION: &str = "region";
/// The marks whose cells run from the edge right across the grid.
const OUTSIDE: [&str; 4] = ["sandwich", "x-sum", "skyscraper", "little-killer"];

/// A sheet's rules, taken apart.
struct Rules {
    side: usize,
    lines: Vec<String>,
    /// The name of each cell's region. There are none where there are boxes.
    regions: Vec<String>,
    details: String,
}

impl Rules {
    /// A stored solution is left out, since it was that of other rules.
    fn of(sheet: &Sheet) -> Self {
        let (side, mut lines) = (sheet.columns, Vec::from_iter(sheet.lines_of_rules().map(str::to_owned)));
        let details = Vec::from_iter(sheet.rules_without_solution().lines().skip(lines.len())).join("\n");
        let start = lines.iter().position(|line| line == "regions:").unwrap_or(lines.len());
        let map = Vec::from_iter(lines.drain(start..lines.len().min(start + 1 + side)).skip(1)).join(" ");
        Self { side, lines, regions: map.split_whitespace().map(str::to_owned).collect(), details }
    }

    fn name(&self, place: usize) -> String {
        Cell::new(place / self.side, place % self.side).to_string()
    }

    fn drop_region_at(&mut self, place: usize) {
        let name = self.regions.get(place).cloned();
        self.regions
            .iter_mut()
            .filter(|own| Some(&**own) == name.as_ref())
            .for_each(|own| *own = ".".to_owned());
    }

    /// The rules as the reader would write them, unless it refuses them.
    fn checked(mut self, sheet: &Sheet) -> Reply {
        if self.regions.iter().any(|name| name != ".") {
            self.lines.retain(|line| !line.starts_with("box:"));
            self.lines.push("regions:".to_owned());
            self.lines.extend(self.regions.chunks(self.side).map(|row| row.join(" ")));
        }
        let rules = self.lines.join("\n") + "\n" + &self.details;
        Ok(Sheet::of_sudoku(&Sheet { rules, ..sheet.clone() }.sudoku()?)?.0.rules)
    }
}

/// The rules with one more mark, such as `cage 12`. It replaces one of its kind on the same cells.
pub(super) fn draw(sheet: &Sheet, heading: &str, mut cells: Vec<usize>) -> Reply {
    let (mut rules, kind) = (Rules::of(sheet), heading.split(' ').next().unwrap_or_default());
    cells.retain(|&place| place < sheet.cells.len());
    if kind == REGION {
        if cells.len() != rules.side {
            return Err(format!("a region needs {} cells, and this has {}", rules.side, cells.len()));
        }
        rules.regions.resize(sheet.cells.len(), ".".to_owned());
        cells.iter().for_each(|&place| rules.drop_region_at(place));
        cells.iter().for_each(|&place| rules.regions[place] = "new".to_owned());
        return rules.checked(sheet);
    }
    if OUTSIDE.contains(&kind) {
        cells = run(&cells, rules.side).ok_or("pick the cell next to the clue, and then the one after it")?;
    }
    let names = Vec::from_iter(cells.iter().map(|&place| rules.name(place)));
    rules.lines.retain(|line| {
        let (own, cells) = line.split_once(": ").unwrap_or_default();
        let has_them = cells.split(' ').count() == names.len()
            && cells.split(' ').all(|own| names.iter().any(|name| name == own));
        let is_same = if OUTSIDE.contains(&kind) { cells == names.join(" ") } else { has_them };
        !(own.split(' ').next() == Some(kind) && is_same)
    });
    rules.lines.push(format!("{heading}: {}", names.join(" ")));
    rules.checked(sheet)
}

/// The cells from the first through the second to the far edge.
fn run(cells: &[usize], side: usize) -> Option<Vec<usize>> {
    let [first, second] =
        cells.first_chunk()?.map(|place| [place / side, place % side].map(|own| own as isize));
    let step = |at: &[isize; 2]| Some([0, 1].map(|axis| at[axis] + (second[axis] - first[axis]).signum()));
    let inside = |at: &[isize; 2]| at.iter().all(|own| (0..side as isize).contains(own));
    let run = std::iter::successors(Some(first), step).take_while(inside).take(side);
    Some(run.map(|[row, column]| row as usize * side + column as usize).collect())
}

/// The rules without the smallest mark on a cell or, if it has none, without its region.
pub(super) fn erase(sheet: &Sheet, place: usize) -> Reply {
    let mut rules = Rules::of(sheet);
    let name = rules.name(place);
    let marks = rules.lines.iter().enumerate().filter(|(_, line)| line.split(' ').any(|word| word == name));
    match marks.min_by_key(|(_, line)| line.split(' ').count()) {
        Some((at, _)) => drop(rules.lines.remove(at)),
        None if rules.regions.get(place).is_some_and(|own| own != ".") => rules.drop_region_at(place),
        None => return Err(format!("{name} has no mark")),
    }
    rules.checked(sheet)
}
