//! Opens up the nested sums of `quandary.expressions`, which is most of the work of building a model.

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

/// The number and the factor of each variable in a sum of terms with factors, and its constant.
///
/// `leaf` says what stands for a term that is no constant, no sum and no variable of `model`.
#[pyfunction]
pub(crate) fn flatten<'py>(
    mut terms: Vec<(i64, Bound<'py, PyAny>)>,
    model: &Bound<'py, PyAny>,
    leaf: &Bound<'py, PyAny>,
) -> PyResult<(Vec<(usize, i64)>, i64)> {
    let py = model.py();
    let (sum, var) =
        (SUM.import(py, "quandary.expressions", "Sum")?, VAR.import(py, "quandary.expressions", "Var")?);
    let (mut factors, mut constant) = (Vec::<(usize, i64)>::new(), 0i64);
    while let Some((factor, term)) = terms.pop() {
        if term.is_exact_instance(sum) {
            for part in term.getattr(intern!(py, "terms"))?.try_iter()? {
                let (own, part): (Bound<'py, PyAny>, _) = part?.extract()?;
                terms.push((fitting(own.extract().ok().and_then(|own| factor.checked_mul(own)))?, part));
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
