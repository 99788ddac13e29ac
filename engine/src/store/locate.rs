//! Finds the changes in the log that made a literal true.

use super::{Lit, Op, Store};

/// A change, and as much of what it asserted as matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Need {
    pub time: usize,
    pub lit: Lit,
}

/// Adds the changes that together make the true literal `lit` true. What held at the root needs none.
#[inline]
pub(crate) fn locate(store: &Store, lit: Lit, out: &mut Vec<Need>) {
    if lit.op != Op::In {
        return locate_comparison(store, lit, out);
    }
    // A change also accounts for the values that had gone before it, if its literal rules them out.
    let mut gone = store.log.root.word(lit.var) & !lit.data;
    let mut history = store.log.history(lit.var);
    while gone != 0
        && let Some((time, change)) = history.next()
    {
        if gone & change.old & !change.lit.data != 0 {
            out.push(Need { time, lit: Lit::within(lit.var, !gone | change.lit.data) });
            gone &= change.lit.data;
        }
    }
    debug_assert_eq!(gone, 0, "{lit:?} is not true");
}

fn locate_comparison(store: &Store, lit: Lit, out: &mut Vec<Need>) {
    debug_assert!(store.holds(lit), "{lit:?} is not true");
    if store.log.root.holds(lit) {
        return;
    }
    let value = lit.value();
    let compare = |op: Op, value: i64| Lit::compare(lit.var, op, value);
    let oldest = match lit.op {
        Op::IsNot => store.log.removal(lit.var, value).map(|time| {
            let change = &store.log.changes[time];
            match change.lit.op {
                Op::AtLeast => Need { time, lit: compare(Op::AtLeast, value + 1) },
                Op::AtMost => Need { time, lit: compare(Op::AtMost, value - 1) },
                Op::IsNot => Need { time, lit: change.lit },
                _ => Need { time, lit },
            }
        }),
        Op::Is => store
            .log
            .history(lit.var)
            .next()
            .filter(|(_, last)| last.lit == lit)
            .map(|(time, _)| Need { time, lit }),
        _ => store.log.bound_time(lit).map(|time| Need { time, lit }),
    };
    match oldest {
        Some(need) => out.push(need),
        None if lit.op == Op::Is => {
            [Op::AtLeast, Op::AtMost].into_iter().for_each(|op| locate(store, compare(op, value), out))
        }
        None => debug_assert!(false, "no change made {lit:?} true"),
    }
}
