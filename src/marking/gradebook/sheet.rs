//! A table that is written back with the separator, the line ends and the encoding that it came with.

use anyhow::{Context, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

pub(super) struct Sheet {
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    pub(super) separator: u8,
    /// A byte-order mark, and a first line such as `sep=;`, which Excel obeys.
    preamble: String,
    line_end: csv::Terminator,
    encoding: &'static Encoding,
}

impl Sheet {
    pub(super) fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        ensure!(!bytes.starts_with(b"PK\x03\x04"), "it is a workbook; save it as CSV");
        // Excel saves in the computer's own code page. Windows-1252 gives back every byte of any such page.
        let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let encoding = Encoding::for_bom(bytes).map_or(unmarked, |(marked, _)| marked);
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        let text = text
            .filter(|it| !it.contains('\0'))
            .context("it is not text in one encoding; save it as CSV in UTF-8")?;

        let mut table = text.trim_start_matches('\u{feff}');
        if table.starts_with("sep=") {
            table = table.trim_start_matches(|it| !"\r\n".contains(it));
        }
        table = table.trim_start_matches(['\r', '\n']);
        let columns = |separator: &u8| records(table, *separator).next().map_or(0, |it| it.len());
        let separator = SEPARATORS.into_iter().rev().max_by_key(columns).unwrap_or(b',');
        let mut rows = records(table, separator);
        let line_end = match table.find(['\r', '\n']).map(|at| &table.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => csv::Terminator::CRLF,
            Some([end, ..]) => csv::Terminator::Any(*end),
            _ => csv::Terminator::Any(b'\n'),
        };
        Ok(Self {
            headings: rows.next().context("it is empty; export the gradebook again")?,
            rows: rows.collect(),
            separator,
            preamble: text[..text.len() - table.len()].into(),
            line_end,
            encoding,
        })
    }

    /// A row may end early.
    pub(super) fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.trim())
    }

    pub(super) fn set(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }

    /// Whether any character can be written.
    pub(super) fn is_unicode(&self) -> bool {
        self.encoding != WINDOWS_1252
    }

    pub(super) fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .terminator(self.line_end)
            .flexible(true)
            .from_writer(self.preamble.clone().into_bytes());
        [&self.headings]
            .into_iter()
            .chain(&self.rows)
            .try_for_each(|row| writer.write_record(row))?;
        let text = String::from_utf8(writer.into_inner()?)?;
        // encoding_rs reads UTF-16, but does not write it.
        Ok(match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(&text).0.into(),
        })
    }
}

fn records(table: &str, separator: u8) -> impl Iterator<Item = Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(table.as_bytes());
    // Reading from a text, with rows of any length, cannot fail.
    reader.into_records().flatten().map(|record| record.iter().map(String::from).collect())
}

/// With either decimal sign.
pub(super) fn number_in(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite())
}
