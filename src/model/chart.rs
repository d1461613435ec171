//! Counts that grow with the size of a problem, ready to be plotted.

pub(crate) struct Chart {
    pub(crate) title: String,
    /// The picture in words, for those who cannot see it.
    pub(crate) description: String,
    /// `n, the number of disks`
    pub(crate) axis: String,
    /// The size that the first value of each series is for. The others follow by ones.
    pub(crate) first_size: u32,
    pub(crate) panels: Vec<Panel>,
    pub(crate) note: Option<String>,
}

pub(crate) struct Panel {
    pub(crate) heading: &'static str,
    pub(crate) scale: Scale,
    pub(crate) series: Vec<Series>,
}

#[derive(Clone, Copy)]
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
}
