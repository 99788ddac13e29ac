//! Rates drafts until one is in the range. If that takes long, it eases those that are too hard and varies the nearest
//! of the others.

use quandary_engine::Limits;
use quandary_puzzle::{Budget, Error, Generator, Random, Task};

use super::RatingRange;
use super::tally::Tally;
use crate::coach::Coaches;
use crate::ladder::Ladder;
use crate::rating::Rating;

/// Where drafts are cheap, so many are tried as they come. Only then may a puzzle get a given that it could do without.
const PLAIN_TRIES: usize = 64;
/// The most drafts that are made at once for one puzzle.
const WIDEST_ROUND: usize = 32;
/// How many givens may prove to make a draft too easy before it is dropped, where drafts are cheap and where they are not.
const OVERSHOOTS: [usize; 2] = [2, 32];

pub(super) struct Selection<G: Generator> {
    range: RatingRange,
    coaches: Coaches<G::Puzzle>,
    limits: Limits,
    /// The time for the next puzzle.
    budget: Budget,
    /// Until a puzzle has shown that the range can be reached.
    doubts: Option<Tally>,
}

/// The search for one puzzle. It depends on nothing but its own `random`.
struct Order<'a, P> {
    random: &'a mut Random,
    tries: usize,
    /// The hardest draft that was too easy, and its answer.
    nearest: Option<(Rating, P, Vec<i64>)>,
    made: Option<P>,
}

enum Fit {
    NotUnique,
    TooEasy(Rating),
    Right,
    /// With the cells that were empty when the steps gave out.
    TooHard(Vec<usize>),
}

impl<P> Order<'_, P> {
    /// Those of the next round, which grows with the tries so far. They keep the puzzle's number.
    fn randoms(&mut self, most: usize) -> Vec<Random> {
        let count = (self.tries / 4).min(most).clamp(1, WIDEST_ROUND);
        (0..count).map(|_| Random::new(self.random.number(), self.random.index())).collect()
    }
}

impl<G: Generator> Selection<G> {
    pub fn new(range: RatingRange, task: &Task) -> Self {
        let limits = task.limits().clone();
        let (coaches, budget) = (Coaches::new().with_limits(limits.clone()), Budget::start(&limits));
        Self { range, coaches, limits, budget, doubts: Some(Tally::new(range)) }
    }

    /// The puzzles up to and with the first that cannot be made.
    pub fn make(&mut self, generator: &mut G, randoms: &mut [Random]) -> Vec<Result<G::Puzzle, Error>> {
        self.budget = Budget::start(&self.limits);
        self.doubts = self.doubts.take().map(|_| Tally::new(self.range));
        let mut orders = Vec::from_iter(randoms.iter_mut().map(|random| Order {
            random,
            tries: 0,
            nearest: None,
            made: None,
        }));
        let mut failure = None;
        while failure.is_none() && orders.iter().any(|order| order.made.is_none()) {
            failure = self.round(generator, &mut orders).err();
        }
        orders.into_iter().map_while(|order| order.made.map(Ok)).chain(failure.map(Err)).collect()
    }

    /// Serves as many of the first open orders as the generator can in step.
    fn round(&mut self, generator: &mut G, orders: &mut [Order<'_, G::Puzzle>]) -> Result<(), Error> {
        let (batch, mut owners, mut randoms) = (generator.batch_size().max(1), Vec::new(), Vec::new());
        for (owner, order) in orders.iter_mut().enumerate().filter(|(_, order)| order.made.is_none()) {
            if randoms.len() < batch {
                randoms.extend(order.randoms(batch));
                owners.resize(randoms.len(), owner);
            }
        }
        let drafts = generator.generate(&mut randoms);
        if drafts.is_empty() {
            return Err(Error::Usage("the generator made no puzzle".to_owned()));
        }
        for (&owner, draft) in owners.iter().zip(drafts) {
            self.consider(generator, &mut orders[owner], (draft?, true))?;
        }
        owners.dedup();
        for owner in owners {
            let order = &mut orders[owner];
            if order.made.is_none() && order.tries >= PLAIN_TRIES {
                let mut randoms = order.randoms(batch);
                let nearest = order.nearest.as_ref();
                let drafts =
                    nearest.map(|(_, puzzle, answer)| generator.variations(puzzle, answer, &mut randoms));
                for draft in drafts.into_iter().flatten() {
                    self.consider(generator, order, (draft?, false))?;
                }
            }
        }
        Ok(())
    }

    fn consider(
        &mut self,
        generator: &G,
        order: &mut Order<'_, G::Puzzle>,
        (mut draft, is_new): (G::Puzzle, bool),
    ) -> Result<(), Error> {
        if order.made.is_some() {
            return Ok(());
        }
        order.tries += 1;
        let is_dear = generator.batch_size() <= 1;
        let mut overshoots =
            if is_dear || order.tries > PLAIN_TRIES { OVERSHOOTS[usize::from(is_dear)] } else { 0 };
        let (mut fit, answer) = self.fit(&draft, is_new)?;
        while let Fit::TooHard(empty) = &mut fit
            && overshoots > 0
            && !empty.is_empty()
        {
            let cell = empty.swap_remove(order.random.below(empty.len()));
            let Some(eased) = generator.with_given(&draft, &answer, cell) else { break };
            match self.fit(&eased, false)?.0 {
                Fit::TooHard(left) if left.contains(&cell) => overshoots -= 1,
                Fit::NotUnique | Fit::TooEasy(_) => overshoots -= 1,
                own => (draft, fit) = (eased, own),
            }
        }
        match fit {
            Fit::Right => {
                (order.made, self.doubts, self.budget) = (Some(draft), None, Budget::start(&self.limits))
            }
            Fit::TooEasy(rating) if order.nearest.as_ref().is_none_or(|nearest| nearest.0 <= rating) => {
                order.nearest = Some((rating, draft, answer));
            }
            _ => {}
        }
        let refusal = self.doubts.as_ref().and_then(|tally| tally.refusal(self.limits.timeout.is_some()));
        refusal.map_or(Ok(()), |cause| Err(self.refuse(&cause)))
    }

    fn refuse(&self, cause: &str) -> Error {
        Error::Usage(format!("--difficulty {}: {cause}", self.range))
    }

    /// How a draft stands to the range, and its answer.
    fn fit(&mut self, draft: &G::Puzzle, is_new: bool) -> Result<(Fit, Vec<i64>), Error> {
        self.budget.left(None).map_err(Error::Stopped)?;
        let coach = match self.coaches.coach(draft) {
            Ok(coach) => Some(coach).filter(|coach| coach.is_unique()),
            Err(crate::Error::NoSolution) => None,
            Err(crate::Error::Puzzle(error)) => return Err(error),
            Err(error) => return Err(self.refuse(&error.to_string())),
        };
        let Some(coach) = coach else {
            self.doubts.iter_mut().for_each(Tally::not_unique);
            return Ok((Fit::NotUnique, Vec::new()));
        };
        let structure = &*coach.start.structure;
        if let Some(cause) = self.doubts.as_ref().and_then(|tally| tally.gap(structure)) {
            return Err(self.refuse(&cause));
        }
        let answer = coach.solution.iter().flatten().map(|&value| structure.values[value]).collect();
        let fit = self.climb(Ladder::new(coach.start, coach.solution))?;
        match (&mut self.doubts, &fit) {
            (Some(tally), Fit::TooHard(_)) => tally.too_hard(),
            (Some(tally), &Fit::TooEasy(rating)) => tally.too_easy(rating, is_new),
            _ => {}
        }
        Ok((fit, answer))
    }

    /// Goes no further than it must: with no upper end to the range, only to the first step that is hard enough.
    fn climb(&self, mut ladder: Ladder) -> Result<Fit, Error> {
        let RatingRange { least, most } = self.range;
        ladder.ceiling = most.unwrap_or(Rating(least.0.saturating_sub(1)));
        while !ladder.position.is_solved() {
            match ladder.next(&self.budget).map_err(Error::Stopped)? {
                Some(step) if step.rating <= ladder.ceiling => ladder.take(&step),
                _ if most.is_none() => return Ok(Fit::Right),
                _ => return Ok(Fit::TooHard(ladder.position.empty_cells().collect())),
            }
        }
        Ok(if ladder.hardest >= least { Fit::Right } else { Fit::TooEasy(ladder.hardest) })
    }
}
