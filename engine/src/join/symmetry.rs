//! A symmetry that exchanges two variables, such as the transposing of a square. Only the solutions in which the first
//! is no greater are searched for, and each in which it is less stands for its image too.

/// The slots, as far as a symmetry must respect them.
pub(super) struct Layout<'a> {
    /// Each slot's variables.
    pub slots: Vec<&'a [u8]>,
    /// Whether two slots have the same rows, and the same rules about them.
    pub are_twins: &'a dyn Fn(usize, usize) -> bool,
    /// Each variable's two slots, with its column in each, and its domain.
    pub columns: &'a [[(u8, u8); 2]],
    pub domains: &'a [u32],
}

pub(super) struct Mirror {
    pub pair: (usize, usize),
    /// The slots that change places.
    swaps: Vec<(usize, usize)>,
}

impl Mirror {
    pub fn find(layout: &Layout<'_>) -> Option<Self> {
        (1..layout.slots.len()).find_map(|image| Self::taking_first_slot_to(image, layout))
    }

    /// One slot's image settles those of its variables, those settle the images of their other slots, and so on.
    fn taking_first_slot_to(image: usize, layout: &Layout<'_>) -> Option<Self> {
        let (mut images, mut waiting, mut pair) = (vec![None; layout.slots.len()], vec![(0, image)], None);
        while let Some((slot, image)) = waiting.pop() {
            match images[slot].replace(image) {
                Some(known) if known == image => continue,
                None if (layout.are_twins)(slot, image) => waiting.push((image, slot)),
                _ => return None,
            }
            for (&var, &twin) in layout.slots[slot].iter().zip(layout.slots[image]) {
                let (var, twin) = (usize::from(var), usize::from(twin));
                let crossing = |var: usize, slot: usize| {
                    let [one, other] = layout.columns[var];
                    if usize::from(one.0) == slot { other } else { one }
                };
                let (own, theirs) = (crossing(var, slot), crossing(twin, image));
                if own.1 != theirs.1 || layout.domains[var] != layout.domains[twin] {
                    return None;
                }
                waiting.push((own.0.into(), theirs.0.into()));
                pair = pair.or((var != twin).then_some((var, twin)));
            }
        }
        let swaps = (0..).zip(images).filter_map(|(slot, image)| Some((slot, image?)));
        Some(Mirror { pair: pair?, swaps: swaps.filter(|(slot, image)| slot < image).collect() })
    }

    pub fn reflect(&self, rows: &mut [usize]) {
        self.swaps.iter().for_each(|&(slot, image)| rows.swap(slot, image));
    }
}
