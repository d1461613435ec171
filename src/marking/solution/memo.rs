//! Recognising the model's memo, which right solutions fill in different ways.
//!
//! In `memo[n] = fib(n - 1) + fib(n - 2); return memo[n]`, a function stores a value under a key,
//! and returns what stands under that key. A variable is a memo if all that is ever computed for it
//! is stored like that. A board is not one, since its function returns something else.

use std::collections::HashSet;

use tree_sitter::Node;

use super::expression::called_name;
use crate::recording::source::syntax::{FUNCTIONS, Grammar, ancestors, descendants, text};
use crate::value::{ObjectKind, TestValue};

const SUBSCRIPTS: [&str; 3] = ["subscript", "array_access", "subscript_expression"];
const BINDINGS: [&str; 5] = [
    "assignment",
    "assignment_expression",
    "named_expression",
    "variable_declarator",
    "init_declarator",
];
/// These make another value of the one inside them.
const OPERATIONS: [&str; 6] = [
    "argument_list",
    "binary_expression",
    "binary_operator",
    "comparison_operator",
    "not_operator",
    "unary_expression",
];
const READING_METHODS: [&str; 4] = ["at", "find", "get", "getOrDefault"];
const STORING_METHODS: [&str; 7] =
    ["computeIfAbsent", "emplace", "insert", "put", "putIfAbsent", "set", "setdefault"];

/// A use of one cell of a table, such as `memo[n]` or `memo.put(n, result)`.
struct Access<'a> {
    table: String,
    /// The first variable in its key.
    key: String,
    function: Node<'a>,
    stores: bool,
    is_returned: bool,
}

/// The names of the variables and fields that a program uses as memos.
pub(super) fn memo_names(source: &[u8], grammar: Grammar) -> HashSet<String> {
    let tree = grammar.parse(source);
    let accesses: Vec<Access> =
        descendants(tree.root_node()).filter_map(|node| access_at(node, source)).collect();
    let stores_its_result = |store: &&Access| {
        accesses.iter().filter(|it| it.is_returned).any(|it| {
            (&it.table, &it.key, it.function) == (&store.table, &store.key, store.function)
        })
    };
    let (results, others): (Vec<&Access>, Vec<&Access>) =
        accesses.iter().filter(|it| it.stores).partition(stores_its_result);
    let tables = |stores: Vec<&Access>| stores.into_iter().map(|it| it.table.clone()).collect();
    let (results, others): (HashSet<String>, HashSet<String>) = (tables(results), tables(others));
    &results - &others
}

/// A memo starts with one placeholder, such as -1, in all the cells that get a result. A row of
/// prefix sums does not.
pub(super) fn replaces_only_placeholders(before: TestValue, after: TestValue) -> bool {
    let (mut replaced, mut seen) = (HashSet::new(), HashSet::new());
    let mut pending = vec![(before, after)];
    while let Some((before, after)) = pending.pop() {
        match before.object().zip(after.object()) {
            Some((old, new)) if old.kind != ObjectKind::Map && seen.insert(&old.identity) => {
                let cells = old.cells.iter().zip(&new.cells);
                pending.extend(cells.map(|(old, new)| (before.with(old), after.with(new))));
            }
            None if before.digest() != after.digest() => drop(replaced.insert(before.digest())),
            _ => {}
        }
    }
    replaced.len() <= 1
}

fn access_at<'a>(node: Node<'a>, source: &[u8]) -> Option<Access<'a>> {
    let (table, key, stores) = if SUBSCRIPTS.contains(&node.kind()) {
        let table = node.named_child(0).filter(|it| !SUBSCRIPTS.contains(&it.kind()))?;
        (names_in(table).last()?, node.named_child(1)?, is_given_a_computed_value(node))
    } else {
        let method = called_name(node)?;
        let name = text(method, source);
        let stores = STORING_METHODS.contains(&&*name);
        (stores || READING_METHODS.contains(&&*name)).then_some(())?;
        let table = names_in(node).take_while(|it| *it != method).last()?;
        (table, node.child_by_field_name("arguments")?, stores)
    };
    let function = ancestors(node).find(|it| FUNCTIONS.contains(&it.kind()))?;
    let through_a_variable = || {
        let binding = user_of(node, &BINDINGS)?;
        binding.named_child(0).filter(|target| !SUBSCRIPTS.contains(&target.kind()))?;
        let variable = text(names_in(binding).next()?, source);
        Some(names_in(function).any(|it| text(it, source) == variable && is_returned(it)))
    };
    Some(Access {
        table: text(table, source),
        key: text(names_in(key).next()?, source),
        function,
        stores,
        is_returned: is_returned(node)
            || !stores_by_assignment(node) && through_a_variable() == Some(true),
    })
}

/// Filling a table with a constant does not count. Binding a C++ reference to a cell does.
fn is_given_a_computed_value(cell: Node) -> bool {
    user_of(cell, &BINDINGS).is_some_and(|binding| {
        let value = binding.child_by_field_name("right");
        stores_by_assignment(cell) && value.is_some_and(|it| names_in(it).next().is_some())
            || binding.child(0).is_some_and(|it| it.kind() == "reference_declarator")
    })
}

fn stores_by_assignment(cell: Node) -> bool {
    user_of(cell, &BINDINGS).is_some_and(|binding| binding.start_byte() == cell.start_byte())
}

fn is_returned(value: Node) -> bool {
    user_of(value, &["return_statement"]).is_some()
}

/// The nearest node of one of these kinds around a value, if the value gets there unchanged.
fn user_of<'a>(value: Node<'a>, kinds: &[&str]) -> Option<Node<'a>> {
    let is_a_key = |outer: &Node| {
        SUBSCRIPTS.contains(&outer.kind()) && outer.start_byte() != value.start_byte()
    };
    ancestors(value)
        .take_while(|it| {
            !OPERATIONS.contains(&it.kind()) && !FUNCTIONS.contains(&it.kind()) && !is_a_key(it)
        })
        .find(|it| kinds.contains(&it.kind()))
}

fn names_in(node: Node) -> impl Iterator<Item = Node> {
    descendants(node).filter(|it| ["identifier", "field_identifier"].contains(&it.kind()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_a_memo(grammar: Grammar, body: &str) -> bool {
        let source = match grammar {
            Grammar::Python => format!("def f(n, t):\n {}", body.replace("; ", "\n ")),
            Grammar::Java => format!("class A {{ long f(int n, T t) {{ {body} }} }}"),
            Grammar::C | Grammar::Cpp => format!("long f(int n, T t) {{ {body} }}"),
        };
        memo_names(source.as_bytes(), grammar).contains("t")
    }

    #[test]
    fn the_usual_ways_to_write_a_memo_are_recognised() {
        for (grammar, body) in [
            (Grammar::Python, "if n not in t: t[n] = f(n - 1, t); return t[n]"),
            (
                Grammar::Python,
                "if t[n][k] >= 0: return t[n][k]; r = f(n - 1); t[n][k] = r; return r",
            ),
            (Grammar::Python, "if n < 2: self.t[n] = 1; self.t[n] = f(n - 1); return self.t[n]"),
            (Grammar::Python, "return t[n] if n in t else t.setdefault(n, f(n - 1, t))"),
            (
                Grammar::Java,
                "Long r = t.get(n); if (r == null) t.put(n, r = f(n - 1, t)); return r;",
            ),
            (Grammar::Java, "return t.computeIfAbsent(n, k -> f(k - 1, t));"),
            (Grammar::C, "return t[n] ? t[n] : (t[n] = f(n - 1, t));"),
            (Grammar::Cpp, "long &r = t[n]; if (r < 0) r = f(n - 1, t); return r;"),
            (
                Grammar::Cpp,
                "auto i = t.find(n); if (i != t.end()) return i->second; long r = f(n - 1, t); t.insert({n, r}); return r;",
            ),
        ] {
            assert!(has_a_memo(grammar, body), "{body}");
        }
    }

    #[test]
    fn boards_and_rows_that_are_filled_are_no_memos() {
        for (grammar, body) in [
            (Grammar::Python, "if f(n + 1, t): t[n] = True; return t[n]"),
            (Grammar::Python, "t[n] = k; return f(n + 1, t)"),
            (Grammar::Python, "t[n] = n * n; return t[n] + f(n - 1, t)"),
            (Grammar::Python, "t[n] = n * n; return f(t[n], t)"),
            (Grammar::Python, "t[n] = n * n; return t"),
            (Grammar::Python, "t[n] = n * n; return other[t[n]]"),
            (Grammar::Python, "t.append(n); return t[n]"),
            (Grammar::Java, "t[n] = t[m]; t[m] = old; return t[n];"),
            (Grammar::C, "int r = t[n]; t[n] = 0; return r;"),
        ] {
            assert!(!has_a_memo(grammar, body), "{body}");
        }
    }
}
