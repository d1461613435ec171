//! The languages that can be traced. `docs/architecture.md` lists what a new one needs.

use std::path::Path;

use crate::recording::source::syntax::Grammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Language {
    Python,
    Java,
    C,
    Cpp,
}

impl Language {
    pub(crate) const ALL: [Self; 4] = [Self::Python, Self::Java, Self::C, Self::Cpp];

    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|it| it.extensions().iter().any(|own| extension == *own))
    }

    /// As a recording gives it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::Java => "java",
            Self::C => "c",
            Self::Cpp => "cpp",
        }
    }

    /// Each language needs one, for its filled-in statements, `--work` and marking.
    pub(crate) fn grammar(self) -> Grammar {
        match self {
            Self::Python => Grammar::Python,
            Self::Java => Grammar::Java,
            Self::C => Grammar::C,
            Self::Cpp => Grammar::Cpp,
        }
    }

    /// As a sentence gives it.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::Java => "Java",
            Self::C => "C",
            Self::Cpp => "C++",
        }
    }

    pub(super) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["py", "pyw"],
            Self::Java => &["java"],
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx"],
        }
    }

    /// What to do if its tools are missing or do not work.
    pub(super) fn needs(self) -> &'static str {
        match self {
            Self::Python => "install Python 3.8 or later, or set PYTHON to where it is",
            Self::Java => "install a JDK, 11 or later, or set JAVA_HOME to where it is",
            Self::C => "install gcc or clang, or set CC to where one is",
            Self::Cpp => "install g++ or clang++, or set CXX to where one is",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_extension_has_the_grammar_of_its_language() {
        for language in Language::ALL {
            for extension in language.extensions() {
                assert_eq!(
                    Grammar::of_file(&Path::new("main").with_extension(extension)),
                    Some(language.grammar())
                );
            }
        }
    }
}
