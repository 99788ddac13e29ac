//! Opens up the nested sums of `quandary.expressions`, which is most of the work of building a model.

use std::collections::HashMap;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyType};

use crate::errors::ModelError;

static SUM: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static VAR: PyOnceLock<Py<PyType>> = PyOnceLock::new();

fn fitting(number: Option<i64>) -> PyResult<i64> {
    number.ok_or_else(|| ModelError::new_err("a constraint's numbers must fit in 64 bits"))
}

/// Until so many have been opened, it is not worth looking for those that are shared.
const FEW_SUMS: usize = 32;

type Terms<'py> = Vec<(i64, Bound<'py, PyAny>)>;

/// A sum may be a part of many others. It is opened once, when they have all given it their factors.
#[derive(Default)]
struct Shared {
    uses: usize,
    factor: i64,
}

fn parts<'py>(sum: &Bound<'py, PyAny>) -> PyResult<Terms<'py>> {
    let read = |part: PyResult<Bound<'py, PyAny>>| {
        let (factor, term): (Bound<'py, PyAny>, _) = part?.extract()?;
        Ok((fitting(factor.extract().ok())?, term))
    };
    sum.getattr(intern!(sum.py(), "terms"))?.try_iter()?.map(read).collect()
}

/// Each sum within these terms, by its address.
fn sums_in<'py>(
    mut terms: Terms<'py>,
    sum: &Bound<'py, PyType>,
) -> PyResult<HashMap<usize, (Shared, Terms<'py>)>> {
    let mut sums = HashMap::<usize, (Shared, Terms<'py>)>::new();
    while let Some((_, term)) = terms.pop() {
        if term.is_exact_instance(sum) {
            let (shared, own) = sums.entry(term.as_ptr().addr()).or_default();
            shared.uses += 1;
            if shared.uses == 1 {
                *own = parts(&term)?;
                terms.extend(own.iter().filter(|(_, part)| part.is_exact_instance(sum)).cloned());
            }
        }
    }
    Ok(sums)
}

/// The number and the factor of each variable in a sum of terms with factors, and its constant.
///
/// `leaf` says what stands for a term that is no constant, no sum and no variable of `model`.
#[pyfunction]
pub(crate) fn flatten<'py>(
    mut terms: Terms<'py>,
    model: &Bound<'py, PyAny>,
    leaf: &Bound<'py, PyAny>,
) -> PyResult<(Vec<(usize, i64)>, i64)> {
    let py = model.py();
    let (sum, var) =
        (SUM.import(py, "quandary.expressions", "Sum")?, VAR.import(py, "quandary.expressions", "Var")?);
    let (mut factors, mut constant) = (Vec::<(usize, i64)>::new(), 0i64);
    let (mut sums, mut opened) = (HashMap::new(), 0);
    while let Some((factor, term)) = terms.pop() {
        if term.is_exact_instance(sum) {
            opened += 1;
            if opened == FEW_SUMS {
                sums = sums_in([&terms[..], &[(factor, term.clone())]].concat(), sum)?;
            }
            let (factor, own) = match sums.get_mut(&term.as_ptr().addr()) {
                Some((shared, own)) => {
                    (shared.uses, shared.factor) =
                        (shared.uses - 1, fitting(shared.factor.checked_add(factor))?);
                    (shared.factor, if shared.uses == 0 { std::mem::take(own) } else { Vec::new() })
                }
                None => (factor, parts(&term)?),
            };
            for (share, part) in own {
                terms.push((fitting(factor.checked_mul(share))?, part));
            }
        } else if term.is_instance_of::<PyInt>() {
            let share = term.extract().ok().and_then(|own| factor.checked_mul(own));
            constant = fitting(share.and_then(|share| constant.checked_add(share)))?;
        } else if term.is_instance(var)? && term.getattr(intern!(py, "_model"))?.is(model) {
            factors.push((term.getattr(intern!(py, "_number"))?.extract()?, factor));
        } else {
            terms.push((factor, leaf.call1((term,))?));
        }
    }
    factors.sort_unstable();
    let mut merged = Vec::with_capacity(factors.len());
    for same in factors.chunk_by(|a, b| a.0 == b.0) {
        let total = fitting(same.iter().try_fold(0i64, |total, own| total.checked_add(own.1)))?;
        merged.extend((total != 0).then_some((same[0].0, total)));
    }
    Ok((merged, constant))
}
