//! Writing a student's call as code, so that the model can be asked for its own answer.
//!
//! A submission can write anything to its log, and this code runs beside the model's source. So only
//! plain names, numbers and strings get through.

use std::sync::LazyLock;

use regex::Regex;

use crate::program::Language;
use crate::value::{ObjectKind, TestCell, TestObject, TestValue, TestValues};

const MOST_BYTES: usize = 20_000;
const MOST_NESTING: usize = 40;

/// `None` if an argument cannot be written in this language. A method's receiver is its first argument.
pub(super) fn call(
    language: Language,
    function: &str,
    arguments: &TestValues,
    is_a_method: bool,
) -> Option<String> {
    let mut writer = LiteralWriter { language, room: MOST_BYTES };
    let written = (0..arguments.roots.len()).map(|place| writer.literal(arguments.get(place)?, 0));
    let mut written: Vec<String> = written.collect::<Option<_>>()?;
    let receiver =
        if is_a_method && !written.is_empty() { written.remove(0) + "." } else { String::new() };
    Some(format!("{receiver}{}({})", name(function)?, written.join(", ")))
}

fn name(text: &str) -> Option<&str> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[^\W\d]\w*$").expect("the pattern is valid"));
    NAME.is_match(text).then_some(text)
}

/// Java reads `\u0022` as a quote even inside a string, and C may read `??/` as a backslash.
fn is_a_plain_literal(text: &str) -> bool {
    const NUMBER: &str = r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?";
    const STRING: &str = r#"'([^'\\\pC]|\\[0nrt'"\\])*'|"([^"\\\pC]|\\[0nrt'"\\])*""#;
    const WORD: &str = "True|False|None|true|false|null|NULL|nullptr";
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!("^({NUMBER}|{STRING}|{WORD})$")).expect("the pattern is valid")
    });
    LITERAL.is_match(text) && !text.contains("??")
}

struct LiteralWriter {
    language: Language,
    room: usize,
}

impl LiteralWriter {
    fn literal(&mut self, value: TestValue, nesting: usize) -> Option<String> {
        self.room = self.room.checked_sub(value.cell.text().map_or(20, |text| text.len() + 2))?;
        if let Some(text) = value.cell.text() {
            let is_long = self.language == Language::Java
                && value
                    .cell
                    .value
                    .as_integer()
                    .is_some_and(|it| i64::try_from(it).is_ok() && i32::try_from(it).is_err());
            return is_a_plain_literal(text)
                .then(|| format!("{text}{}", if is_long { "L" } else { "" }));
        }
        let object = value.object().filter(|_| nesting < MOST_NESTING)?;
        let parts: Vec<String> = object
            .cells
            .iter()
            .map(|cell| self.literal(value.with(cell), nesting + 1))
            .collect::<Option<_>>()?;
        match self.language {
            Language::Python => python(object, &parts),
            Language::Java => java(object, &parts.join(", ")),
            Language::C | Language::Cpp => c_family(self.language, object, &parts),
        }
    }
}

fn python(object: &TestObject, parts: &[String]) -> Option<String> {
    let items: String = parts.iter().map(|part| format!("{part}, ")).collect();
    Some(match (object.kind, &*object.type_name) {
        (ObjectKind::Sequence, "list") => format!("[{items}]"),
        (ObjectKind::Tuple, "tuple") => format!("({items})"),
        (ObjectKind::Set, kind @ ("set" | "frozenset")) => format!("{kind}([{items}])"),
        (ObjectKind::Map, "dict") => format!(
            "{{{}}}",
            parts.chunks(2).map(|pair| pair.join(": ") + ", ").collect::<String>()
        ),
        (ObjectKind::Record, class) => {
            let assignment = |(field, part): (&String, &String)| {
                Some(format!("object.__setattr__(it, '{}', {part}), ", name(field)?))
            };
            let assignments: String =
                object.field_names.iter().zip(parts).map(assignment).collect::<Option<_>>()?;
            format!("(lambda it: ({assignments}it,)[-1])(object.__new__({}))", name(class)?)
        }
        _ => return None,
    })
}

fn java(object: &TestObject, items: &str) -> Option<String> {
    match &*object.type_name {
        list @ ("ArrayList" | "LinkedList") => {
            Some(format!("new java.util.{list}<>(java.util.Arrays.asList({items}))"))
        }
        array if object.kind == ObjectKind::Array => {
            name(array.trim_end_matches("[]")).map(|_| format!("new {array} {{{items}}}"))
        }
        _ => None,
    }
}

fn c_family(language: Language, object: &TestObject, parts: &[String]) -> Option<String> {
    let items = parts.join(", ");
    if object.kind == ObjectKind::Block && !parts.is_empty() {
        let item = name(object.type_name.strip_suffix("[]")?)?;
        return Some(if language == Language::C {
            format!("({item}[]){{{items}}}")
        } else {
            format!("new {item}[{}]{{{items}}}", parts.len())
        });
    }
    // The recorder does not name the type of a vector's items. With a wrong guess, the call does not compile.
    let is_an_int =
        |cell: &TestCell| cell.value.as_integer().is_some_and(|it| i32::try_from(it).is_ok());
    (*object.type_name == *"vector" && object.cells.iter().all(is_an_int))
        .then(|| format!("*new std::vector<int>{{{items}}}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_code_passes_for_a_literal() {
        assert!(
            ["-12", "1.5e-3", r"'it\'s'", r#""a\n""#, "None"].into_iter().all(is_a_plain_literal)
        );
        let code = [
            "open('m.py')",
            "'a' + f() + 'b'",
            r#""\u0022 + f() + \u0022""#,
            r#""??/""#,
            "1\n",
            "'\n'",
            "f'{x}'",
            "x",
        ];
        assert!(!code.into_iter().any(is_a_plain_literal));
    }
}
