//! What a program draws, in its own coordinates: x grows to the right, and y grows upwards.
//!
//! These types are written as they are in recordings and in JSON, so their names are a promise.

use std::ops::Range;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// No length is larger, so that sums and products of lengths stay finite.
const LONGEST: f64 = 1e15;

#[derive(Clone, Default)]
pub(crate) struct Canvas {
    /// In the order in which they are drawn.
    pub(crate) shapes: Vec<CanvasShape>,
    pub(crate) background: Option<HexColor>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct CanvasShape {
    #[serde(flatten)]
    pub(crate) kind: ShapeKind,
    #[serde(default)]
    pub(crate) color: HexColor,
    /// There is at least one.
    #[serde(deserialize_with = "some_points")]
    pub(crate) points: Vec<Coordinates>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum ShapeKind {
    Line {
        #[serde(default = "Length::thin")]
        width: Length,
    },
    /// A polygon, which lies `under` so many of the shapes that were drawn just before it.
    Fill {
        #[serde(default)]
        under: usize,
    },
    Dot {
        diameter: Length,
    },
    /// Its last line stands on the point.
    Text {
        text: String,
        size: Length,
        #[serde(default)]
        align: Alignment,
    },
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Alignment {
    #[default]
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub(crate) struct Turtle {
    pub(crate) at: Coordinates,
    /// In degrees, anticlockwise from the x axis.
    pub(crate) heading: Length,
}

pub(crate) type Coordinates = [Length; 2];

/// A finite number, rounded so that the noise of sines and cosines is gone: 2e-15 is 0.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Length(pub(crate) f64);

/// `0xRRGGBB`, which is written `#rrggbb`. The default is black.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct HexColor(pub(crate) u32);

/// The canvas at one step.
pub(crate) struct CanvasView<'a> {
    /// It is finished, so that every step can be fitted alike.
    pub(crate) canvas: &'a Canvas,
    /// How many of its shapes are drawn by now.
    pub(crate) drawn: usize,
    /// Those that stand out, since the running call and its callees have drawn them.
    pub(crate) running: Range<usize>,
    pub(crate) turtles: Vec<Turtle>,
}

/// Returns the indices of the shapes, from the lowest layer to the highest.
pub(crate) fn layers(shapes: &[CanvasShape]) -> Vec<usize> {
    let lowest_above = |index: usize| match shapes[index].kind {
        ShapeKind::Fill { under } => index.saturating_sub(under),
        _ => index,
    };
    let mut layers: Vec<usize> = (0..shapes.len()).collect();
    layers.sort_by_key(|&index| (lowest_above(index), std::cmp::Reverse(index)));
    layers
}

fn some_points<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Coordinates>, D::Error> {
    let points = Vec::deserialize(input)?;
    if points.is_empty() { Err(Error::custom("a shape needs a point")) } else { Ok(points) }
}

impl Length {
    fn thin() -> Self {
        Self(1.0)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(input)?;
        // More than 15 digits would not be read back as they are written. Adding zero turns −0 into 0.
        let unit = if number.abs() < 1e6 { 1e9 } else { 1.0 };
        match number.abs() < LONGEST {
            true => Ok(Self((number * unit).round() / unit + 0.0)),
            false => Err(Error::custom(format!("a number must be smaller than {LONGEST:e}"))),
        }
    }
}

impl<'de> Deserialize<'de> for HexColor {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
        let color = digits.and_then(|it| u32::from_str_radix(it, 16).ok());
        color.map(Self).ok_or(Error::custom("a colour must be written as \"#rrggbb\""))
    }
}

impl Serialize for HexColor {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(&format_args!("#{:06x}", self.0))
    }
}
