//! What any drawing of a Gantt chart needs: its axis of time, and its colours.

use super::Gantt;

/// Light colours that black text can be read on: in the 256-colour palette, and as red, green and blue.
pub(crate) const COLOURS: [(u8, [u8; 3]); 12] = [
    (117, [0x87, 0xd7, 0xff]),
    (216, [0xff, 0xaf, 0x87]),
    (114, [0x87, 0xd7, 0x87]),
    (183, [0xd7, 0xaf, 0xff]),
    (222, [0xff, 0xd7, 0x87]),
    (211, [0xff, 0x87, 0xaf]),
    (80, [0x5f, 0xd7, 0xd7]),
    (250, [0xbc, 0xbc, 0xbc]),
    (149, [0xaf, 0xd7, 0x5f]),
    (111, [0x87, 0xaf, 0xff]),
    (180, [0xd7, 0xaf, 0x87]),
    (225, [0xff, 0xd7, 0xff]),
];

/// Times, as distances from the start of an axis.
pub(crate) struct Axis {
    start: i64,
    pub(crate) end: i64,
    pub(crate) length: f64,
}

impl Axis {
    pub(crate) fn new(chart: &Gantt, length: f64) -> Self {
        let bars = chart.rows.iter().flat_map(|(_, bars)| bars);
        let (start, end) =
            bars.fold((0, 1), |(start, end), bar| (bar.times.start.min(start), bar.times.end.max(end)));
        Self { start, end, length }
    }

    pub(crate) fn duration(&self) -> f64 {
        self.end.abs_diff(self.start) as f64
    }

    pub(crate) fn at(&self, time: i64) -> f64 {
        time.abs_diff(self.start) as f64 * self.length / self.duration()
    }

    /// Round times, far enough apart to be written in digits of this width.
    pub(crate) fn ticks(&self, digit: f64) -> impl Iterator<Item = i64> {
        let digits = self.start.to_string().len().max(self.end.to_string().len());
        let least = (digits + 3) as f64 * digit * self.duration() / self.length;
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|first| first * 10_i64.pow(power)));
        let step = steps.find(|&step| step as f64 >= least).unwrap_or(i64::MAX);
        (self.start / step..=self.end / step).map(move |multiple| multiple * step)
    }
}
