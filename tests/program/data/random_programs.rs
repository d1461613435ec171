//! Seeded programs that are their own oracles.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

use super::{Saved, object};
use crate::languages::FILES;
use crate::source::Source;

pub(super) fn seeded(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

/// Each has an array, a grid, a map, a linked list and a counter, and prints them as a call starts.
/// C's map is a block from the heap.
const CHANGERS: [&str; 4] = [
    r#"
class Node:
    def __init__(self, value, next): self.value, self.next = value, next
head, seen, count = None, {}, 0
def push(value):
    global head
    head = Node(value, head)
def pop():
    global head
    if head: head = head.next
def put(key, value): seen[key] = value
def show(n, a, grid, node, seen):
    numbers = [n, *a, *grid[0], *grid[1], *[it for entry in seen.items() for it in entry], count]
    while node:
        numbers.append(node.value)
        node = node.next
    print(*numbers)
def walk(n, a, grid):
    global count
    show(n, a, grid, head, seen)
    if n == 0: return
    BODY
walk(3, [1, 2, 3, 4], [[5, 6, 7], [8, 9, 10]])"#,
    r#"
import java.util.*;
class Main {
static class Node { int value; Node next; }
static Node head; static Map<Integer, Integer> seen = new TreeMap<>(); static int count;
static void push(int value) { Node node = new Node(); node.value = value; node.next = head; head = node; }
static void pop() { if (head != null) head = head.next; }
static void put(int key, int value) { seen.put(key, value); }
static void show(int n, int[] a, int[][] grid, Node node, Map<Integer, Integer> seen) {
    String line = "" + n;
    for (int[] row : new int[][] {a, grid[0], grid[1]}) for (int cell : row) line += " " + cell;
    for (int key : seen.keySet()) line += " " + key + " " + seen.get(key);
    line += " " + count;
    for (; node != null; node = node.next) line += " " + node.value;
    System.out.println(line);
}
static void walk(int n, int[] a, int[][] grid) {
    show(n, a, grid, head, seen);
    if (n == 0) return;
    BODY
}
public static void main(String[] x) { walk(3, new int[] {1, 2, 3, 4}, new int[][] {{5, 6, 7}, {8, 9, 10}}); }
}"#,
    r#"
#include <stdio.h>
#include <stdlib.h>
typedef struct node { int value; struct node *next; } Node;
Node *head; int *seen, count;
void push(int value) { Node *node = calloc(1, sizeof *node); node->value = value; node->next = head; head = node; }
void pop(void) { Node *old = head; if (old) head = old->next; free(old); }
void put(int key, int value) { seen[key] = value; }
void show(int n, int *a, int grid[][3], Node *node, int *seen) {
    printf("%d", n);
    for (int i = 0; i < 4; i++) printf(" %d", a[i]);
    for (int i = 0; i < 6; i++) printf(" %d", grid[i / 3][i % 3]);
    for (int i = 0; i < 4; i++) printf(" %d", seen[i]);
    printf(" %d", count);
    for (; node; node = node->next) printf(" %d", node->value);
    puts("");
}
void walk(int n, int a[], int grid[][3]) {
    show(n, a, grid, head, seen);
    if (n == 0) return;
    BODY
}
int main(void) { int a[] = {1, 2, 3, 4}, grid[2][3] = {{5, 6, 7}, {8, 9, 10}}; seen = calloc(4, sizeof *seen); walk(3, a, grid); }"#,
    r#"
#include <iostream>
#include <map>
#include <vector>
using namespace std;
struct Node { int value; Node *next; };
Node *head; map<int, int> seen; int count;
void push(int value) { head = new Node{value, head}; }
void pop() { Node *old = head; if (old) head = old->next; delete old; }
void put(int key, int value) { seen[key] = value; }
void show(int n, vector<int> &a, vector<vector<int>> &grid, Node *node, map<int, int> &seen) {
    cout << n;
    for (auto &row : {a, grid[0], grid[1]}) for (int cell : row) cout << " " << cell;
    for (auto &entry : seen) cout << " " << entry.first << " " << entry.second;
    cout << " " << ::count;
    for (; node; node = node->next) cout << " " << node->value;
    cout << "\n";
}
void walk(int n, vector<int> &a, vector<vector<int>> &grid) {
    show(n, a, grid, head, seen);
    if (n == 0) return;
    BODY
}
int main() { vector<int> a{1, 2, 3, 4}; vector<vector<int>> grid{{5, 6, 7}, {8, 9, 10}}; walk(3, a, grid); }"#,
];

fn changes(random: &mut TestRng) -> Vec<String> {
    let mut statements = vec!["tally = tally + 1".to_string()];
    for _ in 0..2 {
        for _ in 0..random.random_range(3..6) {
            let [i, j, row, column, step] = [4, 4, 2, 3, 50].map(|end| random.random_range(0..end));
            let value = format!("(a[{j}] * n + tally + {step}) % 97");
            statements.push(match random.random_range(0..6) {
                0 => format!("a[{i}] = {value}"),
                1 => format!("grid[{row}][{column}] = {value}"),
                2 => format!("put(({i} + n) % 4, {value})"),
                3 => "pop()".into(),
                _ => format!("push({value})"),
            });
        }
        statements.push("walk(n - 1, a, grid)".into());
    }
    statements
}

/// All the numbers that a value reaches, in order.
fn numbers(value: &Value, stack: &Value) -> Vec<String> {
    let object = if value["ref"].is_null() { value } else { object(value, stack) };
    let fields = [&object["fields"]["value"], &object["fields"]["next"]];
    let parts =
        [&object["items"], &object["entries"], object].into_iter().filter_map(Value::as_array);
    match value.as_str() {
        Some(text) => Vec::from_iter(text.parse::<i32>().ok().map(|it| it.to_string())),
        None if value.is_null() => Vec::new(),
        None => parts.flatten().chain(fields).flat_map(|part| numbers(part, stack)).collect(),
    }
}

fn recorded_state_is_what_it_prints(language: usize, flags: &str) {
    for seed in 0..3 {
        let body =
            changes(&mut seeded(seed)).join(if language == 0 { "\n    " } else { ";\n    " });
        let text =
            CHANGERS[language].replace("BODY", &(body + if language == 0 { "" } else { ";" }));
        let source = Source::new(FILES[language], &text.replace("count", "tally"));
        let saved =
            Saved::of(source.with_variable("CFLAGS", flags).with_variable("CXXFLAGS", flags));
        let run = saved.json("run.jsonl");
        assert_eq!((&run["outcome"], &run["notes"]), (&"finished".into(), &Value::Null), "{text}");
        let lines: Vec<&str> = run["output"].as_str().unwrap().lines().collect();
        assert_eq!(lines.len(), 15);
        for (number, printed) in (1..).zip(lines) {
            let stack = saved.stack(&format!("--at-call {number}"));
            let frames = stack["frames"].as_array().unwrap();
            let (own, shared) = (&frames[frames.len() - 1]["variables"], &stack["shared"]);
            let values = [
                &own["n"],
                &own["a"],
                &own["grid"],
                &shared["seen"],
                &shared["tally"],
                &shared["head"],
            ];
            assert_eq!(
                values.map(|it| numbers(it, &stack)).concat().join(" "),
                printed,
                "call {number} of {text}"
            );
            assert!(frames.iter().all(|frame| frame["variables"]["a"] == own["a"]));
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn python_state_is_what_the_program_prints() {
    recorded_state_is_what_it_prints(0, "");
}

#[test]
#[ignore = "needs a JDK"]
fn java_state_is_what_the_program_prints() {
    recorded_state_is_what_it_prints(1, "");
}

#[test]
#[ignore = "needs cc"]
fn c_state_is_what_the_program_prints() {
    recorded_state_is_what_it_prints(2, "");
    recorded_state_is_what_it_prints(
        2,
        "-O2 -fsanitize=address,undefined -fno-sanitize-recover=all",
    );
}

#[test]
#[ignore = "needs c++"]
fn cpp_state_is_what_the_program_prints() {
    recorded_state_is_what_it_prints(3, "");
    recorded_state_is_what_it_prints(3, "-fsanitize=address");
}

/// Each callee changes `made` and `xs[2]`, which must so be left alone.
fn expression(random: &mut TestRng, depth: u32, is_python: bool) -> String {
    let mut inner = || expression(random, depth.saturating_sub(1), is_python);
    let parts = if depth == 0 { Default::default() } else { [inner(), inner(), inner()] };
    let [one, two, three] = parts;
    match random.random_range(if depth == 0 { 6..32 } else { 0..6 }) {
        0 => format!("{one} + {two}"),
        1 => format!("{one}-{two}").replace("--", "- -"),
        2 => format!("({one}) * ({two}) % 100"),
        3 => format!("-({one}) - {two}"),
        4 if is_python => format!("({one} if {two} > m else {three})"),
        4 => format!("({two} > m ? {one} : {three})"),
        5 if is_python => format!("m ** 2 + {one}"),
        5 => format!("-m * {one}"),
        6 => "made".into(),
        7 => "xs[2]".into(),
        8..12 => "xs[n - 1]".into(),
        12..18 => "m".into(),
        18..22 => "n".into(),
        _ => format!("SELF(n - 1, m - {}, xs)", random.random_range(0..4)),
    }
}

fn program_of(language: usize, functions: &[String], main: &[String]) -> Source {
    let (functions, main) =
        (functions.join("\n"), main.join(if language == 0 { "\n" } else { ";\n" }));
    let text = match language {
        0 => format!("made = 0\nxs = [-4, 7, 0]\n{functions}\n{main}"),
        1 => format!(
            "class Main {{ static int made; static int[] xs = {{-4, 7, 0}};\n{functions}\n\
             static void print(int n) {{ System.out.println(n); }}\n\
             public static void main(String[] a) {{ {main}; }} }}"
        ),
        _ => format!(
            "#include <stdio.h>\n#define print(n) printf(\"%d\\n\", n)\nint made, xs[] = {{-4, 7, 0}};\n\
             {functions}\nint main(void) {{ {main}; }}"
        ),
    };
    Source::new(FILES[language], &text)
}

fn function(language: usize, name: &str, value: &str) -> String {
    let (value, start) = (value.replace("SELF", name), "made += 1; xs[2] += 1;");
    let heading =
        ["", "static int NAME(int n, int m, int[] xs)", "int NAME(int n, int m, int *xs)"];
    match language {
        0 => format!(
            "def {name}(n, m, xs):\n    global made\n    {start}\n    if n == 0: return m\n    return {value}"
        ),
        _ => format!(
            "{} {{\n{start}\nif (n == 0) return m;\nreturn {value};\n}}",
            heading[language.min(2)].replace("NAME", name)
        ),
    }
}

/// The language itself evaluates each `return` that has no name left in it.
fn filled_returns_evaluate_to_their_results(language: usize) {
    let mut random = seeded(21);
    let names: Vec<String> = (0..16).map(|number| format!("f{number}")).collect();
    let functions = names
        .iter()
        .map(|name| function(language, name, &expression(&mut random, 2, language == 0)));
    let calls: Vec<String> = names.iter().map(|name| format!("{name}(2, -1, xs)")).collect();
    let saved = Saved::of(program_of(language, &functions.collect::<Vec<_>>(), &calls));

    let (mut filled, mut results, mut with_calls) = (Vec::new(), String::new(), 0);
    for call in saved.json("run.jsonl")["calls"].as_array().unwrap() {
        let statement = saved.pending(&format!("--at-return {}", call["number"])).pop().unwrap();
        let value = statement.strip_prefix("return ").expect(&statement).trim_end_matches(';');
        if !value.replace("if", "").replace("else", "").contains(char::is_alphabetic) {
            filled.push(format!("print({value})"));
            results += &format!("{}\n", call["value"].as_str().unwrap());
            with_calls += usize::from(call["args"]["n"] != "0");
        }
    }
    assert!(with_calls >= 12, "{filled:?}");
    let (plain, _) = program_of(language, &[], &filled).run_plainly();
    assert_eq!(plain.stdout, results, "{filled:#?} {}", plain.stderr);
}

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn a_return_that_is_wholly_filled_in_evaluates_to_its_result() {
    (0..4).for_each(filled_returns_evaluate_to_their_results);
}
