//! The names of the orders in which a search picks variables and values.

use crate::named::named;

named! {
    /// Which open variable the search branches on next. Ties go to the earlier one.
    pub enum VarOrder {
        /// The first.
        Input = "input",
        /// Any, with equal chances.
        Random = "random",
        /// The one with the fewest values.
        Dom = "dom",
        /// The least ratio of values to constraints that have another open variable.
        DomDeg = "dom-deg",
        /// As [`DomDeg`](Self::DomDeg), with each constraint weighing 1 plus its failures.
        DomWdeg = "dom-wdeg",
        /// The first that shares a constraint with the last one guessed; for a table's row, the first that crosses it.
        Neighbour = "neighbour",
        /// The most active: under learning, in recent conflicts; otherwise, the most often narrowed per value.
        Activity = "activity",
        /// The fewest values, live table rows and recent failures, taken together.
        Support = "support",
        /// The one with the most constraints that have another open variable.
        Degree = "degree",
        /// As [`Dom`](Self::Dom), with [`Degree`](Self::Degree) to break ties.
        MrvDegree = "mrv-degree",
        /// The one with the most values.
        LargestDom = "largest-dom",
        /// The one that is in the most constraints.
        Occurrence = "occurrence",
        /// The one with the least minimum.
        Smallest = "smallest",
        /// The one with the greatest maximum.
        Largest = "largest",
        /// The one whose two least values are furthest apart.
        Regret = "regret",
    }
}

named! {
    /// Which value the search tries first.
    pub enum ValueOrder {
        /// The least.
        Min = "min",
        /// The greatest.
        Max = "max",
        /// Any, with equal chances.
        Random = "random",
        /// The one that takes the fewest values from the open variables which share a constraint with it.
        LeastConstraining = "least-constraining",
        /// The one that the variable last had, or else the least.
        Saved = "saved",
        /// The middle one.
        Median = "median",
        /// The lower half of the range.
        Split = "split",
        /// The upper half of the range.
        ReverseSplit = "reverse-split",
    }
}
