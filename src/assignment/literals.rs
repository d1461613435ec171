//! Writing a generated value in the model's language, with the type that the function takes.
//!
//! A compiler would be slow over hundreds of literals. So a compiled test has a reader in the place of
//! each, which fetches the value of the running case. The literal is what a report shows.

use itertools::Itertools;

use super::domain::{Domain, Input, Integers};
use super::parameter_type::ParameterType;
use crate::source::Language;

const JAVA_CASES: &str = "hanoitrace.Cases";

/// How one placeholder is written.
pub(super) struct LiteralForm {
    /// What stands before and after the number, the items or the quoted string.
    around: (String, String),
    pub(super) reader: String,
}

impl LiteralForm {
    /// `slot` is its place among the values that the recorder reads for one case.
    pub(super) fn new(
        language: Language,
        domain: &Domain,
        taken_as: &ParameterType,
        slot: usize,
    ) -> Self {
        match language {
            Language::Python => Self::in_python(domain, taken_as),
            Language::Java => Self::in_java(domain, taken_as, slot),
            Language::C | Language::Cpp => Self::in_c_family(language, domain, taken_as, slot),
        }
    }

    pub(super) fn literal(&self, input: &Input) -> String {
        let inside = match input {
            Input::Integer(number) => number.to_string(),
            Input::Written(code) => code.clone(),
            Input::List(items) => items.iter().join(", "),
            Input::String(text) => serde_json::Value::from(text.as_str()).to_string(),
        };
        format!("{}{inside}{}", self.around.0, self.around.1)
    }

    fn of(before: &str, after: &str, reader: String) -> Self {
        Self { around: (before.into(), after.into()), reader }
    }

    /// The literal and the reader stand in the same wrapper.
    fn wrapped(before: &str, after: &str, reader: &str) -> Self {
        Self::of(before, after, format!("({before}{reader}{after})"))
    }

    /// Python's recorder reads the literals themselves.
    fn in_python(domain: &Domain, taken_as: &ParameterType) -> Self {
        match (domain, taken_as.name.to_lowercase().as_str()) {
            (Domain::Lists { .. }, name @ ("tuple" | "set" | "frozenset")) => {
                Self::of(&format!("{name}(["), "])", String::new())
            }
            (Domain::Lists { .. }, _) => Self::of("[", "]", String::new()),
            _ => Self::of("", "", String::new()),
        }
    }

    fn in_java(domain: &Domain, taken_as: &ParameterType, slot: usize) -> Self {
        let ParameterType { name, item, is_array } = taken_as;
        let (integer, text) =
            (format!("{JAVA_CASES}.integer({slot})"), format!("{JAVA_CASES}.text({slot})"));
        match (domain, name.as_str()) {
            (Domain::Integers(_), "byte" | "short" | "char") => {
                Self::wrapped(&format!("({name}) "), "", &integer)
            }
            (Domain::Integers(_), "BigInteger") => {
                Self::wrapped("java.math.BigInteger.valueOf(", ")", &integer)
            }
            (Domain::Integers(all), _) if name == "Long" || !fits_an_int(all) => {
                Self::of("", "L", integer)
            }
            (Domain::Integers(_), _) => Self::of("", "", format!("((int) {integer})")),
            (Domain::Lists { .. }, _) if *is_array || name.is_empty() => {
                let known = ["int", "long", "double", "Integer", "Long", "Double"];
                let item = match name.as_str() {
                    "" => "int",
                    name if known.contains(&name) => name,
                    _ => "Integer",
                };
                let reader = format!("(({item}[]) {JAVA_CASES}.array({slot}, {item}.class))");
                Self::of(&format!("new {item}[] {{"), "}", reader)
            }
            (Domain::Lists { .. }, _) => {
                let item = item.as_deref().filter(|it| ["Long", "Double"].contains(it));
                let (class, item) = (java_collection_for(name), item.unwrap_or("Integer"));
                let reader = format!(
                    "new java.util.{class}<{item}>({JAVA_CASES}.list({slot}, {item}.class))"
                );
                Self::of(&format!("new {class}<>(List.of("), "))", reader)
            }
            (_, "char") if *is_array => Self::wrapped("", ".toCharArray()", &text),
            (_, "StringBuilder") => Self::wrapped("new StringBuilder(", ")", &text),
            _ => Self::of("", "", text),
        }
    }

    fn in_c_family(
        language: Language,
        domain: &Domain,
        taken_as: &ParameterType,
        slot: usize,
    ) -> Self {
        let ParameterType { name, item, is_array } = taken_as;
        match domain {
            Domain::Integers(all) => {
                let cast = if fits_an_int(all) { "signed" } else { "long long" };
                Self::of("", "", format!("(({cast})htrace_case_integer({slot}))"))
            }
            Domain::Lists { .. } if *is_array || language == Language::C => {
                let item = c_number_type(Some(name));
                Self::of(
                    &format!("({item}[]){{"),
                    "}",
                    format!("HTRACE_CASE_ARRAY({item}, {slot})"),
                )
            }
            Domain::Lists { .. } => {
                let known = ["deque", "list", "forward_list", "set", "multiset", "unordered_set"];
                let container = known.into_iter().find(|it| it == name).unwrap_or("vector");
                let item = c_number_type(item.as_ref());
                Self::of(
                    "{",
                    "}",
                    format!("htrace_case_container<std::{container}<{item}> >({slot})"),
                )
            }
            _ => Self::of("", "", format!("htrace_case_text({slot})")),
        }
    }
}

/// `docs/recorders.md` describes this form.
pub(super) fn for_reader(input: &Input) -> String {
    match input {
        Input::Integer(number) => number.to_string(),
        Input::List(items) => items.iter().join(" "),
        Input::Written(text) | Input::String(text) => text.clone(),
    }
}

fn fits_an_int(Integers(range): &Integers) -> bool {
    [range.start(), range.end()].into_iter().all(|&end| i32::try_from(end).is_ok())
}

fn java_collection_for(name: &str) -> &str {
    match name {
        "Set" => "HashSet",
        "Queue" | "Deque" => "LinkedList",
        "LinkedList" | "ArrayDeque" | "Vector" | "HashSet" | "TreeSet" => name,
        _ => "ArrayList",
    }
}

/// Any other name may be one that a submission does not have.
fn c_number_type(name: Option<&String>) -> &str {
    const WORDS: [&str; 12] = [
        "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double", "size_t",
        "int64_t", "uint64_t",
    ];
    match name.map_or("int", |it| it.trim_start_matches("std::")) {
        "int8_t" => "signed char",
        "uint8_t" => "unsigned char",
        "int16_t" => "short",
        "uint16_t" => "unsigned short",
        "uint32_t" => "unsigned",
        name if name.split(' ').all(|word| WORDS.contains(&word)) => name,
        _ => "int",
    }
}
