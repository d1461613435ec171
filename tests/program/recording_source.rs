//! A saved recording holds only the source that its views show, and loses none of those views.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::source::Source;
use crate::support::{self, Outcome};

const VIEWS: [&str; 4] = [
    "trace",
    "slides -f html",
    "stack --at-call 2",
    "trace --max-depth 2 --blank results --paper a4 -f pdf",
];

fn view(recording: &str, arguments: &str) -> Outcome {
    support::view(recording, &format!("{arguments} -"))
}

fn start_event(recording: &str) -> Value {
    serde_json::from_str(recording.lines().next().unwrap()).unwrap()
}

/// Compares the views of a saved run with those of the same run with its whole sources, which is
/// what older recordings hold. So the program runs only once. Returns what was saved.
#[track_caller]
fn saved_without_loss(source: &Source, options: &str) -> String {
    let saved = source.run(&format!("FILE -f jsonl {options}")).stdout;
    // The texts are replaced in place, since the order of the files matters.
    let mut whole = saved.replacen(r#""floats_in":"#, r#""ignored":"#, 1);
    for (name, text) in start_event(&saved)["sources"].as_object().unwrap() {
        let whole_text = json!(fs::read_to_string(source.folder().join(name)).unwrap());
        whole = whole.replacen(&format!("{name}\":{text}"), &format!("{name}\":{whole_text}"), 1);
    }
    assert_ne!(whole, saved);
    let [first, second] = [&whole, &saved].map(|it| view(it, "trace -f jsonl").stdout);
    // A run that has no calls cannot be saved again.
    assert!(first == second && (second == saved || !saved.contains(r#""event":"call""#)));
    for arguments in VIEWS {
        let [of_saved, of_whole] = [&saved, &whole].map(|it| view(it, arguments));
        assert!(
            (&of_saved.stdout, of_saved.status) == (&of_whole.stdout, of_whole.status),
            "{arguments}: {}",
            source.folder().display()
        );
    }
    saved
}

/// Each line with `key` must go, and `helper` must stay for the worksheet.
#[track_caller]
fn assert_keeps_no_key(source: &Source) {
    let saved = saved_without_loss(source, "");
    assert!(!start_event(&saved).to_string().to_lowercase().contains("key"), "{saved}");
    for arguments in VIEWS {
        let (of_saved, of_program) =
            (view(&saved, arguments), source.run(&format!("{arguments} FILE")));
        assert!(
            of_saved.status == 0 && of_saved.stdout == of_program.stdout,
            "{arguments}: {}",
            of_saved.stderr
        );
    }
    assert!(saved.contains("n % 12345"));
}

#[test]
fn an_old_recording_loses_its_other_lines_when_it_is_saved_again() {
    let text = "KEY = 1\ndef f(n):\n    return n and f(n - 1)\nf(0)\n";
    let start = json!({"event": "start", "sources": {"a.py": text, "b.txt": "KEY"}});
    let call = json!({"event": "call", "function": "f", "line": 2});
    let saved = view(&format!("{start}\n{call}\n{{\"event\":\"return\"}}\n"), "trace -f jsonl");
    assert_eq!(
        start_event(&saved.stdout)["sources"],
        json!({"a.py": "\ndef f(n):\n    return n and f(n - 1)\n\n", "b.txt": "\n"})
    );
}

#[test]
#[ignore = "needs Python"]
fn python_recordings_keep_no_other_source() {
    assert_keeps_no_key(&Source::python(
        "
        KEY = 'key'
        def helper(n): return n % 12345
        class Outer:  # key
            '''key'''
            class Inner:
                key = 1
                def total(self, a, lo, hi):
                    if lo == hi: return helper(a[lo])
                    return a[lo] + self.total(a, lo + 1, hi)
        if __name__ == '__main__':
            key = 2
            print(Outer.Inner().total([1, 2, 3],
                                      0, 2))",
    ));
}

#[test]
#[ignore = "needs Java"]
fn java_recordings_keep_no_other_source() {
    assert_keeps_no_key(&Source::new(
        "Main.java",
        r#"
        /** key */
        public class Main {
            static final String KEY = "key";
            static int helper(int n) { return n % 12345; }
            static class Inner {
                int total(int[] a, int i) {
                    return i == a.length ? 0 : helper(a[i]) + total(a, i + 1);
                }
                void key() {}
            }
            public static void main(String[] args) {
                int key = 1;
                System.out.println(new Inner().total(new int[] {1, 2}, 0));
            }
        }"#,
    ));
}

#[test]
#[ignore = "needs a C compiler"]
fn c_recordings_keep_no_other_source_and_still_tell_floats() {
    assert_keeps_no_key(&Source::new(
        "main.c",
        r#"
        #define KEY "key"
        typedef double real; /* key */
        static int helper(int n) { return n % 12345; }
        #ifndef OTHER
        real half(real x, int n) {
            return helper(n) ? half(x, n - 1) / x : x;
        }
        int key;
        #endif
        int main(void) { half(2, 2); }"#,
    ));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_recordings_keep_no_other_source() {
    assert_keeps_no_key(&Source::new(
        "main.cpp",
        r#"
        namespace course {
        struct Key {};
        template <class T> class Sum {
            static const int key = 1;
          public:
            T helper(T n) { return n % 12345; }
            T to(T n) { return n ? helper(n) + to(n - 1) : 0; }
        };
        }
        int main() { course::Sum<int>().to(2); }"#,
    ));
}

fn course_recordings_lose_no_view(language: &str, main_file: &str) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/course").join(language);
    for entry in fs::read_dir(samples).unwrap() {
        let folder = entry.unwrap().path();
        println!("{}", folder.display());
        let flags = format!("-std=c++17 {}", std::env::var("CXXFLAGS").unwrap_or_default());
        let source = Source::copied_from(&folder, main_file).with_variable("CXXFLAGS", &flags);
        // The player of a whole run is slow to make in a debug build.
        saved_without_loss(&source, "--max-depth 3");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_course_recordings_lose_no_view() {
    course_recordings_lose_no_view("python", "main.py");
}

#[test]
#[ignore = "needs Java"]
fn java_course_recordings_lose_no_view() {
    course_recordings_lose_no_view("java", "Main.java");
}

#[test]
#[ignore = "needs a C compiler"]
fn c_course_recordings_lose_no_view() {
    course_recordings_lose_no_view("c", "main.c");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_course_recordings_lose_no_view() {
    course_recordings_lose_no_view("cpp", "main.cpp");
}
