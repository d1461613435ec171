//! Recognising the model's memo, which right solutions fill in different ways.
//!
//! In `memo[n] = fib(n - 1) + fib(n - 2); return memo[n]`, a function stores a value under a key,
//! and returns what stands under that key. A variable is a memo if all that is ever computed for it
//! is stored like that, and it is looked up first. A board is not one, since its function returns
//! something else, and nor is a segment tree, which its function only fills.

use std::collections::HashSet;

use crate::source::{Construct, Node, Syntax};
use crate::value::{ObjectKind, TestValue};

const BINDINGS: [Construct; 2] = [Construct::Assignment, Construct::Initializer];

/// A use of one cell of a table, such as `memo[n]` or `memo.put(n, result)`.
struct Access<'a> {
    node: Node<'a>,
    table: &'a str,
    /// The first variable in its key.
    key: &'a str,
    function: Node<'a>,
    stores: bool,
    is_returned: bool,
}

/// The names of the variables and fields that a program uses as memos.
pub(super) fn memo_names(syntax: &Syntax) -> HashSet<String> {
    let nodes = || syntax.root().descendants();
    let classes = nodes().filter(|it| it.is(Construct::Class)).map(|it| it.own_name().text());
    let classes: HashSet<&str> = classes.collect();
    let accesses: Vec<Access> = nodes().filter_map(|it| access_at(it, &classes)).collect();
    let stores_its_result = |store: &&Access| {
        let mut of_its_table =
            accesses.iter().filter(|it| (it.table, it.function) == (store.table, store.function));
        let first_store = of_its_table.clone().find(|it| it.stores).unwrap_or(store);
        is_looked_up(first_store) && of_its_table.any(|it| it.is_returned && it.key == store.key)
    };
    let (results, others): (Vec<&Access>, Vec<&Access>) =
        accesses.iter().filter(|it| it.stores).partition(stores_its_result);
    let tables = |stores: Vec<&Access>| stores.into_iter().map(|it| it.table.to_string()).collect();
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

/// Whether the function looks for its own key in a condition, or before it first stores a result there. A
/// method such as `computeIfAbsent`, or a reference to the cell, both looks and stores.
fn is_looked_up(first_store: &Access) -> bool {
    let is_a_look = |name: Node| {
        let is_passed_on = name.parent().is_some_and(|it| it.is(Construct::Arguments));
        let cell = name.ancestors().find(|it| it.is(Construct::Subscript));
        let mut conditions = name.ancestors().filter_map(|it| it.field("condition"));
        let is_tested = cell.is_none_or(|it| it.text() == first_store.node.text())
            && conditions.any(|it| it.byte_range().contains(&name.start_byte()));
        let comes_first = name.start_byte() < first_store.node.start_byte();
        !is_passed_on && (is_tested || comes_first && !cell.is_some_and(stores_by_assignment))
    };
    let mut names = first_store.function.field("body").into_iter().flat_map(Node::names);
    !stores_by_assignment(first_store.node)
        || names.any(|it| it.text() == first_store.table && is_a_look(it))
}

fn access_at<'a>(node: Node<'a>, classes: &HashSet<&str>) -> Option<Access<'a>> {
    let (table, key, stored) = if node.is(Construct::Subscript) {
        let table = node.parts().next().filter(|it| !it.is(Construct::Subscript))?;
        (table, node.parts().nth(1)?, value_given_to(node))
    } else {
        let (call, words) = (node.as_call()?, node.language.table());
        let stores = words.storing_methods.contains(&call.name);
        (stores || words.reading_methods.contains(&call.name)).then_some(())?;
        (call.receiver?, call.argument_list?, call.argument_list.filter(|_| stores))
    };
    let key = key.names().next()?.text();
    // A constant is not computed, and nor is a new node of a trie, as in `children[c] = Trie(c)`.
    let is_computed =
        |value: Node| value.names().any(|it| it.text() != key && !classes.contains(it.text()));
    let function = node.ancestors().find(|it| it.construct().is_function())?;
    let through_a_variable = || {
        let (target, _) = user_of(node, &BINDINGS)?.binding()?;
        let variable = target.names().next().filter(|_| !target.is(Construct::Subscript))?.text();
        Some(function.names().any(|it| it.text() == variable && is_returned(it)))
    };
    Some(Access {
        node,
        table: table.names().last()?.text(),
        key,
        function,
        stores: stored.is_some_and(is_computed),
        is_returned: is_returned(node)
            || !stores_by_assignment(node) && through_a_variable() == Some(true),
    })
}

/// Binding a C++ reference to a cell counts as giving it any value.
fn value_given_to(cell: Node) -> Option<Node> {
    let (target, value) = user_of(cell, &BINDINGS)?.binding()?;
    match target.construct() {
        Construct::ReferenceDeclarator => Some(target),
        _ => value.filter(|_| stores_by_assignment(cell)),
    }
}

fn stores_by_assignment(cell: Node) -> bool {
    user_of(cell, &BINDINGS).is_some_and(|binding| binding.start_byte() == cell.start_byte())
}

fn is_returned(value: Node) -> bool {
    user_of(value, &[Construct::Return]).is_some()
}

/// Returns the nearest of these constructs around a value, if the value gets there unchanged.
fn user_of<'a>(value: Node<'a>, constructs: &[Construct]) -> Option<Node<'a>> {
    let passes_it_on = |outer: &Node| match outer.construct() {
        // Python's `and` and `or` give one of their operands.
        Construct::Operation => ["and", "or"].contains(&outer.operator()),
        Construct::Arguments | Construct::Test => false,
        Construct::Subscript => outer.start_byte() == value.start_byte(),
        other => !other.is_function(),
    };
    value.ancestors().take_while(passes_it_on).find(|it| constructs.contains(&it.construct()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Language;

    fn has_a_memo(language: Language, body: &str) -> bool {
        let source = match language {
            Language::Python => format!("def f(n, t):\n {}", body.replace("; ", "\n ")),
            Language::Java => format!("class A {{ long f(int n, T t) {{ {body} }} }}"),
            Language::C | Language::Cpp => format!("long f(int n, T t) {{ {body} }}"),
        };
        memo_names(&Syntax::parse(language, source.as_bytes())).contains("t")
    }

    #[test]
    fn the_usual_ways_to_write_a_memo_are_recognised() {
        for (language, body) in [
            (Language::Python, "if n not in t: t[n] = f(n - 1, t); return t[n]"),
            (
                Language::Python,
                "if t[n][k] >= 0: return t[n][k]; r = f(n - 1); t[n][k] = r; return r",
            ),
            (
                Language::Python,
                "if n < 2: self.t[n] = 1; if n not in self.t: self.t[n] = f(n - 1); return self.t[n]",
            ),
            (
                Language::Python,
                "if n == 0: t[n] = a[n]; elif n not in t: t[n] = f(n - 1, t); return t[n]",
            ),
            (Language::Python, "return t[n] if n in t else t.setdefault(n, f(n - 1, t))"),
            (
                Language::Java,
                "Long r = t.get(n); if (r == null) t.put(n, r = f(n - 1, t)); return r;",
            ),
            (Language::Java, "return t.computeIfAbsent(n, k -> f(k - 1, t));"),
            (Language::C, "return t[n] ? t[n] : (t[n] = f(n - 1, t));"),
            (Language::Cpp, "long &r = t[n]; if (r < 0) r = f(n - 1, t); return r;"),
            (
                Language::Cpp,
                "auto i = t.find(n); if (i != t.end()) return i->second; long r = f(n - 1, t); t.insert({n, r}); return r;",
            ),
        ] {
            assert!(has_a_memo(language, body), "{body}");
        }
    }

    #[test]
    fn boards_and_rows_that_are_filled_are_no_memos() {
        for (language, body) in [
            (Language::Python, "if f(n + 1, t): t[n] = True; return t[n]"),
            (Language::Python, "t[n] = k; return f(n + 1, t)"),
            (Language::Python, "t[n] = n * n; return t[n] + f(n - 1, t)"),
            (Language::Python, "t[n] = n * n; return f(t[n], t)"),
            (Language::Python, "t[n] = n * n; return t"),
            (Language::Python, "t[n] = n * n; return other[t[n]]"),
            (Language::Python, "t.append(n); return t[n]"),
            (
                Language::Python,
                "if lo == hi: t[n] = a[lo]; t[n] = f(2 * n, t) + f(2 * n + 1, t); return t[n]",
            ),
            (Language::Python, "class Trie: pass; if n not in t: t[n] = Trie(n); return t[n]"),
            (
                Language::Python,
                "t[n] = a[lo]; if t[2 * n] < t[2 * n + 1]: t[n] = t[2 * n]; return t[n]",
            ),
            (Language::Python, "class Trie: pass; return t.setdefault(n, Trie())"),
            (Language::Java, "t[n] = t[m]; t[m] = old; return t[n];"),
            (Language::C, "int r = t[n]; t[n] = 0; return r;"),
        ] {
            assert!(!has_a_memo(language, body), "{body}");
        }
    }
}
