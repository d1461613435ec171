//! Counts that grow with the size of a problem, ready to be plotted.

pub(crate) struct Chart {
    pub(crate) title: String,
    /// The picture in words, for those who cannot see it.
    pub(crate) description: String,
    /// `n, the number of disks`
    pub(crate) axis: String,
    /// Each series has a value for each of these sizes, which rise.
    pub(crate) sizes: Vec<u32>,
    /// The panels fill so many rows.
    pub(crate) rows: usize,
    pub(crate) panels: Vec<Panel>,
    pub(crate) note: Option<String>,
}

impl Chart {
    /// Then a line always stands for a fit.
    pub(crate) fn has_fits(&self) -> bool {
        self.panels.iter().flat_map(|panel| &panel.series).any(|series| series.fit.is_some())
    }
}

pub(crate) struct Panel {
    pub(crate) heading: String,
    pub(crate) scale: Scale,
    pub(crate) series: Vec<Series>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    Linear,
    Logarithmic,
}

#[derive(Clone)]
pub(crate) struct Series {
    pub(crate) name: String,
    /// At least one.
    pub(crate) values: Vec<u128>,
    /// Series with the same number look the same.
    pub(crate) look: usize,
    /// It is drawn in place of a line from value to value.
    pub(crate) fit: Option<Fitted>,
}

#[derive(Clone)]
pub(crate) struct Fitted {
    pub(crate) name: String,
    /// Sizes and values.
    pub(crate) points: Vec<(f64, f64)>,
}
