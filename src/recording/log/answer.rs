//! The whole values of a test, in a log.

use super::records::{Logged, records};

/// The fields of all its `answer` records. The first field of each goes on from the last one before it.
pub(crate) fn answer_fields(log: &str) -> Vec<String> {
    let mut all = vec![String::new()];
    for record in records(log) {
        if let (Logged::Answer(mut fields), Some(last)) = (record.event, all.last_mut()) {
            last.extend(fields.next());
            all.extend(fields.map(String::from));
        }
    }
    all
}
