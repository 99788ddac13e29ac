//! The textbook's algorithms, written plainly and recursively over a table of allowed pairs, with no use of the engine.

use std::collections::{BTreeSet, VecDeque};

type Pairs = BTreeSet<(usize, usize)>;

/// For each two variables, the pairs of values that are forbidden, or `None` if they do not constrain each other.
pub struct Problem {
    pub values: usize,
    pub forbidden: Vec<Vec<Option<Pairs>>>,
}

impl Problem {
    pub fn new(variables: usize, values: usize) -> Self {
        Problem { values, forbidden: vec![vec![None; variables]; variables] }
    }

    pub fn constrain(&mut self, x: usize, y: usize, mut forbids: impl FnMut(usize, usize) -> bool) {
        let all = (0..self.values).flat_map(|a| (0..self.values).map(move |b| (a, b)));
        let pairs: Pairs = all.filter(|&(a, b)| forbids(a, b)).collect();
        self.forbidden[y][x] = Some(pairs.iter().map(|&(a, b)| (b, a)).collect());
        self.forbidden[x][y] = Some(pairs);
    }

    pub fn allows(&self, (x, a): (usize, usize), (y, b): (usize, usize)) -> bool {
        self.forbidden[x][y].as_ref().is_none_or(|pairs| !pairs.contains(&(a, b)))
    }

    fn neighbours(&self, x: usize) -> Vec<usize> {
        (0..self.forbidden.len()).filter(|&y| self.forbidden[x][y].is_some()).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Backtracking,
    ForwardChecking,
    Mac,
    Backjumping,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Input,
    Mrv,
    Degree,
    MrvDegree,
}

#[derive(Debug, Default, PartialEq)]
pub struct Counts {
    pub assignments: u64,
    pub backtracks: u64,
    pub revisions: u64,
    pub checks: u64,
    pub solutions: Vec<Vec<usize>>,
}

type Domains = Vec<Vec<usize>>;

pub struct Search<'a> {
    pub problem: &'a Problem,
    pub method: Method,
    pub order: Order,
    pub is_lcv: bool,
    pub wanted: usize,
    pub placed: Vec<(usize, usize)>,
    pub counts: Counts,
}

impl Search<'_> {
    pub fn run(mut self) -> Counts {
        let count = self.problem.forbidden.len();
        let mut domains = vec![Vec::from_iter(0..self.problem.values); count];
        let arcs =
            (0..count).flat_map(|x| self.problem.neighbours(x).into_iter().map(move |y| (x, y))).collect();
        if self.method != Method::Mac || self.revise_all(arcs, &mut domains) {
            self.extend(&domains);
        }
        self.counts
    }

    fn is_open(&self, x: usize) -> bool {
        self.placed.iter().all(|own| own.0 != x)
    }

    fn open_neighbours(&self, x: usize) -> Vec<usize> {
        self.problem.neighbours(x).into_iter().filter(|&y| self.is_open(y)).collect()
    }

    /// Returns the variables to blame for the failure, or `None` once there are enough solutions.
    fn extend(&mut self, domains: &Domains) -> Option<BTreeSet<usize>> {
        let Some(x) = self.select(domains) else {
            let mut solution = self.placed.clone();
            solution.sort();
            self.counts.solutions.push(solution.iter().map(|own| own.1).collect());
            return (self.counts.solutions.len() < self.wanted)
                .then(|| solution.iter().map(|own| own.0).collect());
        };
        let (mut conflicts, mut values) = (BTreeSet::new(), domains[x].clone());
        if self.is_lcv {
            let lost =
                |a, y: usize| domains[y].iter().filter(|&&b| !self.problem.allows((x, a), (y, b))).count();
            values.sort_by_key(|&a| self.open_neighbours(x).into_iter().map(|y| lost(a, y)).sum::<usize>());
        }
        let looks_ahead = matches!(self.method, Method::ForwardChecking | Method::Mac);
        for a in values {
            if !looks_ahead && let Some(y) = self.objector(x, a) {
                conflicts.insert(y);
                continue;
            }
            self.counts.assignments += 1;
            self.placed.push((x, a));
            let mut domains = domains.clone();
            domains[x] = vec![a];
            let arcs = self.open_neighbours(x).into_iter().map(|y| (y, x)).collect();
            let mut blamed = match !looks_ahead || self.revise_all(arcs, &mut domains) {
                true => self.extend(&domains)?,
                false => BTreeSet::new(),
            };
            self.placed.pop();
            self.counts.backtracks += 1;
            if !blamed.remove(&x) && self.method == Method::Backjumping {
                return Some(blamed);
            }
            conflicts.extend(blamed);
        }
        Some(conflicts)
    }

    fn select(&mut self, domains: &Domains) -> Option<usize> {
        // Without forward checking, counting a variable's legal values takes checks of its own.
        if matches!(
            (self.method, self.order),
            (Method::Backtracking | Method::Backjumping, Order::Mrv | Order::MrvDegree)
        ) {
            let pairs = self.placed.iter().flat_map(|own| self.open_neighbours(own.0));
            self.counts.checks += pairs.map(|y| domains[y].len() as u64).sum::<u64>();
        }
        let is_legal = |x, a| self.placed.iter().all(|&other| self.problem.allows((x, a), other));
        let legal = |x: usize| domains[x].iter().filter(|&&a| is_legal(x, a)).count() as i64;
        let degree = |x: usize| self.open_neighbours(x).len() as i64;
        (0..domains.len()).filter(|&x| self.is_open(x)).min_by_key(|&x| match self.order {
            Order::Input => (0, 0),
            Order::Mrv => (legal(x), 0),
            Order::Degree => (0, -degree(x)),
            Order::MrvDegree => (legal(x), if legal(x) == 0 { 0 } else { -degree(x) }),
        })
    }

    fn objector(&mut self, x: usize, a: usize) -> Option<usize> {
        let mut neighbours = self.placed.iter().filter(|own| self.problem.forbidden[x][own.0].is_some());
        let objection = neighbours.find(|&&other| {
            self.counts.checks += 1;
            !self.problem.allows((x, a), other)
        });
        objection.map(|own| own.0)
    }

    /// AC-3, or under forward checking one pass. Says whether every variable has a value left.
    fn revise_all(&mut self, mut arcs: VecDeque<(usize, usize)>, domains: &mut Domains) -> bool {
        while let Some((x, y)) = arcs.pop_front() {
            self.counts.revisions += 1;
            let (before, supports) = (domains[x].len(), domains[y].clone());
            domains[x].retain(|&a| {
                supports.iter().any(|&b| {
                    self.counts.checks += 1;
                    self.problem.allows((x, a), (y, b))
                })
            });
            if domains[x].is_empty() {
                return false;
            } else if domains[x].len() < before && self.method == Method::Mac {
                let more = Vec::from_iter(
                    self.open_neighbours(x).into_iter().filter(|&z| z != y && !arcs.contains(&(z, x))),
                );
                arcs.extend(more.into_iter().map(|z| (z, x)));
            }
        }
        true
    }
}
