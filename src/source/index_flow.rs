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
//! program's own functions. The order of statements is ignored, and a row is not followed to
//! another name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::call::Call;
use super::construct::Construct;
use super::file::{Function, SourceFile};
use super::indexing::{item_access, own_nodes, path};
use super::node::Node;

/// Only so many of the functions that a function reaches are read, the nearest first.
const MOST_FUNCTIONS: usize = 32;
/// A function that hands `node.next` to itself would otherwise have paths without end.
const LONGEST_PATH: usize = 3;
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

pub(crate) struct IndexedRow {
    /// The names that lead to the row, such as `self` and `items`.
    pub(crate) row: Vec<String>,
    /// The variables that flow into its indices or its slices.
    pub(crate) variables: BTreeSet<String>,
    /// The other variables that one of those is compared with, as `hi` is in `if lo > hi`.
    pub(crate) limits: BTreeSet<String>,
}

pub(crate) fn indexed_rows<'a>(
    function: Function<'a>,
    program: &'a [Arc<SourceFile>],
) -> Vec<IndexedRow> {
    let mut flow = Flow::from(function, program);
    // Functions may call each other, so each is read again until nothing more is learnt.
    loop {
        let summaries: Vec<Summary> = flow.functions.iter().map(|&it| flow.summary(it)).collect();
        if summaries == flow.summaries {
            break;
        }
        flow.summaries = summaries;
    }
    let comparisons: Vec<Edge> =
        own_nodes(function.node()).flat_map(|it| flow.compared(it)).collect();
    let indexed_row = |(row, variables): (&Vec<String>, &Names)| {
        let compared = comparisons.iter().filter(|(one, _)| variables.contains(one));
        let limits = compared.flat_map(|(_, others)| others.difference(variables));
        IndexedRow {
            row: row.clone(),
            variables: variables.iter().map(|it| it.to_string()).collect(),
            limits: limits.map(|it| it.to_string()).collect(),
        }
    };
    flow.summaries[0].rows.iter().map(indexed_row).collect()
}

type Names<'a> = BTreeSet<&'a str>;
/// A variable, and those that flow into it.
type Edge<'a> = (&'a str, Names<'a>);

/// The variables of one function that flow into each row's indices, and into its result.
#[derive(Default, PartialEq)]
struct Summary<'a> {
    rows: BTreeMap<Vec<String>, Names<'a>>,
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

    fn summary(&self, function: Function<'a>) -> Summary<'a> {
        let (mut summary, mut edges) = (Summary::default(), Vec::new());
        for node in own_nodes(function.node()) {
            edges.extend(self.assigned(node));
            if let Some(condition) = node.field("condition").filter(|_| node.construct().is_loop())
            {
                edges.extend(condition.descendants().flat_map(|it| self.compared(it)));
            }
            if node.is(Construct::Return) {
                summary.result.extend(self.sources(node.parts()));
            }
            for (row, variables) in self.indexed_at(node) {
                summary.rows.entry(row).or_default().extend(variables);
            }
        }
        summary.rows.retain(|row, variables| row.len() <= LONGEST_PATH && !variables.is_empty());
        for variables in summary.rows.values_mut().chain([&mut summary.result]) {
            let mut pending = Vec::from_iter(variables.clone());
            while let Some(variable) = pending.pop() {
                let sources = edges.iter().filter(|it| it.0 == variable).flat_map(|it| &it.1);
                pending.extend(sources.filter(|source| variables.insert(source)));
            }
        }
        summary
    }

    /// Returns the rows that this node indexes, by itself or through a function that it calls.
    fn indexed_at(&self, node: Node<'a>) -> Vec<(Vec<String>, Names<'a>)> {
        if let Some((container, indices)) = item_access(node) {
            // In C++, `a.begin() + i` stands for `a + i`.
            let start = container.as_call().filter(|it| it.name == "begin");
            let row = start.and_then(|it| it.receiver).unwrap_or(container);
            return Vec::from_iter(
                path(row.without_brackets()).map(|it| (it, self.sources(indices))),
            );
        }
        let Some(call) = node.as_call() else { return Vec::new() };
        let mut found = Vec::new();
        if node.language.table().slicing_functions.contains(&call.name) {
            let rows = call.receiver.into_iter().chain(call.arguments().first().copied());
            found.extend(rows.filter_map(path).map(|row| (row, self.sources(call.arguments()))));
        }
        for (helper, summary) in self.callees(call) {
            for (row, variables) in &summary.rows {
                let indices = variables.iter().filter_map(|it| argument_for(it, helper, call));
                found
                    .extend(row_in_caller(row, helper, call).map(|it| (it, self.sources(indices))));
            }
        }
        found
    }

    /// In `i, j = lo, hi`, each target gets only its own value.
    fn assigned(&self, node: Node<'a>) -> Vec<Edge<'a>> {
        let Some((target, Some(value))) = node.binding() else { return Vec::new() };
        let pairs: Vec<(Node, Node)> = match target.construct() {
            Construct::Name => vec![(target, value)],
            Construct::Subscript | Construct::Field => Vec::new(),
            _ if value.is(Construct::Collection) => target.parts().zip(value.parts()).collect(),
            _ => Vec::new(),
        };
        pairs.into_iter().map(|(target, value)| (target.text(), self.sources([value]))).collect()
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
        Vec::from_iter(row.variables.into_iter().chain(limits)).join(" ")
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
