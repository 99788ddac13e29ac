//! Quandary's errors as the exceptions of `quandary.errors`.

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, import_exception};
use quandary::puzzle::{self, Error};

import_exception!(quandary.errors, InputError);
import_exception!(quandary.errors, ModelError);
import_exception!(quandary.errors, Stopped);

pub(crate) fn usage(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub(crate) fn of_model(error: quandary::ModelError) -> PyErr {
    ModelError::new_err((error.to_string(), error.constraint()))
}

pub(crate) fn of_input(error: &puzzle::InputError) -> PyErr {
    InputError::new_err((
        format!("{error}\n{}", error.excerpt()),
        error.file().to_owned(),
        error.line(),
        error.column(),
    ))
}

pub(crate) fn of_puzzle(error: Error) -> PyErr {
    match error {
        Error::Input(error) => of_input(&error),
        Error::Model(error) => of_model(error),
        Error::Stopped(_) => Stopped::new_err(error.to_string()),
        Error::Read { .. } | Error::Write(_) => PyOSError::new_err(error.to_string()),
        Error::Unsound(_) => PyRuntimeError::new_err(error.to_string()),
        _ => usage(error),
    }
}
