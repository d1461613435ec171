use std::fs;

use assert_cmd::Command;

use super::course_programs_are_unchanged;
use crate::plain::java_tool;
use crate::source::{Source, totals};
use crate::support::{outcome, refusal, succeed};

const COUNTDOWN: &str = "static int down(int n) { return n == 0 ? 0 : down(n - 1); }";

fn main_class(members: &str, statements: &str) -> String {
    format!(
        "import java.util.*;\npublic class Main {{\n{members}\n\
         public static void main(String[] arguments) throws Exception {{ {statements} }} }}"
    )
}

fn is_jdk_at_least(version: u32) -> bool {
    let said = succeed(Command::new(java_tool("javac")).arg("-version"));
    said.split([' ', '.', '\n']).nth(1).unwrap().parse::<u32>().unwrap() >= version
}

#[test]
#[ignore = "needs a JDK"]
fn java_course_programs() {
    course_programs_are_unchanged("java", "Main.java");
}

#[test]
#[ignore = "needs a JDK"]
fn java_values_run_none_of_the_users_code() {
    let members = r#"
        static int asked;
        static class Spy extends AbstractList<Integer> {
            public Integer get(int index) { return asked++; }
            public int size() { asked++; return 2; }
        }
        static void pass(Object value, int n) { if (n > 0) pass(value, n - 1); }"#;
    let statements = r#"
        pass(new Spy(), 1);
        pass(Collections.unmodifiableList(new Spy()), 1);
        pass(Map.of(1, Collections.synchronizedList(new Spy())), 1);
        Map<Integer, Integer> recent = new LinkedHashMap<>(4, 1, true);
        recent.put(2, 0); recent.put(1, 0);
        pass(recent, 1);
        pass(java.math.BigInteger.TEN.pow(200_000), 2000);
        System.out.println(asked + " " + recent);"#;
    assert_eq!(
        Source::new("Main.java", &main_class(members, statements)).unchanged()["output"],
        "0 {2=0, 1=0}\n"
    );
}

#[test]
#[ignore = "needs a JDK"]
fn java_messages_and_stack_traces_are_the_same() {
    let members = "static int last(int[] items, int n) { int[] none = null; return n == 0 ? none[0] : last(items, n - 1); }";
    let statements = "try { last(null, 1); } catch (NullPointerException error) { error.printStackTrace(System.out); } System.exit(4);";
    Source::new("Main.java", &main_class(members, statements)).unchanged();
}

#[test]
#[ignore = "needs a JDK"]
fn java_decodes_the_source_as_javac_does() {
    let source = Source::new("Main.java", "");
    let text = main_class(COUNTDOWN, r#"System.out.println(down(1) + "@@".length());"#);
    let in_cp1252: Vec<u8> =
        text.bytes().map(|byte| if byte == b'@' { 0xe9 } else { byte }).collect();
    fs::write(source.folder().join("Main.java"), in_cp1252).unwrap();
    let in_utf8 = refusal(source.command("FILE").env("JAVA_TOOL_OPTIONS", "-Dfile.encoding=UTF-8"));
    assert!(in_utf8.contains("javac cannot decode it"), "{in_utf8}");
    let source =
        source.with_variable("JAVA_TOOL_OPTIONS", "-Dfile.encoding=Cp1252 -XX:+UseParallelGC");
    assert_eq!(source.unchanged()["output"], "2\n");
}

#[test]
#[ignore = "needs a JDK"]
fn java_finds_the_classes_that_javac_finds() {
    let members = "static <T extends Weighed> int weigh(List<T> all) { return all.isEmpty() ? 0 : 1 + weigh(all.subList(1, all.size())); }";
    let run = Source::new(
        "Main.java",
        &main_class(members, "System.out.println(weigh(List.of()) + Chain.length(2));"),
    )
    .with("Weighed.java", "interface Weighed {}")
    .with(
        "Structures.java",
        "class Chain { static int length(int n) { return n == 0 ? 0 : 1 + length(n - 1); } }",
    )
    .unchanged();
    assert_eq!(totals(&run), (3, 3));
}

#[test]
#[ignore = "needs a JDK"]
fn java_takes_helpers_from_a_jar_or_a_class_file() {
    let helper = "public class Out { public static void say(int n) { System.out.println(n); } }";
    let source = Source::new("Main.java", &main_class(COUNTDOWN, "Out.say(down(1));"))
        .with("Out.java", helper);
    let folder = source.folder().to_path_buf();
    succeed(Command::new(java_tool("javac")).arg("Out.java").current_dir(&folder));
    fs::remove_file(folder.join("Out.java")).unwrap();
    assert_eq!(source.unchanged()["output"], "0\n");

    fs::create_dir(folder.join("lib")).unwrap();
    succeed(
        Command::new(java_tool("jar"))
            .args(["cf", "lib/out.jar", "Out.class"])
            .current_dir(&folder),
    );
    fs::remove_file(folder.join("Out.class")).unwrap();
    let source = source.with_variable("CLASSPATH", "lib/out.jar");
    assert_eq!(source.unchanged()["output"], "0\n");
    assert_eq!(source.with_variable("CLASSPATH", ".:lib/*").unchanged()["output"], "0\n");
}

#[test]
#[ignore = "needs a JDK"]
fn java_starts_what_this_jdk_starts() {
    let function = "int down(int n) { return n == 0 ? 0 : down(n - 1); }";
    let instance = Source::new(
        "Main.java",
        &format!("class Main {{ {function} void main() {{ down(1); }} }}"),
    );
    if !is_jdk_at_least(25) {
        return assert!(refusal(&mut instance.command("FILE")).contains("no main method"));
    }
    assert_eq!(totals(&instance.unchanged()), (2, 2));
    let compact =
        Source::new("Main.java", &format!("{function}\nvoid main() {{ IO.println(down(1)); }}"));
    assert_eq!(totals(&compact.unchanged()), (2, 2));
    for source in [instance, compact, Source::new("Main.java", function)] {
        assert_eq!(totals(&source.json("-e 'down(2)'").1), (3, 3));
    }
    let by_pattern = main_class(
        COUNTDOWN,
        "if ((Object) arguments instanceof Both(int a, int b)) return; down(1);",
    );
    Source::new("Main.java", &by_pattern)
        .with("Both.java", "record Both(int a, int b) {}")
        .unchanged();
}

#[test]
#[ignore = "needs a JDK"]
fn java_expressions_work_whatever_stands_before_the_class() {
    let text =
        format!("@SuppressWarnings({{\"all\"}}) /* {{ */ final class Main {{ {COUNTDOWN} }}");
    let run = outcome(&mut Source::new("Main.java", &text).command("FILE -e 'down(2)'"));
    assert!(
        run.stdout.ends_with("3 calls, 3 of them different, stack depth 3\n"),
        "{}",
        run.stderr
    );
}
