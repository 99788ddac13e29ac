//! The flags that a kind of puzzle, or its generator, adds to the command.

/// What follows a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Nothing,
    Value,
    File,
}

/// A flag that belongs to one kind of puzzle, such as `--box` or `--words`. Using it implies that kind.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    name: &'static str,
    value_name: &'static str,
    help: &'static str,
    pub(crate) takes: Takes,
    is_repeatable: bool,
    pub(crate) check: fn(&str) -> Result<(), String>,
}

impl Flag {
    /// A flag `--name VALUE_NAME`, whose value [`Options::value`](crate::Options::value) returns.
    pub const fn value(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self { name, value_name, help, takes: Takes::Value, is_repeatable: false, check: |_| Ok(()) }
    }

    /// A flag `--name FILE`, whose file [`Options::file`](crate::Options::file) returns, already read.
    pub const fn file(name: &'static str, help: &'static str) -> Self {
        Self { takes: Takes::File, ..Self::value(name, "FILE", help) }
    }

    /// A flag `--name` with no value, which [`Options::is_set`](crate::Options::is_set) reports.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { takes: Takes::Nothing, ..Self::value(name, "", help) }
    }

    /// Lets the flag be given many times, for [`Options::values`](crate::Options::values) or
    /// [`Options::files`](crate::Options::files). Otherwise only the last one counts.
    #[must_use]
    pub const fn repeatable(mut self) -> Self {
        self.is_repeatable = true;
        self
    }

    /// Refuses a bad value before any puzzle is read. The error says what was expected.
    #[must_use]
    pub const fn checked_by(mut self, check: fn(&str) -> Result<(), String>) -> Self {
        self.check = check;
        self
    }

    /// The name, without dashes.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What stands for the value in help text.
    pub const fn value_name(&self) -> &'static str {
        self.value_name
    }

    /// One line of help.
    pub const fn help(&self) -> &'static str {
        self.help
    }

    /// Whether the value is the name of a file to read.
    pub const fn names_a_file(&self) -> bool {
        matches!(self.takes, Takes::File)
    }

    /// Whether the flag has no value.
    pub const fn is_switch(&self) -> bool {
        matches!(self.takes, Takes::Nothing)
    }

    /// Whether every use of the flag counts.
    pub const fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }
}
