//! Scales, axes and the frame of one chart.

use std::error::Error;

use plotters::coord::combinators::WithKeyPoints;
use plotters::coord::types::RangedCoordi32;
use plotters::prelude::*;

use super::{Area, FONT};
use crate::command::compare::figures::Measure;
use crate::command::compare::table;

const GRID: RGBColor = RGBColor(228, 228, 228);
/// The axes count in whole numbers, with this many to a power of ten, a file or one percent.
pub(super) const UNIT: i32 = 100;

/// A logarithmic axis. A count of 0 stands one step below 1.
pub(super) struct Scale(pub(super) Measure);

impl Scale {
    pub(super) fn place(&self, value: f64) -> i32 {
        let floor = if self.0 == Measure::Seconds { 1e-6 } else { 0.1 };
        (value.max(floor).log10() * f64::from(UNIT)).round() as i32
    }

    /// The powers of ten around the values.
    pub(super) fn ends(&self, values: impl Iterator<Item = f64>) -> (i32, i32) {
        let places: Vec<i32> = values.map(|value| self.place(value)).collect();
        let [least, most] =
            [places.iter().min(), places.iter().max()].map(|place| place.map_or(0, |&place| place));
        (least.div_euclid(UNIT) * UNIT, (most.div_euclid(UNIT) + 1) * UNIT)
    }

    pub(super) fn label(&self, place: i32) -> String {
        match (self.0, place / UNIT) {
            (Measure::Seconds, power) => table::time(format!("1e{power}").parse().unwrap_or(0.0)),
            (_, ..0) => "0".to_owned(),
            (_, power) => {
                format!(
                    "{}{}",
                    10_u32.pow(power as u32 % 3),
                    ["", "k", "M", "G", "T", "P", "E"][power as usize / 3]
                )
            }
        }
    }
}

pub(super) fn axis((low, high): (i32, i32), step: i32) -> WithKeyPoints<RangedCoordi32> {
    (low..high).with_key_points((low..=high).filter(|place| place % step == 0).collect())
}

pub(super) type Axes = Cartesian2d<WithKeyPoints<RangedCoordi32>, WithKeyPoints<RangedCoordi32>>;

/// An axis, its title, and the text at a place on it.
pub(super) type Axis<'a> = (WithKeyPoints<RangedCoordi32>, &'a str, &'a dyn Fn(&i32) -> String);

pub(super) fn chart<'a, 'b>(
    area: &'a Area<'b>,
    title: &str,
    x: Axis<'_>,
    y: Axis<'_>,
) -> Result<ChartContext<'a, SVGBackend<'b>, Axes>, Box<dyn Error>> {
    let is_small = area.dim_in_pixel().0 < 300;
    let (size, margin) = if is_small { (13, 6) } else { (16, 12) };
    let room = area.dim_in_pixel().0 as f64 - 20.0;
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT, f64::from(size + 3).min(2.1 * room / title.chars().count() as f64)))
        .margin(margin)
        .margin_right(2 * margin + 4)
        .x_label_area_size(3 * size - 4)
        .y_label_area_size(4 * size - 4)
        .build_cartesian_2d(x.0, y.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(x.1).x_label_formatter(x.2).y_desc(y.1).y_label_formatter(y.2);
    mesh.label_style((FONT, size))
        .axis_desc_style((FONT, size))
        .bold_line_style(GRID)
        .light_line_style(TRANSPARENT)
        .draw()?;
    Ok(chart)
}

pub(super) fn percent(place: &i32) -> String {
    format!("{}%", place / UNIT)
}

pub(super) fn share(part: usize, whole: usize) -> i32 {
    (part as f64 / whole.max(1) as f64 * f64::from(100 * UNIT)) as i32
}

/// A logarithmic axis with a mark at each power of ten, or at fewer where they would be crowded.
pub(super) fn log_axis((low, high): (i32, i32)) -> WithKeyPoints<RangedCoordi32> {
    axis((low - UNIT / 5, high), UNIT * (1 + (high - low) / (6 * UNIT)))
}
