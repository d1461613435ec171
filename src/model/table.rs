//! Rows of numbers and words under headings, for text and for CSV.

pub(crate) struct Table {
    pub(crate) headings: Vec<String>,
    /// Each has a cell for every heading.
    pub(crate) rows: Vec<Vec<TableEntry>>,
}

#[derive(Clone)]
pub(crate) enum TableEntry {
    Number(u128),
    Ratio(f64),
    /// It may be users' text.
    Words(String),
    Empty,
}

impl Table {
    pub(crate) fn new(
        headings: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<TableEntry>>,
    ) -> Self {
        Self {
            headings: headings.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
        }
    }
}

impl TableEntry {
    pub(crate) fn number(number: impl Into<u128>) -> Self {
        Self::Number(number.into())
    }

    pub(crate) fn words(words: impl ToString) -> Self {
        Self::Words(words.to_string())
    }

    pub(crate) fn words_if_any(words: Option<impl ToString>) -> Self {
        words.map_or(Self::Empty, Self::words)
    }

    /// It is empty if there was nothing before.
    pub(crate) fn ratio(now: u64, before: u64) -> Self {
        if before == 0 { Self::Empty } else { Self::Ratio(now as f64 / before as f64) }
    }

    pub(crate) fn number_if_any(number: Option<impl Into<u128>>) -> Self {
        number.map_or(Self::Empty, Self::number)
    }
}
