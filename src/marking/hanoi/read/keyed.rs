//! JSON whose moves are objects with `from` and `to`, as `moves -f json` prints them.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{Disks, MOST_ITEMS, MoveList, Printed, check_count, offset_in};

#[derive(Deserialize)]
struct HandedInJson<'a> {
    #[serde(borrow)]
    moves: Vec<KeyedMove<'a>>,
}

/// Raw values point into the text, which gives each move its line.
#[derive(Deserialize)]
struct KeyedMove<'a> {
    #[serde(borrow)]
    from: &'a RawValue,
    to: &'a RawValue,
    disk: Option<&'a RawValue>,
}

/// `None` if the text is not JSON of that kind.
pub(super) fn read(printed: &Printed) -> Option<Result<MoveList, String>> {
    let text = printed.text;
    // serde would also take an entry's fields from an array, by position.
    let entries = match text.contains(r#""from""#).then(|| text.trim_start().starts_with('{'))? {
        true => match serde_json::from_str::<HandedInJson>(text) {
            Ok(document) => document.moves,
            Err(_) => one_after_another(text, printed.expected)?,
        },
        false => serde_json::from_str::<Vec<KeyedMove>>(text).ok()?,
    };
    (!entries.is_empty()).then(|| to_list(&entries, printed))
}

/// JSON Lines. A lone object may be the task, and a long list the calls, which have those keys too.
fn one_after_another(text: &str, most: u64) -> Option<Vec<KeyedMove<'_>>> {
    let entries = serde_json::Deserializer::from_str(text).into_iter().take(MOST_ITEMS + 1);
    let entries: Vec<KeyedMove> = entries.collect::<Result<_, _>>().ok()?;
    (2..=most).contains(&(entries.len() as u64)).then_some(entries)
}

/// Why a text that has the keys of such JSON is none.
pub(super) fn fault(text: &str) -> Option<String> {
    let has_keys = text.contains(r#""from""#) && text.contains(r#""to""#);
    has_keys.then(|| match serde_json::from_str::<IgnoredAny>(text) {
        Err(error) => {
            format!("it seems to be JSON, but is broken ({error}); give valid JSON alone")
        }
        Ok(_) => {
            "it is JSON, but no list of moves; give a list of objects with \"from\" and \"to\", \
             alone or under \"moves\""
                .into()
        }
    })
}

fn to_list(entries: &[KeyedMove], printed: &Printed) -> Result<MoveList, String> {
    check_count(entries.len(), "moves")?;
    let offset = |value: &RawValue| offset_in(printed.text, value.get());
    let rod = |value: &RawValue| {
        let name: String = serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into());
        printed.puzzle.rod_named(&name).ok_or_else(|| printed.unknown_rod(&name, offset(value)))
    };
    let pairs = entries.iter().map(|entry| Ok((rod(entry.from)?, rod(entry.to)?)));
    let disks: Option<Vec<u32>> =
        entries.iter().map(|entry| entry.disk?.get().parse().ok()).collect();
    Ok(MoveList {
        pairs: pairs.collect::<Result<_, String>>()?,
        offsets: entries.iter().map(|entry| offset(entry.from)).collect(),
        disks: Disks::Candidates(disks.into_iter().collect()),
        skipped: Vec::new(),
    })
}
