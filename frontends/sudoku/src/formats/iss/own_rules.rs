//! The items that are a setter's own rules: tables of pairs, machines, patterns and sums with coefficients.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use crate::rules::common::iss::{self, Item};
use crate::rules::common::{Draft, Mark};
use crate::rules::own::notation::Scope;
use crate::rules::own::{follows, pairs};

/// The names that machines were given, by their packed forms.
pub(super) type Machines = HashMap<String, String>;

/// The lines of an item, each with its title. An empty word or a title such as `_odd` starts a new one.
fn lines<'a>(item: &Item<'a>) -> Vec<(String, Item<'a>)> {
    let (mut lines, mut title, words) = (Vec::new(), String::new(), item.words.get(1..).unwrap_or_default());
    let starts_anew = |word: &&str| word.is_empty() || word.starts_with('_');
    for mut words in words.chunk_by(|_, next| !starts_anew(next)) {
        if let Some(named) = words[0].strip_prefix('_') {
            title = percent_decode_str(named).decode_utf8_lossy().into();
        }
        words = &words[usize::from(starts_anew(&words[0]))..];
        lines.extend((!words.is_empty()).then(|| (title.clone(), Item { words, ..*item })));
    }
    lines
}

fn own_mark(
    kind: &'static crate::rules::common::MarkKind,
    words: &str,
    groups: Vec<Vec<usize>>,
    scope: &mut Scope<'_>,
) -> Result<Mark, String> {
    let own = scope.own(kind, words, &groups).map_err(|(_, message)| message)?;
    scope.limit.mark(kind, Draft { own: Some(own), ..Draft::of_groups(Vec::new(), groups) }, scope.geometry)
}

/// The marks of an item, or `None` if it is of another name.
pub(super) fn read(
    item: &Item<'_>,
    scope: &mut Scope<'_>,
    machines: &mut Machines,
) -> Result<Option<Vec<Mark>>, String> {
    let lines = lines(item).into_iter();
    let marks = match item.name {
        "Pair" | "PairX" | "Binary" | "BinaryX" => {
            lines.map(|(title, line)| pair(item, &title, line.cells(0)?, scope)).collect()
        }
        "NFA" => {
            let follow = |(title, line): (String, Item<'_>)| {
                own_mark(&follows::FOLLOWS, &machine(item, &title, scope, machines)?, line.groups(0)?, scope)
            };
            lines.map(follow).collect()
        }
        "Regex" => {
            let bytes = iss::from_base_64(item.word(0)?).ok_or("expected a pattern in Base64")?;
            let byte =
                |bits: &[bool]| char::from(bits.iter().fold(0_u8, |byte, &bit| byte << 1 | u8::from(bit)));
            let pattern = String::from_iter(bytes.chunks(8).map(byte));
            lines
                .map(|(_, line)| own_mark(&follows::PATTERN, &pattern, vec![line.cells(0)?], scope))
                .collect()
        }
        _ => return Ok(None),
    };
    Result::map(marks, Some)
}

fn pair(item: &Item<'_>, title: &str, cells: Vec<usize>, scope: &mut Scope<'_>) -> Result<Mark, String> {
    let (geometry, mut key) = (item.geometry, item.word(0)?.to_owned());
    if item.name.starts_with("Binary") {
        key = key
            .chars()
            .map(|c| {
                if c == '-' {
                    '_'
                } else if c == '_' {
                    '-'
                } else {
                    c
                }
            })
            .collect();
    }
    let bits = iss::unpacked(&key).ok_or("expected a table of pairs in Base64")?;
    let least = *geometry.digits().start();
    let allows = |a: i64, b: i64| {
        bits.get((a - least) as usize * geometry.values() + (b - least) as usize) == Some(&true)
    };
    let (kind, name) =
        if item.name.ends_with('X') { (&pairs::ALL_PAIRS, "PairX") } else { (&pairs::NEIGHBOURS, "Pair") };

    // A title that is a mark's heading stands for that mark, if the table bears it out.
    let names = Vec::from_iter(cells.iter().map(|&index| geometry.name(index))).join(" ");
    let written =
        iss::item(format!("{name}~{}~{}", iss::key(geometry, &allows), iss::title(title)), &cells, geometry);
    let is_it = |mark: &Mark| (mark.kind.iss.write)(mark, geometry).is_some_and(|items| items == [&*written]);
    if let Some(mark) = scope.inner_mark(&format!("{title}: {names}")).ok().filter(is_it) {
        return Ok(mark);
    }
    let row = |a: i64| {
        let partners = iss::joined(geometry.digits().filter(|&b| allows(a, b)), ",");
        (!partners.is_empty()).then(|| format!("a = {a} and b in {{{partners}}}"))
    };
    let test = Vec::from_iter(geometry.digits().filter_map(row)).join(" or ");
    own_mark(kind, if test.is_empty() { "0" } else { &test }, vec![cells], scope)
}

/// Defines an item's machine once, and gives its name, which is made from its title.
fn machine(
    item: &Item<'_>,
    title: &str,
    scope: &mut Scope<'_>,
    machines: &mut Machines,
) -> Result<String, String> {
    let packed = item.word(0)?;
    if let Some(name) = machines.get(packed) {
        return Ok(name.clone());
    }
    let moves = follows::unpacked(packed, item.geometry)
        .ok_or("expected a whole machine, found one that is damaged or cut short")?;
    let words = Vec::from_iter(
        title.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).take(8),
    );
    let stem = if words.is_empty() { "line".to_owned() } else { words.join("-").to_lowercase() };
    let mut names =
        [stem.clone()].into_iter().chain((machines.len() + 1..).map(|number| format!("{stem}-{number}")));
    let name = names.find(|name| !scope.has_machine(name)).unwrap_or_default();
    scope.define(&name, &moves.source()).map_err(|(_, message)| message)?;
    machines.insert(packed.to_owned(), name.clone());
    Ok(name)
}

/// The equation of a `Sum`, whose first word is as in `0_=_1_-2`.
pub(super) fn equation(item: &Item<'_>) -> Result<String, String> {
    let (cells, head) = (item.cells(1)?, item.word(0)?);
    let (total, factors) =
        head.split_once("_=_").map_or((head, None), |(total, factors)| (total, Some(factors)));
    let factors =
        factors.map_or(Ok(vec![1; cells.len()]), |factors| factors.split('_').map(iss::number).collect())?;
    if factors.len() != cells.len() || cells.is_empty() {
        return Err(format!(
            "expected a coefficient for each of {} cells, found {}",
            cells.len(),
            factors.len()
        ));
    }
    let term = |(&index, factor): (&usize, i64)| {
        let times = if factor.abs() == 1 { String::new() } else { format!("{}*", factor.abs()) };
        format!(" {} {times}{}", if factor < 0 { '-' } else { '+' }, item.geometry.name(index))
    };
    Ok(format!(
        "{} = {}",
        String::from_iter(cells.iter().zip(factors).map(term)).trim_start_matches([' ', '+']),
        iss::number(total)?
    ))
}
