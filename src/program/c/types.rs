//! Describing a C type to the recorder. C has no templates, so the declarations are read here, and the
//! compiler is asked for each size.

use std::collections::HashMap;

use super::syntax::{declarators, declared_name, type_name};
use crate::source::Node;

const DEFINITIONS: [&str; 3] = ["struct_specifier", "union_specifier", "enum_specifier"];

/// What is met on the way from a variable to the type that its declaration starts with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Pointer,
    Array { has_length: bool },
    Function,
}

#[derive(Clone)]
pub(super) struct Type {
    layers: Vec<Layer>,
    leaf: Leaf,
    name: String,
}

#[derive(Clone)]
enum Leaf {
    Number,
    /// A struct, a union or an enum, by the place of its definition.
    Defined(TypePlace),
    /// The same, by its tag.
    Tagged(String),
    Unknown,
}

/// The index of a file, and a byte in it.
pub(super) type TypePlace = (usize, usize);

/// Those that a program defines outside its functions.
#[derive(Default)]
pub(super) struct Types {
    pub(super) places: Vec<TypePlace>,
    /// Each file may have its own of one name.
    tags: HashMap<String, Vec<TypePlace>>,
    aliases: HashMap<String, Vec<(usize, Type)>>,
}

/// From the name outwards.
pub(super) fn layers_of(declarator: Option<Node>) -> Vec<Layer> {
    let layer = |node: Node| match node.kind() {
        "pointer_declarator" => Some(Layer::Pointer),
        "array_declarator" => Some(Layer::Array { has_length: node.field("size").is_some() }),
        "function_declarator" => Some(Layer::Function),
        _ => None,
    };
    let mut layers: Vec<Layer> = declarators(declarator).filter_map(layer).collect();
    layers.reverse();
    layers
}

pub(super) fn is_definition(node: Node) -> bool {
    DEFINITIONS.contains(&node.kind()) && node.field("body").is_some()
}

pub(super) fn is_outside_functions(node: Node) -> bool {
    node.ancestors()
        .all(|outer| !["compound_statement", "function_definition"].contains(&outer.kind()))
}

/// The recorder's variable for a defined type.
pub(super) fn variable_for((file, byte): TypePlace) -> String {
    format!("htrace_type_{file}_{byte}")
}

impl Types {
    pub(super) fn add(&mut self, file: usize, root: Node) {
        for node in root.descendants() {
            if is_definition(node) && is_outside_functions(node) {
                self.places.push((file, node.start_byte()));
                if let Some(tag) = node.field("name") {
                    self.tags.entry(tag.text().into()).or_default().push((file, node.start_byte()));
                }
            } else if node.kind() == "type_definition" && is_outside_functions(node) {
                for declarator in node.fields("declarator") {
                    let Some(name) = declarator.declarators().last() else { continue };
                    let aliased = written(node, Some(declarator), file);
                    self.aliases.entry(name.text().into()).or_default().push((file, aliased));
                }
            }
        }
    }

    /// That of one declarator in a declaration.
    pub(super) fn of(&self, declaration: Node, declarator: Option<Node>, file: usize) -> Type {
        const MOST_ALIASES: usize = 16;
        let mut found = written(declaration, declarator, file);
        let mut alias = found.name.clone();
        for _ in 0..MOST_ALIASES {
            let Some((_, aliased)) = nearest(self.aliases.get(&alias), |it| it.0 == file) else {
                break;
            };
            if matches!(found.leaf, Leaf::Defined(_) | Leaf::Tagged(_)) {
                break;
            }
            found.layers.extend(&aliased.layers);
            (found.leaf, alias) = (aliased.leaf.clone(), aliased.name.clone());
            if !aliased.layers.is_empty() && !alias.is_empty() {
                found.name.clone_from(&alias);
            }
        }
        if let Leaf::Tagged(tag) = &found.leaf {
            let place = nearest(self.tags.get(tag), |it| it.0 == file);
            found.leaf = place.map_or(Leaf::Unknown, |&place| Leaf::Defined(place));
        }
        if matches!(found.leaf, Leaf::Defined(place) if !self.places.contains(&place)) {
            found.leaf = Leaf::Unknown;
        }
        found
    }
}

fn nearest<T>(all: Option<&Vec<T>>, is_in_same_file: impl Fn(&T) -> bool) -> Option<&T> {
    all?.iter().find(|it| is_in_same_file(it)).or(all?.first())
}

fn written(declaration: Node, declarator: Option<Node>, file: usize) -> Type {
    let name = type_name(declaration);
    let leaf = match declaration.field("type") {
        Some(kind) if is_definition(kind) => Leaf::Defined((file, kind.start_byte())),
        Some(kind) if DEFINITIONS.contains(&kind.kind()) => Leaf::Tagged(name.clone()),
        Some(kind)
            if ["primitive_type", "sized_type_specifier"].contains(&kind.kind())
                && name != "void" =>
        {
            Leaf::Number
        }
        _ => Leaf::Unknown,
    };
    let name = if name.contains('{') { String::new() } else { name };
    Type { layers: layers_of(declarator), leaf, name }
}

impl Type {
    /// An array or a function that is passed becomes a pointer.
    pub(super) fn passed(mut self) -> Self {
        match self.layers.first() {
            Some(Layer::Array { .. }) => self.layers[0] = Layer::Pointer,
            Some(Layer::Function) => self.layers.insert(0, Layer::Pointer),
            _ => {}
        }
        self
    }

    /// An initializer gives an array its length.
    pub(super) fn initialised(mut self) -> Self {
        if let Some(Layer::Array { has_length }) = self.layers.first_mut() {
            *has_length = true;
        }
        self
    }

    /// For the type of a function.
    pub(super) fn result(mut self) -> Self {
        self.layers.drain(..self.layers.len().min(1));
        self
    }

    /// Whether a pointer can come to point into it with no `&`.
    pub(super) fn may_hold_an_array(&self) -> bool {
        match self.layers.first() {
            Some(first) => *first != Layer::Pointer,
            None => !matches!(self.leaf, Leaf::Number),
        }
    }

    /// The initializers of its layers, for a value that this expression gives.
    pub(super) fn code(&self, expression: &str) -> String {
        let (mut code, mut value, name) = (String::new(), expression.to_string(), &self.name);
        for layer in &self.layers {
            match layer {
                Layer::Pointer => code += "{HTRACE_POINTER, sizeof(void *)}, ",
                Layer::Array { has_length: true } => {
                    code += &format!("{{HTRACE_ARRAY, sizeof {value}}}, ")
                }
                Layer::Array { has_length: false } => {
                    return code + "{HTRACE_OTHER, 0, \"array\", .is_flexible = 1}";
                }
                Layer::Function => return code + "{HTRACE_FUNCTION}",
            }
            value = format!("(*{value})");
        }
        // What a pointer points to may be a type that this file never completes.
        let is_complete = self.layers.last() != Some(&Layer::Pointer);
        let size = if is_complete { format!("sizeof {value}") } else { "0".into() };
        code + &match self.leaf {
            Leaf::Number => format!("{{HTRACE_KIND({value}), sizeof {value}, \"{name}\"}}"),
            Leaf::Defined(place) => {
                format!("{{HTRACE_NAMED, {size}, \"{name}\", &{}}}", variable_for(place))
            }
            _ if is_complete => format!("HTRACE_UNKNOWN({value}, \"{name}\")"),
            _ => format!("{{HTRACE_OTHER, 0, \"{name}\"}}"),
        }
    }

    /// A macro such as `ll` most often stands for a type of number.
    pub(super) fn with_macros_as_numbers(mut self, is_macro: impl Fn(&str) -> bool) -> Self {
        if matches!(self.leaf, Leaf::Unknown)
            && is_macro(&self.name)
            && self.layers.last() == Some(&Layer::Pointer)
        {
            self.leaf = Leaf::Number;
        }
        self
    }
}

/// Code that names a defined type, and the name that a label gives it.
pub(super) fn names_of(definition: Node) -> Option<(String, String)> {
    let holder = definition.parent()?;
    let declarator = holder.field("declarator");
    let declared = declarator.and_then(declared_name).map(|name| name.text().to_string());
    let layers = layers_of(declarator);
    let alias =
        declared.clone().filter(|_| holder.kind() == "type_definition" && layers.is_empty());
    if let Some(tag) = definition.field("name").map(|tag| tag.text().to_string()) {
        return Some((format!("{} {tag}", definition.child(0)?.kind()), alias.unwrap_or(tag)));
    }
    let (declared, stars) = (declared?, "*".repeat(layers.len()));
    let value = match holder.kind() {
        "type_definition" => format!("*({declared} *)0"),
        "field_declaration" => {
            format!("(({} *)0)->{declared}", names_of(holder.parent()?.parent()?)?.0)
        }
        _ => declared.clone(),
    };
    Some((format!("__typeof__({stars}({value}))"), declared))
}
