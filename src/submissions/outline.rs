//! What a source file offers to other files, and what it asks of them.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::handed_in::HandedInFile;
use super::private_copy::text_of;
use crate::source::{Construct, Language, Node, SourceFile, Syntax};

pub(super) struct Outline {
    pub(super) file: HandedInFile,
    language: Option<Language>,
    /// An outline keeps no tree, since a class has thousands of files. This is parsed only if a
    /// failure has to be explained.
    pub(super) source: Arc<SourceFile>,
    /// Whether running it would do anything.
    pub(super) can_start: bool,
    pub(super) functions: HashSet<String>,
    /// The names by which other files ask for it.
    offers: HashSet<String>,
    /// The modules that it imports, or else all the names that it uses and does not offer.
    wants: HashSet<String>,
    /// Any of its strings may be the path of a file.
    strings: HashSet<String>,
}

impl Outline {
    pub(super) fn of(file: &HandedInFile) -> Self {
        let language = Language::of_file_or_header(&file.name);
        let text = language.and_then(|_| text_of(file));
        // The error of a source file that cannot be read belongs in its own row.
        let can_start = language.is_some() && text.is_none();
        let source = SourceFile::new(file.file_name(), text.unwrap_or_default());
        let (functions, offers, wants, strings) = Default::default();
        let file = file.clone();
        let mut outline =
            Self { file, language, source, can_start, functions, offers, wants, strings };
        if let Some(language) = language {
            outline.read(&Syntax::parse(language, outline.source.text.as_bytes()));
        } else if outline.file.name.extension().is_some_and(|it| it == "class") {
            let class = stem(&outline.file.name);
            outline.offers.insert(class.split('$').next().unwrap_or_default().into());
        }
        outline
    }

    fn read(&mut self, syntax: &Syntax) {
        let (root, name_of) = (syntax.root(), |node: Node| node.own_name().text().to_string());
        let all = |construct: Construct| root.descendants().filter(move |it| it.is(construct));
        self.functions = all(Construct::Function).map(name_of).collect();
        self.strings = syntax.strings().map(Into::into).collect();
        if syntax.language == Language::Python {
            self.wants = all(Construct::Import).flat_map(Node::names).map(name_of).collect();
            self.offers.insert(module_name(&self.file.name));
            self.can_start |= root.has_error()
                || root.parts().any(|it| does_more_than_define(it, &self.functions));
            return;
        }
        // A file that does not parse still has the tokens.
        let tokens: Vec<Node> = root.descendants().filter(|it| it.child_count() == 0).collect();
        self.can_start |= tokens.windows(2).any(|it| it[0].text() == "main" && it[1].text() == "(");
        let own: HashSet<String> = match syntax.language {
            Language::Java => {
                root.parts().filter(|it| it.is(Construct::Class)).map(name_of).collect()
            }
            _ => self.functions.clone(),
        };
        let names = tokens.into_iter().filter(|it| it.construct().is_name()).map(name_of);
        self.wants = names.filter(|name| !own.contains(name)).collect();
        // A C file with a main function of its own can be no part of another program.
        if syntax.language == Language::Java || !self.can_start {
            self.offers = own;
        }
    }

    /// Returns the names under which this file may use the other.
    pub(super) fn names_for(&self, other: &Outline) -> Vec<String> {
        let family = |it: &Outline| match it.language {
            Some(Language::Cpp) => Language::C,
            language => language.unwrap_or(Language::Java),
        };
        let offered =
            other.offers.intersection(&self.wants).filter(|_| family(self) == family(other));
        let name = &other.source.name;
        offered.chain(self.names_file(name).then_some(name)).cloned().collect()
    }

    /// Whether one of its strings is a path that ends in this name.
    pub(super) fn names_file(&self, name: &str) -> bool {
        self.strings.iter().any(|it| it.rsplit('/').next() == Some(name))
    }

    /// Whether it imports a package of this name, or has a path that leads through such a folder.
    pub(super) fn names_folder(&self, name: &str) -> bool {
        let is_imported =
            self.language.is_some_and(|it| !it.is_c_family()) && self.wants.contains(name);
        is_imported || self.strings.iter().any(|it| it.rsplit('/').skip(1).any(|it| it == name))
    }

    pub(super) fn uses(&self, other: &Outline) -> bool {
        !self.names_for(other).is_empty()
    }

    /// Whether this line has the name in its code, or as a part of a path.
    pub(super) fn has_name_on(&self, line: u32, name: &str) -> bool {
        self.nodes_on(line).any(|node| match node.string_text() {
            Some(path) => path.split('/').any(|part| part == name),
            None => node.construct().is_name() && node.text() == name,
        })
    }

    /// Returns the nodes that start on this line.
    pub(super) fn nodes_on(&self, line: u32) -> impl Iterator<Item = Node<'_>> {
        self.source.nodes().filter(move |node| node.line() == line as usize)
    }

    pub(super) fn definitions_of(&self, function: &str) -> impl Iterator<Item = Node<'_>> {
        self.source.functions().filter(move |it| it.name() == Some(function)).map(|it| it.node())
    }
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn module_name(path: &Path) -> String {
    Some(stem(path))
        .filter(|name| name != "__init__")
        .unwrap_or_else(|| stem(&path.with_file_name("")))
}

/// The statement is one at the top of a Python file.
fn does_more_than_define(statement: Node, own_functions: &HashSet<String>) -> bool {
    use Construct::{Assignment, Class, DecoratedFunction, ExpressionStatement, Function, Import};
    match statement.construct() {
        ExpressionStatement if statement.child(0).is_some_and(|it| it.is(Assignment)) => {
            statement.calls().any(|call| own_functions.contains(call.name))
        }
        ExpressionStatement => !statement.is_docstring(),
        construct => !matches!(construct, Import | Function | DecoratedFunction | Class),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(name: &str, text: &str) -> Outline {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
        Outline::of(&HandedInFile::at(&folder.path().join(name)))
    }

    #[test]
    fn a_file_is_named_by_a_string_and_not_by_a_comment() {
        let other = outline("maze.txt", "");
        for (name, text, is_used) in [
            ("a.py", "open(f'{folder}/maze.txt')", true),
            ("a.py", "# open('maze.txt')", false),
            ("a.c", "#define FILE \"data/maze.txt\"\n", true),
            ("a.c", "#include <maze.txt>\n", true),
            ("a.c", "/* \"maze.txt\" */", false),
            ("A.java", "class A { String file = \"maze.txt\"; }", true),
            ("A.java", "class A { String file = \"old_maze.txt\"; }", false),
        ] {
            assert_eq!(outline(name, text).uses(&other), is_used, "{text}");
        }
    }
}
