//! Reading one entry of a task's `values`.

use std::ops::RangeInclusive;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;
use toml::Value;

use super::domain::{Domain, Integers, Shape};
use crate::text::grouped;

const MOST_LENGTH: i64 = 10_000;
const FORMS: &str = r#"write "0..9", ["[]", "[1]"], { list = "0..9", length = "0..6" } or { string = "ab", length = "0..6" }"#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SequenceToml {
    list: Option<Value>,
    string: Option<String>,
    length: Value,
    #[serde(default)]
    sorted: bool,
    #[serde(default)]
    distinct: bool,
}

pub(super) fn domain(value: &Value) -> anyhow::Result<Domain> {
    match value {
        Value::Array(expressions) => written(expressions),
        Value::Table(table) => match table.clone().try_into() {
            Ok(table) => sequences(table),
            Err(error) => bail!("{}; {FORMS}", error.message()),
        },
        _ => Ok(Domain::Integers(Integers(range(value)?))),
    }
}

/// A single number is a range too.
fn range(value: &Value) -> anyhow::Result<RangeInclusive<i64>> {
    let ends = |text: &str| {
        let (start, end) = text.split_once("..").unwrap_or((text, text));
        start.trim().parse().ok().zip(end.trim().parse().ok())
    };
    let ends = value.as_integer().map(|it| (it, it)).or_else(|| ends(value.as_str()?));
    let (start, end) = ends.with_context(|| format!("it is no range of integers; {FORMS}"))?;
    ensure!(start <= end, "the range {start}..{end} is empty; write \"{end}..{start}\"");
    Ok(start..=end)
}

fn written(expressions: &[Value]) -> anyhow::Result<Domain> {
    let code = |value: &Value| match value {
        Value::String(code) if !code.trim().is_empty() => Ok(code.trim().to_string()),
        Value::Integer(number) => Ok(number.to_string()),
        _ => bail!("each item must be an expression in quotes, as in [\"[]\", \"[1]\"]"),
    };
    ensure!(!expressions.is_empty(), "the list is empty; give at least one expression");
    let all: Vec<String> = expressions.iter().map(code).try_collect()?;
    Ok(Domain::Written(all.into_iter().unique().collect()))
}

fn sequences(
    SequenceToml { list, string, length, sorted, distinct }: SequenceToml,
) -> anyhow::Result<Domain> {
    let (least, most) = range(&length).context("length")?.into_inner();
    ensure!(
        least >= 0 && most <= MOST_LENGTH,
        "a length must lie between 0 and {}; choose another",
        grouped(MOST_LENGTH as u64)
    );
    let shape =
        Shape { lengths: least as usize..=most as usize, is_sorted: sorted, is_distinct: distinct };
    let domain = match (list, string) {
        (Some(items), None) => {
            Domain::Lists { items: Integers(range(&items).context("list")?), shape }
        }
        (None, Some(letters)) => {
            ensure!(
                !letters.is_empty() && !letters.contains(char::is_control),
                "string needs some letters, and no control character; write string = \"ab\""
            );
            Domain::Strings { letters: letters.chars().unique().collect(), shape }
        }
        _ => bail!("it needs either list or string; {FORMS}"),
    };
    ensure!(
        !domain.lengths().is_empty(),
        "there are too few items for {least} distinct ones; give more items, or a smaller length"
    );
    Ok(domain)
}
