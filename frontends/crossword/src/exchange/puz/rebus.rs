//! Rebuses in a `.puz` file: one section has a key for each cell, and another each key's text, as in ` 0:HEART;`.

use std::collections::HashMap;

use indexmap::IndexSet;
use quandary_puzzle::text::decode;

pub(super) const KEYS: &[u8; 4] = b"GRBS";
pub(super) const TABLE: &[u8; 4] = b"RTBL";

/// The rebuses by their cells' positions. A cell's byte is 1 more than its key, or 0.
pub(super) fn read(keys: &[u8], table: &[u8]) -> Result<HashMap<usize, String>, String> {
    let table = decode(table);
    let entries = table.split(';').filter_map(|entry| entry.split_once(':'));
    let texts: HashMap<u8, &str> =
        entries.filter_map(|(key, text)| Some((key.trim().parse().ok()?, text))).collect();
    let rebus = |(at, key): (usize, &u8)| match texts.get(&(key - 1)) {
        Some(&text) => Ok((at, text.to_owned())),
        None => Err(format!("the .puz file is damaged: it has no text for its rebus {}", key - 1)),
    };
    keys.iter().enumerate().filter(|&(_, &key)| key != 0).map(rebus).collect()
}

/// The two sections' data, given each cell's rebus if it has one.
pub(super) fn write(cells: &[Option<Vec<u8>>]) -> Result<[Vec<u8>; 2], String> {
    let texts: IndexSet<&Vec<u8>> = cells.iter().flatten().collect();
    if texts.len() > 100 {
        return Err("the rebuses past 100 different ones".to_owned());
    }
    let key = |cell: &Option<Vec<u8>>| {
        cell.as_ref().and_then(|text| texts.get_index_of(text)).map_or(0, |key| key as u8 + 1)
    };
    let entries =
        texts.iter().enumerate().map(|(key, text)| [format!("{key:2}:").as_bytes(), text, b";"].concat());
    Ok([cells.iter().map(key).filter(|_| !texts.is_empty()).collect(), entries.flatten().collect()])
}
