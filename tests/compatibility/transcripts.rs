//! Plays the sessions in `transcripts/`, each in a copy of `saved/`.
//!
//! Under a command stands its standard output, and then `? N` unless it exits with 0. Standard error is for people,
//! and is left out. A line of JSON stands for any that has at least its keys, in any order.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::shell::{ROOT, bash, blocks, copy_folder, steps};

fn covers(found: &Value, expected: &Value) -> bool {
    match expected.as_object() {
        Some(keys) => keys.iter().all(|(key, value)| found.get(key).is_some_and(|own| covers(own, value))),
        None => found == expected,
    }
}

fn matches((found, expected): (&str, &str)) -> bool {
    match [found, expected].map(serde_json::from_str::<Value>) {
        [Ok(found), Ok(expected)] if expected.is_object() => covers(&found, &expected),
        _ => found == expected,
    }
}

#[test]
fn every_transcript_plays_as_it_was_recorded() {
    let (home, mut played, mut faults) = (Path::new(ROOT).join("tests/compatibility"), 0, String::new());
    for file in fs::read_dir(home.join("transcripts")).unwrap().map(Result::unwrap) {
        let (page, folder) = (fs::read_to_string(file.path()).unwrap(), tempfile::tempdir().unwrap());
        copy_folder(&home.join("saved"), folder.path());
        for (command, expected) in blocks(&page).into_iter().flat_map(|(_, session, _)| steps(session)) {
            let output = bash(command, folder.path()).env("LC_ALL", "C").output().unwrap();
            let mut found = String::from_utf8(output.stdout).unwrap();
            found.extend(output.status.code().filter(|&code| code != 0).map(|code| format!("? {code}\n")));
            let [own, recorded] = [&found, &expected].map(|text| text.split('\n').collect::<Vec<_>>());
            if own.len() != recorded.len() || !own.into_iter().zip(recorded).all(matches) {
                let messages = String::from_utf8_lossy(&output.stderr);
                faults += &format!("\n$ {command}\n{expected}-- but now:\n{found}{messages}");
            }
            played += 1;
        }
    }
    assert!(played > 100 && faults.is_empty(), "{played} commands were played{faults}");
}
