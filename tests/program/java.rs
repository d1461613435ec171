//! Java as students write it.

use crate::saved::Saved;
use crate::source::Source;

#[test]
fn classes_packages_overloads_and_values() {
    Saved::fixture("java/packages").prints_and_shows(
        "0\n",
        r#"
        length(this=Link(key="a\t")) returned 2
          length(this=Link(key="b")) returned 1
        sum(all=[1], at=0) returned 2
          sum(all=[2], at=1) returned 0
        show(a=[Object#1, 'c', 1.5, NEW], b={1=["x", "y"]}, n=1) returned
          show(a=null, b=[[1]], n=0) returned
        "#,
    );
}

#[test]
#[ignore = "needs a JDK"]
fn exceptions_input_and_exit() {
    let source = Source::new(
        "Main.java",
        r#"
        class Main {
            static int fall(int n) throws java.io.IOException {
                if (n == 0) throw new java.io.IOException("bottom");
                if (n == 9) System.exit(0);
                return fall(n - 1);
            }
            public static void main(String[] args) throws Exception {
                fall(new java.util.Scanner(System.in).nextInt());
            }
        }
        "#,
    );
    let run = |input: &str| crate::support::outcome(source.command("FILE").write_stdin(input));
    let (failed, exited) = (run("1"), run("10"));
    assert!(
        failed.status == 1 && failed.stdout.contains("fall(0) raises IOException: bottom"),
        "{}",
        failed.stdout
    );
    assert!(
        failed.stderr.ends_with("Main.fall(Main.java:5)\n\tat Main.main(Main.java:8)\n"),
        "{}",
        failed.stderr
    );
    assert!(
        exited.status == 0 && exited.stdout.contains("fall(9) (unfinished)"),
        "{}",
        exited.stdout
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_recursive_lambda_is_named() {
    let text = "class Main { static java.util.function.IntUnaryOperator f = n -> { return n < 1 ? 0 : Main.f.applyAsInt(n - 1); };
        public static void main(String[] a) { f.applyAsInt(2); } }";
    assert!(
        Source::new("Main.java", text).run("FILE").stdout.contains("The lambda f cannot be traced")
    );
}

#[test]
#[ignore = "needs JDK 25, or a later one"]
fn a_constructor_that_recurses_before_super_is_named_in_later_versions() {
    let text = "class Main {
    Main(int n) { Main rest = n == 0 ? null : new Main(n - 1); super(); }
    public static void main(String[] a) { new Main(2); } }";
    let run = Source::new("Main.java", text).json("").1;
    assert!(run["notes"].to_string().contains("Main cannot be traced"), "{run}");
    assert_eq!(run["calls"], serde_json::json!([]));
}

#[test]
fn records_and_new_switches_of_later_versions() {
    Saved::fixture("java/records").prints_and_shows(
        "",
        r#"
        down(pair=Pair(low=1, name="a")) returned Pair(low=0, name="z")
          down(pair=Pair(low=0, name="z")) returned Pair(low=0, name="z")
        "#,
    );
}

#[test]
fn the_class_that_is_started_may_inherit_its_main_method() {
    assert!(Saved::fixture("java/Heir").text("run.jsonl").contains("prints: Heir0"));
}

#[test]
#[ignore = "needs a JDK"]
fn a_file_may_have_its_extension_in_capitals() {
    let text =
        "public class Main { public static void main(String[] args) { System.out.println(7); } }";
    assert!(Source::new("Main.JAVA", text).run("FILE").stdout.contains("prints: 7"));
}

#[test]
#[ignore = "needs a JDK"]
fn only_a_container_without_an_order_is_sorted() {
    let text = r#"import java.util.*;
        class Main { enum E { D, C, B, A } static void f(Object x) {}
        public static void main(String[] a) {
            f(new HashSet<>(List.of(E.values()))); f(Set.of("z", "x", "y", "w"));
            f(new HashMap<>(Map.of(E.D, 1, E.B, 2, E.C, 3)).keySet());
            f(new LinkedHashSet<>(List.of(E.values()))); f(List.of(2, 1)); } }"#;
    let trace = Source::new("Main.java", text).run("FILE -f jsonl").stdout;
    for shown in
        ["[A, B, C, D]", r#"[\"w\", \"x\", \"y\", \"z\"]"#, "[B, C, D]", "[D, C, B, A]", "[2, 1]"]
    {
        assert!(trace.contains(&format!(r#""args":{{"x":"{shown}"}}"#)), "{shown} in {trace}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn an_exception_is_raised_before_finally_whatever_a_handler_is_named() {
    let text = "class Main { static class MyThrowable extends Error {}
        static int f(int n) { try { return 1 / n; } catch (MyThrowable e) { return 0; } finally { System.out.println(7); } }
        public static void main(String[] a) { try { f(0); } catch (ArithmeticException e) {} } }";
    let trace = Source::new("Main.java", text).run("FILE -f jsonl").stdout;
    let print = trace.lines().find(|line| line.starts_with(r#"{"event":"print""#)).unwrap();
    assert!(print.contains(r#""before":[{"is":"raised","value":"ArithmeticException"#), "{print}");
}

#[test]
#[ignore = "needs a JDK"]
fn a_lambda_that_reads_a_field_of_its_own_name_does_not_recurse() {
    let text = "class Main { String name = \"a\";
        static int f(int n) { return n < 1 ? 0 : f(n - 1); }
        public static void main(String[] args) {
            java.util.Comparator<Main> name = (a, b) -> a.name.compareTo(b.name);
            f(1); } }";
    Source::new("Main.java", text).shows("f(n=1) returned 0\n  f(n=0) returned 0");
}

#[test]
#[ignore = "needs a JDK"]
fn a_class_with_accents_is_found_in_a_file_of_another_name() {
    let text = "class Main { public static void main(String[] args) { Größe.f(1); } }";
    let source = Source::new("Main.java", text)
        .with("Util.java", "class Größe { static int f(int n) { return n < 1 ? 0 : f(n - 1); } }")
        .with_variable("LC_ALL", "C.UTF-8");
    assert_eq!(source.calls(""), "f(n=1) returned 0\n  f(n=0) returned 0\n");
}
