//! What holds in all four languages.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::fixtures::LANGUAGES;
use crate::saved::Saved;
use crate::source::{Source, outline, totals};
use crate::support::run;

pub(crate) const FILES: [&str; 4] = ["main.py", "Main.java", "main.c", "main.cpp"];

/// A function, in a notation that each language's is made from.
pub(crate) struct Function {
    pub(crate) heading: String,
    /// Each with its condition, which may be empty.
    pub(crate) statements: Vec<(String, String)>,
}

/// Each statement has a line of its own, and the first function's start on line 3.
pub(crate) fn written(file: &str, functions: &[Function], call: &str) -> Source {
    let language = file.rsplit('.').next().unwrap();
    let statement = |(condition, action): &(String, String)| {
        let action = match (action.strip_prefix("print "), language) {
            (None, _) => action.clone(),
            (Some(values), "py") => format!("print('Move disk %d from %s to %s' % ({values}))"),
            (Some(values), "java") => {
                format!(r#"System.out.printf("Move disk %d from %c to %c\n", {values})"#)
            }
            (Some(values), _) => format!(r#"printf("Move disk %d from %c to %c\n", {values})"#),
        };
        match (language, condition.is_empty()) {
            ("py", true) => format!("    {action}\n"),
            ("py", false) => format!("    if {condition}: {action}\n"),
            (_, true) => format!("    {action};\n"),
            (_, false) => format!("    if ({condition}) {action};\n"),
        }
    };
    let function = |Function { heading, statements }: &Function| {
        let body: String = statements.iter().map(statement).collect();
        let untyped = ["void ", "int ", "char "]
            .iter()
            .fold(heading.clone(), |text, kind| text.replace(kind, ""));
        match language {
            "py" => format!("def {untyped}:\n{body}"),
            "java" => format!("static {heading} {{\n{body}}}\n"),
            _ => format!("{heading} {{\n{body}}}\n"),
        }
    };
    let all: String = functions.iter().map(function).collect();
    let text = match language {
        "py" => format!("import sys\n{all}{call}\n"),
        "java" => {
            format!("class Main {{\n{all}public static void main(String[] a) {{ {call}; }} }}\n")
        }
        _ => {
            let prototypes: String =
                functions.iter().map(|it| format!("{}; ", it.heading)).collect();
            let printf = if language == "c" { "" } else { "extern \"C\" " };
            format!(
                "{printf}int printf(const char *, ...); {prototypes}\n{all}int main(void) {{ {call}; }}\n"
            )
        }
    };
    Source::new(file, &text)
}

/// The textbook's function, with one line changed if a change is given.
pub(crate) fn hanoi(file: &str, change: Option<(usize, &str, &str)>) -> Source {
    let mut statements = [
        ("n > 1", "hanoi(n - 1, start, spare, goal)"),
        ("", "print n, start, goal"),
        ("n > 1", "hanoi(n - 1, spare, goal, start)"),
    ];
    change.inspect(|&(index, condition, action)| statements[index] = (condition, action));
    let statements = statements.map(|(condition, action)| (condition.into(), action.into())).into();
    let heading = "void hanoi(int n, char start, char goal, char spare)".into();
    written(file, &[Function { heading, statements }], "hanoi(3, 'A', 'C', 'B')")
}

#[test]
fn the_textbooks_hanoi_gives_the_built_in_tree_and_stacks() {
    let calls = |trace: &str| {
        let lines = trace.lines().filter(|line| line.contains("hanoi("));
        lines.map(|line| line.replace('\'', "")).collect::<Vec<_>>()
    };
    let built_in: serde_json::Value = serde_json::from_str(&run("stack 3 --at 5 -f json")).unwrap();
    for language in LANGUAGES {
        let saved = Saved::fixture(&format!("{language}/hanoi"));
        assert_eq!(calls(&saved.text("run.jsonl")), calls(&run("3")), "{language}");
        let own = saved.stack("--disks 3 --at 5");
        assert_eq!(
            (&own["move"], &own["rods"]),
            (&built_in["move"], &built_in["rods"]),
            "{language}"
        );
        assert_eq!(own["frames"].as_array().unwrap().len(), 3);
    }
}

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn a_random_recursion_is_the_same_in_every_language() {
    let callees = prop::collection::vec((0..3usize, 1..3u32), 1..3);
    let config = Config {
        cases: 3,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let checked = TestRunner::new(config).run(&prop::collection::vec(callees, 3), |callees| {
        let function = |(index, callees): (usize, &Vec<(usize, u32)>)| {
            let sum: String =
                callees.iter().map(|(callee, step)| format!("f{callee}(n - {step}) + ")).collect();
            let statements = vec![
                ("n <= 0".into(), format!("return {index}")),
                (String::new(), format!("return {sum}n")),
            ];
            Function { heading: format!("int f{index}(int n)"), statements }
        };
        let functions: Vec<Function> = callees.iter().enumerate().map(function).collect();
        let runs = FILES.map(|file| written(file, &functions, "f0(6)"));
        let expected = runs[0].json("").1;
        let (calls, depth) = totals(&expected);
        for source in &runs[1..] {
            // C may take the terms of a sum in any order.
            let sorted = |run: &serde_json::Value| {
                let mut lines: Vec<String> = outline(run).lines().map(Into::into).collect();
                lines.sort();
                lines
            };
            prop_assert_eq!(sorted(&source.json("").1), sorted(&expected));
            let counted = source.run("growth FILE -e f0({n}) --sizes 5..6 -f csv").stdout;
            prop_assert!(counted.ends_with(&format!(",6,{calls},{depth}\n")), "{counted}");
        }
        Ok(())
    });
    checked.unwrap();
}

#[test]
#[ignore = "needs a JDK, cc and c++"]
fn errors_limits_and_options_are_as_for_python() {
    for file in &FILES[1..] {
        let broken = hanoi(file, Some((1, "", "n = undeclared"))).run("FILE");
        assert!(
            broken.status == 2 && broken.stderr.contains(&format!("{file}:4:")),
            "{}",
            broken.stderr
        );
        assert!(!broken.stderr.contains("ht_") && !broken.stderr.contains("$frame"));
        let wrong_call = hanoi(file, None).run("FILE -e 'hanoi(1)'");
        assert!(
            wrong_call.status == 2 && wrong_call.stderr.contains("-e does not compile"),
            "{}",
            wrong_call.stderr
        );

        let source = hanoi(file, Some((0, "n > 1", "hanoi(n, start, goal, spare)")));
        let runaway = source.run("FILE --hide start,goal,spare");
        assert!(
            runaway.status == 1 && runaway.stdout.contains("hanoi(3) calls hanoi(3) again"),
            "{}",
            runaway.stdout
        );
        assert_eq!(
            source.calls(r#"--function hanoi -e "hanoi(1, 'x', 'y', 'z')""#),
            "hanoi(goal='y', n=1, spare='z', start='x') returned\n"
        );
        assert_eq!(std::fs::read_dir(source.folder()).unwrap().count(), 1);
    }
}

#[test]
#[ignore = "needs Python, a JDK and c++"]
fn the_base_case_of_a_method_may_be_another_classs_version() {
    let in_python = "
class Number:
    def eval(self): return 1
class Sum:
    def __init__(self, left, right): self.left, self.right = left, right
    def eval(self): return self.left.eval() + self.right.eval()
def total(n): return (Sum(Number(), Number()) if n == 1 else Sum(Sum(Number(), Number()), Number())).eval()";
    let in_java = "class Main {
        interface Node { int eval(); }
        static class Number implements Node { public int eval() { return 1; } }
        static class Sum implements Node {
            Node left, right;
            Sum(Node l, Node r) { left = l; right = r; }
            public int eval() { return left.eval() + right.eval(); }
        }
        static int total(int n) { Node one = new Number(); return new Sum(n == 1 ? one : new Sum(one, one), one).eval(); }
    }";
    let in_cpp = "struct Node { virtual int eval() = 0; };
        struct Number : Node { int eval() override { return 1; } };
        struct Sum : Node {
            Node *left, *right;
            Sum(Node *l, Node *r) : left(l), right(r) {}
            int eval() override { return left->eval() + right->eval(); }
        };
        int total(int n) { Node *one = new Number; return Sum(n == 1 ? one : new Sum(one, one), one).eval(); }";
    for (file, text) in [("main.py", in_python), ("Main.java", in_java), ("main.cpp", in_cpp)] {
        let source = Source::new(file, text);
        let trace = source.run("FILE -e 'total(2)'").stdout;
        assert!(trace.contains("\n5 calls") && trace.ends_with("stack depth 3\n"), "{trace}");
        let table = source.run("growth FILE -e 'total({n})' --sizes 1,2 -f json").stdout;
        let table: serde_json::Value = serde_json::from_str(&table).unwrap();
        assert_eq!([&table["rows"][0]["calls"], &table["rows"][1]["calls"]], [3, 5], "{file}");
    }
}
