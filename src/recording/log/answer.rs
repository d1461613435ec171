//! The whole values of a test, in a log. They have the form of the run's data, with a few more facts.
//!
//! A submission can write anything to its log, so each section is checked.

use foldhash::HashMap;

use super::fields::Fields;
use super::objects::{ObjectRecord, Reference};
use super::records::{Logged, records};
use super::texts::TextReader;
use crate::value::{Certainty, Kind, Number, ObjectId, TestCell, TestObject, TestValues, Value};

const BEFORE_A_SECTION: &str = "\t\u{2}";
const BEFORE_AN_OBJECT: &str = "\t\u{4}\t";
/// Before a cell, this says that it may never have been set. Before a field's name, it says that the
/// field is the class's.
const NOT_SURELY_SET: char = '\u{6}';
const BEFORE_NUMBER_PART: char = '\u{8}';
const COPIED: &str = "\u{e}";

/// The last section of each kind. Its values are `None` if it is missing, or not whole.
#[derive(Default)]
pub(crate) struct AnswerSections {
    pub(crate) arguments_before: Option<TestValues>,
    pub(crate) arguments_after: Option<TestValues>,
    pub(crate) result: Option<TestValues>,
    /// It is true even if the result cannot be read.
    pub(crate) has_returned: bool,
    /// Whether the first of the arguments is the object of a method.
    pub(crate) has_receiver: bool,
}

pub(crate) fn answer_sections(log: &str) -> AnswerSections {
    let mut text = String::new();
    for record in records(log) {
        if let Logged::Answer(fields) = record.event {
            text += fields.rest();
        }
    }
    let mut pieces = text.split(BEFORE_A_SECTION).skip(1).peekable();
    let mut sections = AnswerSections::default();
    while let Some(section) = pieces.next() {
        let name = Fields::of(section).next().unwrap_or_default();
        let values = pieces.next_if_eq(&"end").and_then(|_| values_in(section));
        match name {
            "before" => sections.arguments_before = values,
            "after" => sections.arguments_after = values,
            "result" => (sections.result, sections.has_returned) = (values, true),
            "method" => sections.has_receiver = true,
            _ => {}
        }
    }
    sections
}

fn values_in(section: &str) -> Option<TestValues> {
    let mut parts = section.split(BEFORE_AN_OBJECT).map(Fields::of);
    let roots = parts.next()?.skip(1);
    let records: Vec<ObjectRecord> = parts.map(ObjectRecord::parse).collect::<Option<_>>()?;
    let numbers = records.iter().map(|record| record.identity).zip(1..).collect();
    let mut reader = CellReader { numbers, lacks_an_object: false };
    let roots = roots.map(|cell| reader.cell(cell)).collect();
    let objects = records.iter().map(|record| reader.object(record)).collect();
    (!reader.lacks_an_object).then_some(TestValues { roots, objects })
}

struct CellReader<'a> {
    /// The number of each object, by its identity.
    numbers: HashMap<&'a str, ObjectId>,
    lacks_an_object: bool,
}

impl CellReader<'_> {
    fn object(&mut self, record: &ObjectRecord) -> TestObject {
        let mut class_defaults = 0;
        let read_name = |name: &str| {
            class_defaults += usize::from(name.starts_with(NOT_SURELY_SET));
            name.trim_start_matches(NOT_SURELY_SET).to_string()
        };
        let object = record.read(read_name, |cell| self.cell(cell));
        self.lacks_an_object |= object.is_cut() || class_defaults > object.field_names.len();
        TestObject { object, identity: record.identity.into(), class_defaults }
    }

    fn cell(&mut self, logged: &str) -> TestCell {
        let (certainty, logged) = match logged.strip_prefix(NOT_SURELY_SET) {
            Some(rest) => (Certainty::MaybeUnset, rest),
            None if logged == COPIED => {
                return TestCell::new(Value::new(Kind::Unset, ""), Certainty::Copied);
            }
            None => (Certainty::Exact, logged),
        };
        if let Some(Reference { identity, .. }) = Reference::parse(logged) {
            let number = self.numbers.get(identity).copied();
            self.lacks_an_object |= number.is_none();
            let value = Value::Reference { object: number.unwrap_or_default(), offset: 0 };
            return TestCell::new(value, certainty);
        }
        let mut parts = logged.split(BEFORE_NUMBER_PART);
        let text = TextReader::default().uncut_value(parts.next().unwrap_or_default());
        let stated = stated_number(&text, &parts.collect::<Vec<_>>());
        let cell = TestCell::new(Value::Text(text), certainty);
        TestCell { number: stated.or(cell.number), ..cell }
    }
}

fn stated_number(text: &str, parts: &[&str]) -> Option<Number> {
    Some(match *parts {
        ["single"] => Number::single(text.parse().ok()?),
        ["exact", value, nearest] => {
            Number::Exact { value: value.into(), nearest: nearest.parse().ok()? }
        }
        ["double", real, imaginary] => Number::complex(real.parse().ok()?, imaginary.parse().ok()?),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In `section`, `|` stands for a tab, `@` for a reference, and `*` for the start of an object.
    fn result(section: &str) -> Option<TestValues> {
        let section = section.replace('*', "\u{4}|").replace('|', "\t").replace('@', "\u{5}T\u{5}");
        let (first, second) = section.split_at(1);
        let log =
            format!("0\t0\tanswer\t\t\u{2}result\t{first}\n0\t0\tanswer\t{second}\t\u{2}end\n");
        answer_sections(&log).result
    }

    #[test]
    fn a_section_goes_on_over_several_records() {
        let values = result("@7|*7|sequence|list|2|i1|@7").unwrap();
        let cells: Vec<&Value> = values.objects[0].cells.iter().map(|it| &it.value).collect();
        assert_eq!(cells, [&Value::integer(1), &Value::Reference { object: 1, offset: 0 }]);
    }

    #[test]
    fn a_section_that_is_not_sound_is_not_used() {
        for section in
            ["@8|*7|set|set|0", "@7|*7|map|dict|1|i1", "@7|*7|thing|T|0", "@7|*7|set|\u{6}T|0"]
        {
            assert!(result(section).is_none(), "{section}");
        }
    }
}
