//! Makes this program known to MiniZinc.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use quandary::command::internal::Draft;
use serde_json::json;

const LIBRARY: &str = "quandary-library";

/// Writes the solver library and then its configuration, whose path it returns.
pub fn register(directory: Option<PathBuf>) -> Result<PathBuf, String> {
    let directory =
        directory.or_else(user_directory).ok_or("there is no home directory; give --register a directory")?;
    let program = env::current_exe().map_err(|error| format!("cannot find this program's path: {error}"))?;
    let configuration = json!({
        "id": "org.quandary.quandary",
        "name": "Quandary",
        "description": "A fast, generic constraint solver",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": program.to_str().ok_or("this program's path is not Unicode, which MiniZinc needs")?,
        "mznlib": LIBRARY,
        "tags": ["cp", "lcg", "int", "restart"],
        "stdFlags": ["-a", "-n", "-i", "-f", "-s", "-v", "-p", "-r", "-t"],
        "extraFlags": [["--learning", "When to learn clauses", "opt:auto:on:off", "auto"]],
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    let library = directory.join(LIBRARY);
    fs::create_dir_all(&library).map_err(|error| format!("cannot create {}: {error}", library.display()))?;
    let (path, configuration) = (directory.join("quandary.msc"), format!("{configuration:#}\n"));
    let files = quandary_flatzinc::library().map(|(name, text)| (library.join(name), text));
    // No file takes its name until all are written, so that a failure leaves an earlier registration whole.
    let drafts = files.chain([(path.clone(), &*configuration)]).map(|(path, text)| {
        let draft = Draft::new(&path).and_then(|mut draft| draft.write(text.as_bytes()).map(|()| draft));
        draft.map_err(|error| cannot_write(&path, &error)).map(|draft| (draft, path))
    });
    for (draft, path) in drafts.collect::<Result<Vec<_>, _>>()? {
        draft.commit().map_err(|error| cannot_write(&path, &error))?;
    }
    Ok(path)
}

/// Where MiniZinc looks for the solvers of one user.
fn user_directory() -> Option<PathBuf> {
    let (root, name) = if cfg!(windows) { ("APPDATA", "MiniZinc") } else { ("HOME", ".minizinc") };
    env::var_os(root).filter(|root| !root.is_empty()).map(|root| Path::new(&root).join(name).join("solvers"))
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}
