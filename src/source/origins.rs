//! Telling a program's own names from those of a library, and following a library's name through
//! imports and aliases.
//!
//! After `from math import pow as p`, the name `p` comes from `math.pow`. After `sum = 0`, the name
//! `sum` is the program's own. No types are known here, so a method counts as the program's own if any
//! of its classes has one of that name.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::construct::Construct;
use super::file::SourceFile;
use super::node::Node;

/// A chain of aliases that is longer than this is a circle.
const MOST_ALIASES: usize = 16;

/// What the names in one file refer to.
pub(crate) struct Origins<'a> {
    /// The functions, classes and global variables of the whole program.
    own: HashSet<&'a str>,
    /// The names under which the program's other files can be imported.
    own_modules: HashSet<&'a str>,
    /// The methods and fields of its objects.
    own_members: HashSet<&'a str>,
    /// The names that this file imports, each with its full path.
    imports: HashMap<&'a str, Vec<&'a str>>,
    /// The path of each module or class from which it imports every name.
    whole_imports: Vec<Vec<&'a str>>,
    /// What this file's global variables are set to.
    values: HashMap<&'a str, Node<'a>>,
}

impl<'a> Origins<'a> {
    pub(crate) fn in_file(file: &'a SourceFile, program: &[&'a SourceFile]) -> Self {
        let others = program.iter().filter(|it| it.name != file.name);
        let own_modules = others.flat_map(|it| Path::new(&it.name).file_stem()?.to_str()).collect();
        let (mut own, mut own_members) = (HashSet::new(), HashSet::new());
        for node in program.iter().flat_map(|it| it.nodes()) {
            own_members.extend(components_of_record(node));
            let scope =
                node.ancestors().find(|it| it.construct().is_function() || it.is(Construct::Class));
            let names = declared_by(node).into_iter().map(Node::text);
            match scope.map(Node::construct) {
                None => own.extend(names),
                Some(Construct::Class) => {
                    let names: Vec<&str> = names.collect();
                    own_members.extend(names.iter().filter(|_| !node.is_static()));
                    own.extend(
                        names.iter().filter(|_| !node.language.table().members_need_a_receiver),
                    );
                }
                Some(_) => own_members.extend(fields_set_by(node)),
            }
        }
        let globals =
            file.nodes().filter(|it| !it.ancestors().any(|it| it.construct().is_function()));
        let values = globals
            .filter_map(Node::binding)
            .filter_map(|(target, value)| Some((declared_name(target).text(), value?)));
        let (whole, single): (Vec<Node>, Vec<Node>) = file
            .nodes()
            .filter(|it| it.is(Construct::Import))
            .partition(|it| it.children().any(|part| part.text() == "*"));
        Self {
            own,
            own_modules,
            own_members,
            imports: single.into_iter().flat_map(imported_by).collect(),
            whole_imports: whole.into_iter().map(path_of).collect(),
            values: values.collect(),
        }
    }

    /// Whether a library's name with this path may be `wanted`, as `pow` is `math.pow` after
    /// `from math import *`.
    pub(crate) fn is_imported_with_all_of(&self, path: &[&str], wanted: &[&str]) -> bool {
        let is_it = |module: &Vec<&str>| [module, path].concat().ends_with(wanted);
        wanted.len() > 1 && self.whole_imports.iter().any(is_it)
    }

    /// Whether this name may have come with all the others of a module, as any may after
    /// `from math import *`. What a module holds is not known here.
    pub(crate) fn may_come_with_all_of(&self, name: Node<'a>, module: &[&str]) -> bool {
        self.whole_imports.iter().any(|it| it.ends_with(module))
            && receiver_of(name).is_none()
            && !self.imports.contains_key(name.text())
            && self.of(name).is_some_and(|path| path.len() == 1)
    }

    /// Returns the library's path for a name that is used here, such as `["math", "pow"]`. Returns `None`
    /// if the name is the program's own.
    pub(crate) fn of(&self, name: Node<'a>) -> Option<Vec<&'a str>> {
        self.through_aliases(name, MOST_ALIASES)
    }

    /// The same, for a name that is used outside any function.
    pub(crate) fn of_global(&self, name: &'a str) -> Option<Vec<&'a str>> {
        self.global(name, MOST_ALIASES)
    }

    /// Whether this name is a member of some object of a library, as `sort` is in `xs.sort()`.
    pub(crate) fn is_of_unknown_class(&self, name: Node<'a>) -> bool {
        receiver_of(name).is_some() && self.of(name).is_some_and(|path| path.len() == 1)
    }

    /// Returns what a global variable is set to, such as `partial(pow, 2)`.
    pub(crate) fn value_of(&self, name: &str) -> Option<Node<'a>> {
        self.values.get(name).copied()
    }

    /// The same, if this node calls a global variable.
    pub(crate) fn called_by(&self, call: Node) -> Option<Node<'a>> {
        let callee =
            call.field("function").filter(|it| it.is(Construct::Name) && !it.is_local())?;
        self.value_of(callee.text())
    }

    fn through_aliases(&self, name: Node<'a>, aliases_left: usize) -> Option<Vec<&'a str>> {
        let Some(receiver) = receiver_of(name) else {
            let names_an_argument = name.parent().is_some_and(|it| {
                it.is(Construct::KeywordArgument) && it.field("name") == Some(name)
            });
            (!names_an_argument && !name.is_local()).then_some(())?;
            return self.global(name.text(), aliases_left);
        };
        let holder = last_name_of(receiver);
        if let Some(path) = holder.and_then(|it| self.through_aliases(it, aliases_left)) {
            return Some([path, vec![name.text()]].concat());
        }
        let is_an_alias =
            |name| self.imports.get(name).is_some_and(|path| self.leads_into_the_program(path));
        let is_in_own_scope = holder.is_some_and(|it| {
            (self.is_own_scope(it.text()) || is_an_alias(it.text())) && !it.is_local()
        });
        let is_own = self.own_members.contains(name.text())
            || (is_in_own_scope || receiver.is(Construct::This)) && self.own.contains(name.text());
        (!is_own).then(|| vec![name.text()])
    }

    fn global(&self, name: &'a str, aliases_left: usize) -> Option<Vec<&'a str>> {
        let alias = self.values.get(name).and_then(|&value| last_name_of(value));
        match (alias, self.imports.get(name)) {
            (Some(value), _) if aliases_left > 0 => self.through_aliases(value, aliases_left - 1),
            (_, Some(path)) if self.leads_into_the_program(path) => None,
            _ if self.own.contains(name) => None,
            (_, path) => Some(path.cloned().unwrap_or(vec![name])),
        }
    }

    fn is_own_scope(&self, name: &str) -> bool {
        self.own.contains(name) || self.own_modules.contains(name)
    }

    /// The last name of `math.factorial` does not, even if the program has a `factorial` too.
    fn leads_into_the_program(&self, path: &[&str]) -> bool {
        path.split_last().is_some_and(|(last, scopes)| {
            self.own_modules.contains(last) || scopes.iter().any(|it| self.is_own_scope(it))
        })
    }
}

/// Returns the names that this node brings into its scope. A prototype brings in none.
fn declared_by(node: Node) -> Vec<Node> {
    if let Some((target, _)) = node.binding() {
        let is_a_cell = |it: Node| it.is(Construct::Subscript) || it.is(Construct::Field);
        let names = declared_name(target).descendants_outside(is_a_cell);
        let is_declared =
            node.language.table().assigning_declares || !node.is(Construct::Assignment);
        return names
            .filter(|it| is_declared && it.construct().is_name() && !is_a_cell(target))
            .collect();
    }
    match node.construct() {
        Construct::Function | Construct::Class => vec![node.own_name()],
        Construct::Declaration | Construct::FieldDeclaration => {
            let is_a_variable =
                |it: &Node| it.declarators().all(|it| it.field("parameters").is_none());
            node.fields("declarator").into_iter().filter(is_a_variable).map(declared_name).collect()
        }
        _ => Vec::new(),
    }
}

fn declared_name(declarator: Node) -> Node {
    declarator.declarators().last().unwrap_or(declarator)
}

/// Returns `size` for `self.size = 0`, and both fields for `self.min, self.max = a, b`.
fn fields_set_by(node: Node<'_>) -> impl Iterator<Item = &str> {
    let is_a_cell = |it: Node| it.is(Construct::Subscript) || it.is(Construct::Field);
    let target = node.binding().map(|(target, _)| target);
    let cells = target.into_iter().flat_map(move |target| match is_a_cell(target) {
        true => vec![target],
        false => target.descendants_outside(is_a_cell).collect(),
    });
    cells.filter_map(Node::member_access).map(|(_, field)| field.text())
}

/// Returns `max` for Java's `record Best(int max)`.
fn components_of_record(node: Node<'_>) -> impl Iterator<Item = &str> {
    let list = node.field("parameters").filter(|_| node.is(Construct::Class));
    list.into_iter().flat_map(Node::parts).map(|it| it.own_name().text())
}

fn path_of(node: Node<'_>) -> Vec<&str> {
    node.names().map(Node::text).collect()
}

impl Node<'_> {
    /// Whether this name is a parameter or a variable of a function around it.
    pub(crate) fn is_local(self) -> bool {
        let declares_it = |function: Node| {
            let list = function.declarators().filter_map(|it| it.field("parameters")).last();
            let parameters = list
                .into_iter()
                .flat_map(|list| list.parts().chain(list.is(Construct::Name).then_some(list)));
            let parameters = parameters.filter_map(|it| it.own_name().names().next());
            let mut variables =
                parameters.chain(function.descendants().skip(1).flat_map(declared_by));
            variables.any(|it| it.text() == self.text())
        };
        self.ancestors().filter(|it| it.construct().is_function()).any(declares_it)
    }
}

/// Returns what stands before the name in `xs.sort`, `std::sort` or `Math::pow`.
fn receiver_of(name: Node) -> Option<Node> {
    let is_with_type_arguments =
        |it: &Node| it.parts().any(|part| part.is(Construct::TypeArguments));
    let whole = name.parent().filter(|it| !it.is(Construct::Call)).filter(is_with_type_arguments);
    let (name, holder) = (whole.unwrap_or(name), whole.unwrap_or(name).parent()?);
    let receiver = match holder.construct() {
        Construct::Field => holder.member_access()?.0,
        Construct::Call => holder.field("object")?,
        Construct::QualifiedName | Construct::Unevaluated => holder.parts().next()?,
        _ => return None,
    };
    (receiver != name).then_some(receiver)
}

/// Returns `pow` for `math.pow`, and nothing for an expression that is more than a name.
fn last_name_of(expression: Node) -> Option<Node> {
    match expression.construct() {
        construct if construct.is_name() => Some(expression),
        Construct::Field | Construct::QualifiedName | Construct::Unevaluated => {
            last_name_of(expression.parts().last()?)
        }
        _ => None,
    }
}

/// Returns each name that an import brings in, with its full path.
fn imported_by(import: Node<'_>) -> Vec<(&str, Vec<&str>)> {
    let module = import.field("module_name").map(path_of);
    let items = import.fields("name");
    if items.is_empty() {
        // Java brings in the last name of the path.
        return Vec::from_iter(path_of(import).last().map(|&name| (name, path_of(import))));
    }
    let imported = |item| {
        let (item, alias): (Node, _) = (item, Node::field(item, "alias"));
        let own = path_of(item.field("name").unwrap_or(item));
        match (&module, alias.map(Node::text)) {
            (None, None) => Some((*own.first()?, own[..1].to_vec())),
            (module, alias) => Some((
                alias.or(own.last().copied())?,
                [module.clone().unwrap_or_default(), own].concat(),
            )),
        }
    };
    items.into_iter().filter_map(imported).collect()
}
