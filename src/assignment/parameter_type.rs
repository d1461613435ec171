//! The type that a function takes, in words that mean the same in a student's file.

use serde::{Deserialize, Serialize};

use crate::source::{Construct, Language, Masked, Node, Syntax};

/// A chain of aliases that is longer than this is a circle.
const MOST_ALIASES: usize = 16;

/// `const vector<long>& items` has the name `vector` and the item `long`.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct ParameterType {
    pub(super) name: String,
    pub(super) item: Option<String>,
    #[serde(rename = "array")]
    pub(super) is_array: bool,
}

impl ParameterType {
    pub(super) fn of(parameter: Node, files: &[&Syntax]) -> Option<Self> {
        let is_a_list = |it: Node| it.is(Construct::TypeArguments);
        // The grammar gives the type of Java's `int... all` no role.
        let first_part = || parameter.parts().next().filter(|it| it.language == Language::Java);
        let written = parameter.field("type").or_else(first_part)?;
        let plain = written.field("element").unwrap_or(written);
        let mut names = plain.descendants_outside(is_a_list).filter(|it| it.construct().is_name());
        let name = match plain.language {
            Language::Python => names.next(),
            _ => names.last(),
        };
        let item = written.descendants().find(|it| is_a_list(*it)).and_then(|it| it.parts().next());
        Some(Self {
            name: without_aliases(name.unwrap_or(plain).text(), files),
            item: item.map(|it| without_aliases(it.text(), files)),
            is_array: parameter.descendants().any(|it| ["[", "*", "..."].contains(&it.kind())),
        })
    }
}

/// Returns `long long` for `ll`, after `typedef long long ll`. A student need not have that name.
fn without_aliases(name: &str, files: &[&Syntax]) -> String {
    let meanings = std::iter::successors(Some(name), |name| {
        files.iter().find_map(|file| meaning_of(name, file))
    });
    meanings.take(MOST_ALIASES).last().unwrap_or(name).into()
}

/// A template is given integers.
fn meaning_of<'a>(alias: &str, file: &'a Syntax) -> Option<&'a str> {
    let by_macro = file.masked.iter().find_map(|(_, masked)| match masked {
        Masked::Define { name, text, .. } if name == alias => Some(text.trim()),
        _ => None,
    });
    let by_declaration = |node: Node<'a>| {
        let (name, meaning) = match node.construct() {
            Construct::TypeAlias => {
                // A struct's fields are the model's own, and a handout must not have them.
                (
                    node.own_name(),
                    node.field("type").filter(|it| it.field("body").is_none())?.text(),
                )
            }
            Construct::TypeParameter => (node.parts().next()?, "int"),
            _ => return None,
        };
        (name.text() == alias).then_some(meaning)
    };
    by_macro.or_else(|| file.root().descendants().find_map(by_declaration))
}
