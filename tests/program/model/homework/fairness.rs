//! Work that is unusual in some way, and must get neither more nor less than it deserves.

use super::{Homework, assert_says};

/// One task for each test, named by its position.
fn tasks(keys: &str, tests: &[&str]) -> String {
    let task = |(number, test)| format!("[[task]]\nname = 't{number}'\ntests = [{test:?}]\n");
    format!("{keys}\n{}", tests.iter().enumerate().map(task).collect::<String>())
}

const C_SUM: &str = "int sum(int *a, int n) { return n ? a[n - 1] + sum(a, n - 1) : 0; }\n";

#[test]
fn a_c_read_beside_a_generated_array_is_found() {
    let keys =
        tasks("", &["sum({xs}, 2)"]) + "values = { xs = { list = '1..3', length = '2..2' } }";
    let students = [
        C_SUM,
        "int sum(int *a, int n) { return n < 0 ? 0 : a[n] + sum(a, n - 1); }",
        "int sum(int *a, int n) { return n < 0 ? 0 : a[n - 1] + sum(a, n - 1); }",
    ];
    Homework::saved("main.c", C_SUM, &keys, &students).has_scores("1 0 0");
}

#[test]
#[ignore = "needs a C compiler"]
fn compiled_c_main_may_call_a_function_that_is_not_written() {
    let model = format!("{C_SUM}int twice(int n) {{ return n ? 2 + twice(n - 1) : 0; }}");
    let student = format!("{C_SUM}int twice(int n);\nint main(void) {{ return twice(2); }}");
    let keys = tasks("", &["sum((int[]){1, 2}, 2)", "twice(3)"]);
    Homework::new("main.c", &model, &keys, &[&student]).has_scores("1");
}

#[test]
fn a_c_pointer_that_leaves_its_string_repeats_no_call() {
    let model = "int len(char *s) { return *s ? 1 + len(s + 1) : 0; }";
    let student = "int len(char *s) { return 1 + len(s + 1); }";
    let keys = tasks("", &["len({s})"]) + "values = { s = { string = 'a', length = '0..1' } }";
    let rows = Homework::saved("main.c", model, &keys, &[student]).has_scores("0");
    assert!(!rows[0].to_string().contains("the same arguments"), "{:#}", rows[0]);
}

#[test]
fn no_rule_on_recursion_is_broken_in_a_test_that_cannot_be_judged() {
    let model = "long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }";
    let student = "long memo[9];
        long fib(int n) {
            if (n < 2) return n;
            if (memo[n] == -1) memo[n] = fib(n - 1) + fib(n - 2);
            return memo[n];
        }
        int main(void) { for (int n = 0; n < 9; n++) memo[n] = -1; return fib(8) != 21; }";
    let keys = tasks("recursive = true", &["fib({n})"]) + "values = { n = '0..5' }";
    let rows = Homework::saved("main.c", model, &keys, &[student]).has_scores("-");
    assert_says(&rows[0]["message"], "set up by the program's main part");
}

#[test]
fn a_java_method_that_needs_an_object_costs_no_other_task() {
    let class = |members: &str| {
        format!("public class Main {{ static int one() {{ return 1; }} {members} }}")
    };
    let model = class("static int two() { return 2; }");
    let student = class("Main(int size) {} int two() { return 2; }");
    let keys = tasks("", &["one()", "two()"]);
    let rows = Homework::saved("Main.java", &model, &keys, &[&student]).has_scores("-");
    let verdicts = [0, 1].map(|task| rows[0]["tasks"][task]["verdict"].as_str().unwrap());
    assert_eq!(verdicts, ["right", "unreadable"]);
    assert_says(&rows[0]["message"], "its two is not static");
}

#[test]
fn a_java_helper_joins_the_package_of_the_student() {
    let model = "public class Main { static int next(Box box) { return box.value + 1; } }";
    let keys = tasks("helpers = ['Box.java']", &["next(new Box())"]);
    Homework::saved("Main.java", model, &keys, &[&format!("package week3;\n{model}")])
        .with("Box.java", "class Box { int value = 4; }")
        .has_scores("1");
}

#[test]
fn a_method_of_an_unknown_class_is_not_taken_to_keep_a_rule() {
    let model = "def sort(xs):\n    seen = set()\n    seen.add(0)\n    return [min(xs), max(xs)]";
    let student = "def sort(xs):\n    ys = xs[:]\n    ys.sort()\n    return ys";
    let keys = tasks("forbid = ['list.sort', 'operator.add']", &["sort([2, 1])"]);
    let rows = Homework::saved("main.py", model, &keys, &[model, student]).has_scores("1 -");
    assert_says(&rows[1]["message"], "the sort at line 3 may or may not be list.sort");
}

#[test]
fn a_function_with_a_syntax_error_is_not_called_missing() {
    let keys = tasks("", &["one()", "two()"]);
    let model = "def one(): return 1\ndef two(): return 2";
    let rows = Homework::saved("main.py", model, &keys, &["def one(): return 1"])
        .with("class/00/two.py", "def two()\n    pass")
        .has_scores("1");
    assert_says(&rows[0]["message"], "two.py has a syntax error at line 1");
}

#[test]
fn a_case_that_needs_the_main_part_keeps_no_state() {
    let model = "def twice(n): return 2 * n";
    let student = "def helper(n): return 2 * n\ndef twice(n): return helper(n)\nprint(twice(1))
def helper(n, other): return n + other";
    let keys = tasks("", &["twice({n})"]) + "values = { n = '0..3' }";
    let rows = Homework::saved("main.py", model, &keys, &[student]).has_scores("1");
    assert!(!rows[0].to_string().contains("keeps something"), "{:#}", rows[0]);
}

#[test]
fn neither_of_two_attempts_is_chosen_in_silence() {
    let model = "def one(): return 1";
    let rows = Homework::saved("main.py", model, &tasks("file = 'hw.py'", &["one()"]), &[])
        .with("class/lizoe_13_901_hw.py", "def one(): return 2")
        .with("class/lizoe_13_902_hw-1.py", model)
        .has_scores("-");
    assert_says(&rows[0]["message"], "hw.py and hw-1.py");
}

const EXPRESSIONS: &str = "class Add:\n    def __init__(self, a, b): self.a, self.b = a, b
class Mul:\n    def __init__(self, a, b): self.a, self.b = a, b\n";

#[test]
fn an_object_of_another_class_does_not_pass() {
    let making = |start: &str, class: &str| format!("{start}def flip(e): return {class}(e.a, e.b)");
    let keys = tasks("helpers = ['trees.py']", &["flip(Add(1, 2))"]);
    let [right, wrong] = ["Mul", "Add"].map(|it| making("from trees import *\n", it));
    Homework::saved("main.py", &right, &keys, &[&right, &wrong])
        .with("trees.py", EXPRESSIONS)
        .has_scores("1 0");

    // Without a helper, a class may only have been renamed.
    let [right, doubtful] = ["Mul", "Add"].map(|it| making(EXPRESSIONS, it));
    let renamed = right.replace("Mul", "Times");
    let keys = tasks("", &["flip(Add(1, 2))"]);
    Homework::saved("main.py", &right, &keys, &[&renamed, &doubtful]).has_scores("1 -");
}

#[test]
fn calls_on_objects_of_two_classes_are_not_taken_for_one() {
    let model = format!(
        "{EXPRESSIONS}def value(e):\n    if type(e) is int: return e
    if type(e) is Add: return value(e.a) + value(e.b)\n    return value(e.a) * value(e.b)"
    );
    let keys = tasks("", &["value(Add(Add(2, 3), Mul(2, 3)))"]);
    let student = model.replace(") * value", ") ** value");
    let rows = Homework::saved("main.py", &model, &keys, &[&student]).has_scores("0");
    assert_says(&rows[0]["message"], "returned 8, on line 8. It should return 6");
}

#[test]
fn a_table_that_the_model_only_fills_is_compared() {
    let model = "def build(t, i, n):
    t[i] = build(t, 2 * i, n // 2) + build(t, 2 * i + 1, n // 2) if n > 1 else 1\n    return t[i]";
    let keys = tasks("", &["build([0] * 4, 1, 2)"]);
    let student = model.replace("2 * i + 1", "2 * i");
    Homework::saved("main.py", model, &keys, &[model, &student]).has_scores("1 0");
}

#[test]
fn no_clue_blames_a_call_that_is_made_for_its_effect_or_only_shares_a_name() {
    let model =
        "def fill(n, seen):\n    seen.add(n)\n    if n: fill(n - 1, seen)\n    return len(seen)
def count(s, c): return s and (s[0] == c) + count(s[1:], c) or 0";
    let student = "def fill(n, seen):\n    seen.add(n)\n    if n: fill(n - 1, seen)\n    return len(seen) - n // 2
def count(s, c): return s[1:].count(c)";
    let keys = tasks("", &["fill(2, set())", "count('aba', 'a')"]);
    let rows = Homework::saved("main.py", model, &keys, &[student]).has_scores("0");
    let message = rows[0]["message"].to_string();
    assert!(!message.contains("nothing is done") && !message.contains("base case"), "{message}");
}

#[test]
fn a_helpers_method_hides_no_built_in_function() {
    let model = "def upto(n): return upto(n - 1) + [n] if n else []";
    let keys = tasks("helpers = ['bag.py']", &["sum(upto(3))"]);
    Homework::saved("main.py", model, &keys, &[model])
        .with("bag.py", "class Bag:\n    def sum(self): return 0")
        .has_scores("1");
}

#[test]
fn a_generated_c_array_has_the_type_behind_the_models_alias() {
    let body = "sum(T *a, int n) { return n ? a[n - 1] + sum(a, n - 1) : 0; }";
    let keys =
        tasks("", &["sum({xs}, 2)"]) + "values = { xs = { list = '1..1', length = '2..2' } }";
    for (alias, meaning) in [
        ("typedef long long ll;\ntypedef ll T;", "long long"),
        ("#define T short // small", "short"),
        ("typedef double T;", "double"),
        ("#include <stdint.h>\ntypedef int32_t T;", "int"),
        ("#include <stdint.h>\ntypedef int16_t T;", "short"),
    ] {
        let model = format!("{alias}\nT {body}");
        let student = format!("{meaning} sum({meaning} *a, int n) {{ return 2; }}");
        Homework::saved("main.c", &model, &keys, &[&student]).has_scores("1");
    }
}

#[test]
fn a_handout_names_no_private_parameter_of_the_model() {
    let model =
        "def fib(n, secret=0, other=1): return fib(n - 1, other, secret + other) if n else secret";
    let homework = Homework::saved("main.py", model, &tasks("", &["fib(5)"]), &[]);
    let handout = homework.on_desk("tests.json");
    assert_eq!(homework.run("--handout desk/tests.json").status, 0);
    assert!(!std::fs::read_to_string(handout).unwrap().contains("secret"));
}

#[test]
fn a_method_that_wraps_a_built_in_one_still_sets_up_the_data() {
    let program = |method: &str| {
        format!(
            "class Bag:\n    def __init__(self): self.items = set()\n    def {method}(self, x): self.items.add(x)
bag = Bag()\nbag.{method}(5)\ndef size(n, seen):\n    seen.add(n)\n    return size(n - 1, seen) if n else len(bag.items)"
        )
    };
    let keys = tasks("", &["size(1, set())"]);
    Homework::saved("main.py", &program("put"), &keys, &[&program("add")]).has_scores("1");
}

#[test]
fn a_subclass_of_a_list_is_compared_with_its_fields() {
    let making = |label: &str| {
        format!(
            "class Tree(list): pass\ndef leaf(n):\n    tree = Tree([n])\n    tree.label = {label}\n    return tree"
        )
    };
    let keys = tasks("", &["leaf(1)"]);
    let students = [making("2 * n"), making("n")];
    Homework::saved("main.py", &students[0], &keys, &[&students[0], &students[1]])
        .has_scores("1 0");
    let bag = |items: &str| format!("class Bag(list): pass\ndef leaf(n): return Bag({items})");
    Homework::saved(
        "main.py",
        &bag("[1, 2]"),
        &(keys.clone() + "any_order = true"),
        &[&bag("[2, 1]")],
    )
    .has_scores("1");
    // Python calls it equal to a plain list of the same items.
    Homework::saved("main.py", "def leaf(n): return [n]", &keys, &[&students[0]]).has_scores("1");
}

#[test]
fn a_queue_that_the_model_changes_is_compared() {
    let program = |last: &str| {
        format!(
            "import queue\ndef of(n):\n    q = queue.Queue()\n    for it in range(n): q.put(it)\n    return q
def turn(q):\n    if q.empty(): return 0\n    first = q.get()\n    size = turn(q) + 1\n    {last}\n    return size"
        )
    };
    let (right, wrong) = (program("q.put(first)"), program("pass"));
    Homework::saved("main.py", &right, &tasks("", &["turn(of(3))"]), &[&right, &wrong])
        .has_scores("1 0");
}

#[test]
fn a_c_array_of_flags_is_compared_beyond_its_first_zero() {
    let program = |digit: &str| {
        format!(
            "void bits(int n, char *out, int i) {{ if (i >= 0) {{ out[i] = {digit}; bits(n / 2, out, i - 1); }} }}"
        )
    };
    let (right, wrong) = (program("n % 2"), program("i > 1"));
    let keys = tasks("", &["bits(5, (char[]){9, 9, 9, 9}, 3)"]);
    Homework::saved("main.c", &right, &keys, &[&right, &wrong]).has_scores("1 0");
}

#[test]
fn cpp_priority_queues_and_subclasses_of_containers_are_compared_by_their_items() {
    let program = |pushes: &str, step: &str| {
        format!(
            "#include <queue>\n#include <vector>\nstruct Path : std::vector<int> {{}};
            std::priority_queue<int> heap() {{ std::priority_queue<int> q; for (int n : {{{pushes}}}) q.push(n); return q; }}
            Path walk(int n) {{ Path p; {step} return p; }}"
        )
    };
    let model = program("1, 2, 3, 4, 5", "p.push_back(n);");
    let students = [program("5, 4, 3, 2, 1", "p.push_back(n);"), program("1, 2, 3, 4, 4", "")];
    Homework::saved(
        "main.cpp",
        &model,
        &tasks("", &["heap()", "walk(1)"]),
        &[&students[0], &students[1]],
    )
    .has_scores("2 0");
}

#[test]
fn a_java_subclass_of_a_list_is_compared_with_its_fields() {
    let program = |cost: &str| {
        format!(
            "class Main {{ static class Path extends java.util.ArrayList<Integer> {{ int cost; }}
            static Path walk(int n) {{ Path p = new Path(); p.add(n); p.cost = {cost}; return p; }} }}"
        )
    };
    let students = [program("2 * n"), program("n"), program("2 * n").replace("add(n)", "add(0)")];
    let students = students.each_ref().map(String::as_str);
    Homework::saved("Main.java", students[0], &tasks("", &["walk(1)"]), &students)
        .has_scores("1 0 0");
}

#[test]
fn a_name_from_a_forbidden_module_that_is_imported_whole_does_not_pass() {
    let own = "def fact(n): return n * fact(n - 1) if n else 1";
    let students = [
        &format!("from math import *\n{own}"),
        "from math import *\ndef fact(n): return factorial(n)",
    ];
    let keys = tasks("forbid = ['math']", &["fact(4)"]);
    let rows = Homework::saved("main.py", own, &keys, &students).has_scores("1 -");
    assert_says(&rows[1]["message"], "the factorial at line 2 may or may not come from there");
}

#[test]
fn a_cpp_object_of_a_subclass_is_not_taken_for_one_of_its_base() {
    let making = |class: &str| {
        format!(
            "namespace hw2 {{ struct Node {{ int a = 1; virtual int eval() {{ return a; }} }}; }}
            struct Twice : hw2::Node {{ int eval() override {{ return 2 * a; }} }};
            struct NodeOfZero : hw2::Node {{ int eval() override {{ return 0; }} }};
            hw2::Node *make() {{ return new {class}; }}
            Twice twice() {{ return Twice(); }}"
        )
    };
    let students = ["hw2::Node", "Twice", "NodeOfZero"].map(making);
    let students = students.each_ref().map(String::as_str);
    let keys = tasks("", &["make()", "twice()"]);
    Homework::saved("main.cpp", students[0], &keys, &students).has_scores("2 - -");
}
