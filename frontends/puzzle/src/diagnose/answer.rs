//! Checks a person's answer: a full one by the puzzle's verifier, a partial one by trying to finish it.

use indexmap::IndexMap;
use quandary_engine::Solver;

use super::deletion::{Reply, within};
use super::{Analysis, literals};
use crate::puzzle::parts::HasParts;
use crate::task::Answer;
use crate::task::Question;
use crate::task::answer_file::is_blank;
use crate::task::compile::{compile_within, refuse_objective};
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::{Budget, Clue, Diagnosis, Error, Puzzle, Status, Violation};

/// No puzzle has more symbols than this.
const MOST_SYMBOLS: usize = 1 << 16;

/// The verdict on an answer.
pub(crate) fn check_answer(question: Question<'_, impl Puzzle>, answer: &Answer) -> Result<Verdict, Error> {
    let Question { puzzle, index, task, budget } = question;
    let analysis = Analysis::new(question)?;
    // A model that does not compile may still have a verifier that marks the answer.
    let program = compile_within(&analysis.model, budget);
    program.as_ref().map_or(Ok(()), refuse_objective)?;
    let (mut entries, mut violation) = match answer {
        Answer::Entries(entries) => (entries.to_vec(), None),
        Answer::File(file) => analysis.values_of(&file.read(puzzle, index)?)?,
    };
    if entries.len() != analysis.cells.len() {
        let cause =
            format!("the answer has {} entries for {} open cells", entries.len(), analysis.cells.len());
        return Err(Error::Usage(cause));
    }
    // People do not always copy the givens.
    let board = puzzle.board();
    for (entry, &cell) in entries.iter_mut().zip(&analysis.places) {
        *entry = entry.or(board.given(cell));
    }
    let full: Option<Vec<i64>> = entries.iter().copied().collect();
    violation = violation.or_else(|| puzzle.verify(full.as_ref()?).err());

    let mut verdict =
        Verdict { status: Status::Correct, complete: false, ..Verdict::unsearched(Verb::Answer) };
    let mut diagnosis = Diagnosis { violation, entries, ..Diagnosis::default() };
    if diagnosis.violation.is_some() {
        verdict.status = Status::Wrong;
    } else if full.is_none() {
        analysis.finish(program?.solver_with(&task.settings)?, budget, &mut verdict, &mut diagnosis)?;
    }
    Ok(Verdict { diagnosis: Some(diagnosis.into()), ..verdict })
}

impl<P: Puzzle> Analysis<'_, P> {
    /// The values that some symbols stand for, and the first symbol that stands for none.
    fn values_of(&self, symbols: &[String]) -> Result<(Vec<Option<i64>>, Option<Violation>), Error> {
        let mut values: IndexMap<String, Option<i64>> = IndexMap::new();
        let (mut entries, mut stranger) = (Vec::new(), None);
        let mut bare = self.model.clone();
        bare.retain(|_| false);
        for ((symbol, &var), &cell) in symbols.iter().zip(&self.cells).zip(&self.places) {
            let folded = symbol.to_lowercase();
            if !values.contains_key(&folded) {
                // With no rules, a cell's solutions are all of its values.
                bare.distinguish([var]);
                for value in bare.solver()?.solutions().take(MOST_SYMBOLS).map(|solution| solution.value(var))
                {
                    values.insert(self.puzzle.symbol(value).to_lowercase(), Some(value));
                }
            }
            let is_blank = is_blank(&folded, P::PARTS.is_numeric);
            let value = *values.entry(folded).or_default();
            if value.is_none() && !is_blank && stranger.is_none() {
                stranger = Some(
                    Violation::new("the grid", format!("`{symbol}` has no place in this puzzle")).at([cell]),
                );
            }
            entries.push(value);
        }
        Ok((entries, stranger))
    }

    /// Finds out whether the diagnosis's entries can be finished, and if not, which are to blame.
    fn finish(
        &self,
        mut solver: Solver,
        budget: &Budget,
        verdict: &mut Verdict,
        diagnosis: &mut Diagnosis,
    ) -> Result<(), Error> {
        let entries = diagnosis.entries.iter().enumerate();
        let entries: Vec<Clue> =
            entries.filter_map(|(position, &entry)| Some(self.clue(position, entry?))).collect();
        solver.assume(literals(self.givens.iter().chain(&entries)));
        let found = solver.search().limits(&budget.left(None).map_err(Error::Stopped)?).count_up_to(1);
        (verdict.stats, verdict.stopped) = (solver.stats(), found.as_ref().err().map(|stop| stop.cause()));
        verdict.status = match found {
            Ok(0) => Status::Wrong,
            Ok(_) => Status::Incomplete,
            Err(_) => Status::Unknown,
        };
        if verdict.status != Status::Wrong {
            return Ok(());
        }

        diagnosis.rules.extend(self.broken_rule(self.givens.iter().chain(&entries))?);
        let (mut oracle, mut sound) = (self.oracle(&self.model)?, Vec::from_iter(&entries));
        let with_givens = |kept: &[&Clue]| literals(self.givens.iter().chain(kept.iter().copied()));
        // Each turn takes away one minimal set of entries that cannot all be right.
        loop {
            let mut blamed = match oracle.settle(&with_givens(&sound)) {
                Reply::Impossible(core) => within(sound.iter().copied(), &core),
                Reply::Open if diagnosis.mistakes.is_empty() => sound.clone(),
                reply => {
                    diagnosis.is_cut_short |= matches!(reply, Reply::Open);
                    break;
                }
            };
            diagnosis.is_cut_short |= !oracle.shrink(&mut blamed, self.effort.rounds(), with_givens);
            if blamed.is_empty() {
                verdict.status = Status::None;
                *diagnosis = self.clash(true)?.unwrap_or_default();
                return Ok(());
            }
            sound.retain(|entry| blamed.iter().all(|other| other.cells() != entry.cells()));
            diagnosis.mistakes.extend(blamed.into_iter().cloned());
        }
        diagnosis.mistakes.sort_by(|a, b| a.cells().cmp(b.cells()));
        Ok(())
    }
}
