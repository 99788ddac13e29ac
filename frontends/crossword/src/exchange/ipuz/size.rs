//! Refuses JSON whose tree would take too much memory, which can be a hundred times its text.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Reads JSON without keeping any of it.
pub(super) fn check(text: &str) -> serde_json::Result<()> {
    Tally::default().deserialize(&mut serde_json::Deserializer::from_str(text))
}

#[derive(Default)]
struct Tally {
    values: usize,
    lists: usize,
    objects: usize,
}

/// Counts one more. The limits are enough for the largest grid.
fn count<E: Error>(count: &mut usize, most: usize, limit: &str) -> Result<(), E> {
    *count += 1;
    if *count > most { Err(E::custom(format_args!("it is over the limit of {limit}"))) } else { Ok(()) }
}

impl<'de> DeserializeSeed<'de> for &mut Tally {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Tally {
    fn value<E: Error>(&mut self) -> Result<(), E> {
        count(&mut self.values, 5_000_000, "5 million values")
    }
}

impl<'de> Visitor<'de> for &mut Tally {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        count(&mut self.lists, 1_000_000, "1 million lists")?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.value()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        count(&mut self.objects, 250_000, "250,000 objects")?;
        while fields.next_key::<IgnoredAny>()?.is_some() {
            fields.next_value_seed(&mut *self)?;
        }
        self.value()
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.value()
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<(), E> {
        self.value()
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<(), E> {
        self.value()
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<(), E> {
        self.value()
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<(), E> {
        self.value()
    }

    fn visit_str<E: Error>(self, _: &str) -> Result<(), E> {
        self.value()
    }
}
