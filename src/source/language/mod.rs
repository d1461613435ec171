//! The languages that can be traced. What differs between them stands in one table for each.

mod c;
mod java;
mod python;
mod table;

use std::path::Path;
use std::sync::LazyLock;

use super::construct::Construct;
use table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Language {
    Python,
    Java,
    C,
    Cpp,
}

impl Language {
    pub(crate) const ALL: [Self; 4] = [Self::Python, Self::Java, Self::C, Self::Cpp];

    pub(crate) fn table(self) -> &'static Table {
        match self {
            Self::Python => &python::PYTHON,
            Self::Java => &java::JAVA,
            Self::C => &c::C,
            Self::Cpp => &c::CPP,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.table().name
    }

    pub(crate) fn title(self) -> &'static str {
        self.table().title
    }

    /// Returns the language of a file that can be run or compiled, which a header cannot.
    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|it| has_extension(path, it.table().extensions))
    }

    pub(crate) fn of_header(path: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|it| has_extension(path, it.table().header_extensions))
    }

    pub(crate) fn of_file_or_header(path: &Path) -> Option<Self> {
        Self::of_file(path).or(Self::of_header(path))
    }

    /// Whether any language gives this name to the object of a method. A recording need not say which it is in.
    pub(crate) fn is_receiver(name: &str) -> bool {
        // Java calls the object around an inner one `Outer.this`.
        name.ends_with(".this") || Self::ALL.iter().any(|it| it.table().receivers.contains(&name))
    }

    pub(crate) fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Looks up a kind of node by the number that the grammar gives it.
    pub(super) fn construct(self, kind: u16) -> Construct {
        static BY_KIND: LazyLock<[Vec<Construct>; Language::ALL.len()]> =
            LazyLock::new(|| Language::ALL.map(|it| it.table().constructs_by_kind()));
        // The parser's own kind for an error has a number beyond those of the grammar.
        BY_KIND[self as usize].get(usize::from(kind)).copied().unwrap_or(Construct::Error)
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// C shares its kinds with C++, whose grammar has them all.
    #[test]
    fn every_kind_in_a_table_is_in_its_grammar_and_has_one_construct() {
        for language in [Language::Python, Language::Java, Language::Cpp] {
            let table = language.table();
            for &(construct, kinds) in table.constructs {
                for kind in kinds {
                    let number = (table.grammar)().id_for_node_kind(kind, true);
                    assert_eq!(language.construct(number), construct, "{language:?}: {kind}");
                }
            }
        }
    }
}
