//! Which variables flow into the indices of each row that a function looks into.
//!
//! ```python
//! def search(a, key, lo, hi):
//!     mid = (lo + hi) // 2
//!     if a[mid] < key: ...
//! ```
//!
//! Here `mid` indexes `a`, and `lo` and `hi` flow into `mid`. `key` is only compared with an item,
//! so it is no index. A value flows through arithmetic, assignments, the bounds of loops and the
//! program's own functions. The order of statements is ignored.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::bindings::{Bindings, own_nodes, path};
use super::call::Call;
use super::construct::Construct;
use super::file::{Function, SourceFile};
use super::indexing::item_access;
use super::node::Node;

/// Only so many of the functions that a function reaches are read, the nearest first.
const MOST_FUNCTIONS: usize = 32;
/// A function that hands `node.next` to itself would otherwise have paths without end.
const LONGEST_PATH: usize = 3;
/// A function that keeps exchanging its parameters would otherwise be read very many times.
const MOST_ROUNDS: usize = 12;
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

pub(crate) struct IndexedRow {
    /// The names that lead to the row, such as `self` and `items`.
    pub(crate) row: Vec<String>,
    /// For each index or slice of it, the variables that flow into that. There are none for `a[0]`,
    /// for an index that counts from a constant, and for a loop over the whole row.
    pub(crate) accesses: Vec<BTreeSet<String>>,
    /// The other variables that one of those is compared with, as `hi` is in `if lo > hi`.
    pub(crate) limits: BTreeSet<String>,
    /// For each comparison in the function, the variables that flow into it.
    pub(crate) comparisons: Vec<BTreeSet<String>>,
}

impl IndexedRow {
    /// Whether a variable flows into an index, or limits one.
    pub(crate) fn is_bounded_by(&self, variable: &str) -> bool {
        self.limits.contains(variable) || self.accesses.iter().any(|it| it.contains(variable))
    }
}

pub(crate) fn indexed_rows<'a>(
    function: Function<'a>,
    program: &'a [Arc<SourceFile>],
) -> Vec<IndexedRow> {
    let mut flow = Flow::from(function, program);
    flow.settle();
    // An index seemed to come from nowhere while the results of the helpers were still unknown.
    flow.summaries.iter_mut().for_each(|summary| summary.rows.clear());
    flow.settle();
    let comparisons: Vec<Edge> =
        own_nodes(function.node()).flat_map(|it| flow.compared(it)).collect();
    let edges = flow.assignments(&Bindings::of(function.node()));
    let indexed_row = |(row, accesses): (&Vec<String>, &BTreeSet<Names>)| {
        let variables: Names = accesses.iter().flatten().copied().collect();
        let compared = comparisons.iter().filter(|(one, _)| variables.contains(one));
        let limits = compared.flat_map(|(_, others)| others.difference(&variables));
        let owned = |names: &Names| names.iter().map(|it| it.to_string()).collect();
        IndexedRow {
            row: row.clone(),
            accesses: accesses.iter().map(owned).collect(),
            limits: limits.map(|it| it.to_string()).collect(),
            comparisons: comparisons
                .iter()
                .map(|it| owned(&with_sources(it.1.clone(), &edges)))
                .collect(),
        }
    };
    flow.summaries[0].rows.iter().map(indexed_row).collect()
}

type Names<'a> = BTreeSet<&'a str>;
/// A variable, and those that flow into it.
type Edge<'a> = (&'a str, Names<'a>);

/// The variables of one function that flow into each index of each row, and into its result.
#[derive(Default, PartialEq)]
struct Summary<'a> {
    rows: BTreeMap<Vec<String>, BTreeSet<Names<'a>>>,
    result: Names<'a>,
}

struct Flow<'a> {
    functions: Vec<Function<'a>>,
    /// What is known so far of each of the functions.
    summaries: Vec<Summary<'a>>,
}

impl<'a> Flow<'a> {
    fn from(first: Function<'a>, program: &'a [Arc<SourceFile>]) -> Self {
        let (mut functions, mut summaries) = (vec![first], Vec::new());
        while let Some(&caller) = functions.get(summaries.len()) {
            summaries.push(Summary::default());
            let called: Names = caller.node().calls().map(|call| call.name).collect();
            for function in program.iter().flat_map(|file| file.functions()) {
                let is_called = function.name().is_some_and(|name| called.contains(name));
                if is_called && functions.len() < MOST_FUNCTIONS && !functions.contains(&function) {
                    functions.push(function);
                }
            }
        }
        Self { functions, summaries }
    }

    /// Functions may call each other, so each is read again until nothing more is learnt.
    fn settle(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let summaries: Vec<_> = self.functions.iter().map(|&it| self.summary(it)).collect();
            if summaries == self.summaries {
                break;
            }
            self.summaries = summaries;
        }
    }

    fn summary(&self, function: Function<'a>) -> Summary<'a> {
        let bindings = Bindings::of(function.node());
        let mut edges = self.assignments(&bindings);
        let (mut accesses, mut result) = (Vec::new(), Names::new());
        for node in own_nodes(function.node()) {
            if let Some(condition) = node.field("condition").filter(|_| node.construct().is_loop())
            {
                edges.extend(condition.descendants().flat_map(|it| self.compared(it)));
            }
            if node.is(Construct::Return) {
                result.extend(self.sources(node.parts()));
            }
            let found = self.indexed_at(node, &bindings);
            // A call may print the whole row to show its progress, and still work on a part.
            if found.iter().any(|(_, variables)| variables.is_empty()) && is_printed(node) {
                continue;
            }
            for (row, mut variables) in found {
                variables.extend(self.known_equal(node, &variables));
                accesses.push((bindings.resolved(row, node), variables));
            }
        }
        let mut rows = BTreeMap::<_, BTreeSet<Names>>::new();
        for (row, variables) in accesses.into_iter().filter(|it| it.0.len() <= LONGEST_PATH) {
            rows.entry(row).or_default().insert(with_sources(variables, &edges));
        }
        Summary { rows, result: with_sources(result, &edges) }
    }

    fn assignments(&self, bindings: &Bindings<'a>) -> Vec<Edge<'a>> {
        bindings.all().map(|(name, value)| (name, self.sources([value]))).collect()
    }

    /// Returns the rows that this node indexes, by itself or through a function that it calls.
    fn indexed_at(&self, node: Node<'a>, bindings: &Bindings<'a>) -> Vec<(Vec<String>, Names<'a>)> {
        let mut found = Vec::from_iter(scanned_row(node).map(|row| (row, Names::new())));
        let mut add = |row: Option<Vec<String>>, indices: Vec<Node<'a>>| {
            let Some(row) = row else { return };
            if !indices.is_empty() && indices.iter().all(|&it| bindings.starts_at_a_constant(it)) {
                found.push((row.clone(), Names::new()));
            }
            found.push((row, self.sources(indices)));
        };
        if let Some((container, indices)) = item_access(node) {
            // In C++, `a.begin() + i` stands for `a + i`.
            let start = container.as_call().filter(|it| it.name == "begin");
            let row = start.and_then(|it| it.receiver).unwrap_or(container);
            add(path(row.without_brackets()), indices);
        } else if let Some(call) = node.as_call() {
            if node.language.table().slicing_functions.contains(&call.name) {
                for row in call.receiver.into_iter().chain(call.arguments().first().copied()) {
                    add(path(row), call.arguments());
                }
            }
            for (helper, summary) in self.callees(call) {
                for (row, accesses) in &summary.rows {
                    for variables in accesses {
                        let indices =
                            variables.iter().filter_map(|it| argument_for(it, helper, call));
                        add(row_in_caller(row, helper, call), indices.collect());
                    }
                }
            }
        }
        found
    }

    /// Under `if k == p`, the index `k` also comes from `p`.
    fn known_equal(&self, node: Node<'a>, variables: &Names<'a>) -> Names<'a> {
        let guard = |outer: Node<'a>| {
            let [condition, branch] = match outer.construct() {
                Construct::If => [outer.field("condition")?, outer.field("consequence")?],
                Construct::Conditional => {
                    outer.branches().map(|[first, second, _]| [first, second])?
                }
                _ => return None,
            };
            let condition = condition.without_brackets();
            (condition.operator() == "==" && branch.byte_range().contains(&node.start_byte()))
                .then(|| self.sources(condition.parts()))
        };
        let equal = node.ancestors().filter_map(guard);
        equal.filter(|names| !names.is_disjoint(variables)).flatten().collect()
    }

    /// If the node is a comparison, each variable in it is bounded by the others.
    fn compared(&self, node: Node<'a>) -> Vec<Edge<'a>> {
        if !COMPARISONS.contains(&node.operator()) {
            return Vec::new();
        }
        let variables = self.sources(node.parts());
        variables.iter().map(|&variable| (variable, variables.clone())).collect()
    }

    /// Returns the variables from which these values are computed. An item's value does not come
    /// from its index.
    fn sources(&self, values: impl IntoIterator<Item = Node<'a>>) -> Names<'a> {
        use Construct::*;
        let (mut sources, mut pending) = (Names::new(), Vec::from_iter(values));
        while let Some(node) = pending.pop() {
            match (node.construct(), node.as_call()) {
                (Name, _) => drop(sources.insert(node.text())),
                (Operation | Brackets | Cast | Slice | Increment, _) => {
                    pending.extend(node.parts())
                }
                (Conditional, _) => pending.extend(node.branches().into_iter().flatten().skip(1)),
                (_, Some(call)) if node.language.table().index_functions.contains(&call.name) => {
                    pending.extend(call.arguments());
                }
                (_, Some(call)) => {
                    let used = self.callees(call).flat_map(|(helper, summary)| {
                        summary.result.iter().filter_map(move |it| argument_for(it, helper, call))
                    });
                    // Overloads may use the same argument, which must be read only once.
                    let used: BTreeMap<usize, Node> = used.map(|it| (it.id(), it)).collect();
                    pending.extend(used.into_values());
                }
                _ => {}
            }
        }
        sources
    }

    fn callees(&self, call: Call<'a>) -> impl Iterator<Item = (Function<'a>, &Summary<'a>)> {
        let all = self.functions.iter().copied().zip(&self.summaries);
        let named: Vec<_> = all.filter(|(it, _)| it.name() == Some(call.name)).collect();
        let is_overloaded = named.len() > 1;
        named.into_iter().filter(move |(it, _)| {
            !is_overloaded || it.parameters().len() == call.arguments().len()
        })
    }
}

/// Adds all that flows into these variables.
fn with_sources<'a>(mut variables: Names<'a>, edges: &[Edge<'a>]) -> Names<'a> {
    let mut pending = Vec::from_iter(variables.clone());
    while let Some(variable) = pending.pop() {
        let sources = edges.iter().filter(|it| it.0 == variable).flat_map(|it| &it.1);
        pending.extend(sources.filter(|source| variables.insert(source)));
    }
    variables
}

/// Returns the row in `for item in a`, `item in a` or `sum(a)`, which go through all of it.
fn scanned_row(node: Node) -> Option<Vec<String>> {
    path(match (node.construct(), node.as_call()) {
        (Construct::ForEach | Construct::ComprehensionLoop, _) => node.binding()?.1?,
        (Construct::Test, _) if ["in", "not in"].contains(&node.operator()) => {
            node.parts().last()?
        }
        (_, Some(call)) if node.language.table().scanning_functions.contains(&call.name) => {
            call.receiver.or(call.arguments().first().copied())?
        }
        _ => return None,
    })
}

/// Whether the node is in a statement that prints, or is a loop that only has such statements.
fn is_printed(node: Node) -> bool {
    let prints = |statement: Node| {
        statement.is(Construct::ExpressionStatement)
            && statement.names().any(|it| node.language.table().printers.contains(&it.text()))
    };
    match node.field("body").filter(|_| node.is(Construct::ForEach)) {
        Some(body) => prints(body) || body.parts().all(prints),
        None => node.ancestors().any(prints),
    }
}

fn argument_for<'a>(parameter: &str, callee: Function, call: Call<'a>) -> Option<Node<'a>> {
    let (by_name, by_place): (Vec<Node>, Vec<Node>) =
        call.arguments().into_iter().partition(|it| it.is(Construct::KeywordArgument));
    let place = callee.parameters().iter().position(|it| *it == parameter)?;
    let named = by_name.into_iter().find(|it| it.own_name().text() == parameter);
    named.and_then(|it| it.field("value")).or(by_place.get(place).copied())
}

/// Returns the caller's path to a row that the callee has as a parameter, a field or a shared variable.
fn row_in_caller(row: &[String], callee: Function, call: Call) -> Option<Vec<String>> {
    let (first, fields) = row.split_first()?;
    let start = if callee.parameters().contains(&first.as_str()) {
        path(argument_for(first, callee, call)?)?
    } else if callee.body().language.table().receivers.contains(&first.as_str()) {
        call.receiver.map_or(Some(vec![first.clone()]), path)?
    } else if callee.body().own_names.contains(first) {
        return None;
    } else {
        vec![first.clone()]
    };
    Some([&start, fields].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes what flows into the indices of the row `a` in the function `f`, and then its limits.
    fn flow_into_a(file: &str, text: &str) -> String {
        let program = [SourceFile::new(file, text)];
        let function = program[0].functions().find(|it| it.name() == Some("f")).unwrap();
        let rows = indexed_rows(function, &program);
        let Some(row) = rows.into_iter().find(|it| it.row.last().unwrap() == "a") else {
            return String::new();
        };
        let limits = row.limits.into_iter().map(|it| format!("<{it}"));
        let variables: BTreeSet<String> = row.accesses.into_iter().flatten().collect();
        Vec::from_iter(variables.into_iter().chain(limits)).join(" ")
    }

    #[test]
    fn variables_flow_through_arithmetic_loops_and_helpers() {
        for (body, expected) in [
            ("m = (lo + hi) // 2\n return a[m] < k", "hi lo m"),
            ("return a[lo:hi]", "hi lo"),
            ("for i in range(lo, hi): k += a[i]", "hi i lo"),
            ("i, j = lo, k\n while i < hi and a[i] < j: i += 1", "hi i lo"),
            ("return 0 if lo > hi else a[lo]", "lo <hi"),
            ("return a[lo if k else hi]", "hi lo"),
            ("g(k, a, y=hi, x=lo)\ndef g(z, b, x, y): b[x] = b[y] + z", "hi lo"),
            ("return a[g(lo, k, hi)]\ndef g(x, z, y): return (x + y) // 2", "hi lo"),
            ("m = (lo + hi) // 2\n return a[lo] + f(a, k, m, hi)", "hi lo m"),
            ("b = a\n return b[lo] + b[hi]", "hi lo"),
            ("self.g(hi)\ndef g(self, x): return self.a[x]", "hi"),
        ] {
            let text = format!("def f(a, k, lo, hi):\n {body}\n");
            assert_eq!(flow_into_a("f.py", &text), expected, "{body}");
        }
    }

    #[test]
    fn what_only_meets_an_item_or_another_row_is_no_index() {
        for (body, expected) in [
            ("return k == 0 or lo < len(a) and f(a, k - a[lo], lo + 1, hi)", "lo"),
            ("return b[lo] + a[0]", ""),
            ("return a[b[lo]] + a[a.index(k)]", ""),
            ("g(lo)\ndef g(x):\n a = [1]\n return a[x]", ""),
            ("return a.next[lo] + f(a.next, k, lo, hi)", ""),
        ] {
            let text = format!("def f(a, k, lo, hi):\n {body}\n");
            assert_eq!(flow_into_a("f.py", &text), expected, "{body}");
        }
    }

    #[test]
    fn each_language_has_its_own_ways_to_index() {
        let helper = "void g(int *b, int x, int y) { for (int j = x; j < y; j++) b[j] = 0; }";
        for (file, text) in [
            (
                "A.java",
                "class A { void f(String a, int k, int lo, int hi) { a.substring(lo, hi); } }",
            ),
            ("A.java", "class A { void f(int k, int lo, int hi) { a.set((int) (lo + hi), k); } }"),
            (
                "f.c",
                &format!("{helper} void f(int a[], int k, int lo, int hi) {{ g(a, lo, hi); }}"),
            ),
            ("f.cpp", "int &f(V &a, int k, int lo, int hi) { fill(a.begin() + lo, &a[hi], k); }"),
        ] {
            assert_eq!(flow_into_a(file, text), "hi lo", "{text}");
        }
    }
}
