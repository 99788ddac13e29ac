//! Cuts ISS's text into items. `Or`, `And` and `Replicate` hold those up to their `End`.

use crate::rules::common::MAX_MARKED;
use crate::text::Fault;

const DEEPEST: usize = 16;

pub(super) struct Node<'a> {
    pub(super) place: &'a str,
    /// Its name and its arguments, without white space, with `~` between them.
    text: String,
    pub(super) children: Vec<Node<'a>>,
}

impl Node<'_> {
    /// A given has no name there.
    pub(super) fn name(&self) -> &str {
        self.text.split('~').next().filter(|name| !name.is_empty()).unwrap_or("Given")
    }

    pub(super) fn words(&self) -> Vec<&str> {
        self.text.split('~').skip(1).collect()
    }

    /// As in the file, with all that it holds.
    pub(super) fn quoted(&self) -> String {
        let end = if self.children.is_empty() { "" } else { ".End" };
        format!(".{}{}{end}", self.text, String::from_iter(self.children.iter().map(Self::quoted)))
    }
}

pub(super) fn nodes(text: &str) -> Result<Vec<Node<'_>>, Fault<'_>> {
    let mut items: Vec<Node<'_>> = Vec::new();
    for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for (number, piece) in line.split('#').next().unwrap_or(line).split('.').map(str::trim).enumerate() {
            if items.len() > MAX_MARKED {
                return Err((piece, "expected at most 200,000 constraints".to_owned()));
            }
            items.extend((number > 0).then(|| Node {
                place: piece,
                text: String::new(),
                children: Vec::new(),
            }));
            match items.last_mut() {
                Some(item) => item.text.extend(piece.split_whitespace()),
                None if piece.is_empty() => {}
                None => {
                    return Err((
                        piece,
                        "expected a constraint that starts with a dot, such as `.Cage~12~R1C1~R1C2`"
                            .to_owned(),
                    ));
                }
            }
        }
    }
    items.retain(|item| !item.text.is_empty());
    children(&mut items.into_iter(), 0)
}

/// The last `End`s may be left out, as in ISS.
fn children<'a>(
    items: &mut impl Iterator<Item = Node<'a>>,
    depth: usize,
) -> Result<Vec<Node<'a>>, Fault<'a>> {
    let mut nodes = Vec::new();
    while let Some(mut node) = items.next() {
        match node.name() {
            "End" if depth > 0 => break,
            "End" => {
                return Err((node.place, "expected `Or`, `And` or `Replicate` before this `End`".to_owned()));
            }
            "Or" | "And" | "Replicate" if depth < DEEPEST => node.children = children(items, depth + 1)?,
            "Or" | "And" | "Replicate" => {
                return Err((node.place, format!("expected nesting of at most {DEEPEST} levels")));
            }
            _ => {}
        }
        nodes.push(node);
    }
    Ok(nodes)
}
