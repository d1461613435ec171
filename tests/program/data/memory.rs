//! C's pointers: where they are followed, and where they are not.

use super::Saved;
use crate::fixtures::Fixture;
use crate::source::Source;

/// Runs the program. `run.jsonl` is then its recording.
fn with_the_sanitizer(source: Source) -> Saved {
    let source = source
        .with_variable("ASAN_OPTIONS", "detect_leaks=0")
        .with_variable("CFLAGS", "-fsanitize=address")
        .with_variable("CXXFLAGS", "-fsanitize=address");
    finished(Saved::of(source))
}

#[track_caller]
fn finished(saved: Saved) -> Saved {
    let run = saved.json("run.jsonl");
    assert!(run["outcome"] == "finished" && run["notes"].is_null(), "{run}");
    saved
}

#[test]
#[ignore = "needs cc"]
fn c_pointers_are_followed_into_every_kind_of_block_and_no_further() {
    let text = r#"
        #include <stdlib.h>
        #include <string.h>
        struct stack { int items[3], top; struct stack *below; };
        int table[2][2] = {{1, 2}, {3, 4}};
        void look(int n, int *inside, int *end, char *copy, int **rows, struct stack **link, int *wild) {
            static int memo[2];
            memo[n] = table[0][0];
            if (n) look(0, inside, end, copy, rows, link, wild);
        }
        int main(void) {
            struct stack *s = calloc(1, sizeof *s);
            int *grown = calloc(1, sizeof *grown), *rows[2] = {table[1]};
            grown = realloc(grown, 2 * sizeof *grown); grown[1] = 9;
            s->below = s;
            look(1, s->items + 1, grown + 2, strdup("a"), rows, &s->below, (int *)64);
        }"#;
    let source = || Source::new("main.c", text);
    for saved in [finished(Saved::of(source())), with_the_sanitizer(source())] {
        assert_eq!(
            saved.state("--at-call 2"),
            "copy=['a', '\\0'] end=[0, 9]+2 inside=[0, 0, 0]+1 link=[stack(below=^, items=[0, 0, 0], top=0)] n=0 \
             rows=[[3, 4], NULL] wild=int*#1 memo=[0, 1] table=[[1, 2], [3, 4]]"
        );
    }
}

#[test]
fn freed_memory_says_so_and_is_not_read() {
    for (name, null) in [("c/freed_nodes", "NULL"), ("cpp/freed_nodes", "nullptr")] {
        let saved = finished(Saved::fixture(name));
        assert_eq!(saved.stack("--at-call 2")["frames"][0]["variables"]["p"], "node#1 (freed)");
        assert_eq!(saved.state("--at-call 2"), format!("p=node(key=2, next={null})"));
        assert_eq!(saved.stack("--at-call 3")["frames"][0]["variables"]["rest"], "node#2 (freed)");
    }
}

#[test]
#[ignore = "needs cc"]
fn c_rubbish_is_never_shown_and_never_overwritten() {
    let text = "
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        int fill(int n, int *cells) {
            int later, same;
            same = 7;
            if (n == 0) return 0;
            cells[n] = n;
            later = fill(n - 1, cells);
            return later + same;
        }
        int main(void) {
            int *used = malloc(32), *cells;
            memset(used, 0x55, 32); free(used);
            cells = malloc(32);
            fill(1, cells + 4); fill(1, cells + 4);
            printf(\"%d\", cells[7] != 0);
        }";
    let source = || Source::new("main.c", text);
    for saved in [finished(Saved::of(source())), with_the_sanitizer(source())] {
        let stack = saved.stack("--at-call 4");
        assert_eq!(
            stack["frames"][0]["variables"].to_string(),
            r#"{"cells":{"offset":4,"ref":1},"n":"1","same":"7"}"#
        );
        assert_eq!(stack["objects"]["1"]["items"].as_array().unwrap()[4..], ["", "1", "", ""]);
        assert_eq!(saved.json("run.jsonl")["output"], "1");
    }
}

#[test]
fn cpp_objects_are_not_read_while_they_are_destroyed() {
    let saved = finished(Saved::fixture("cpp/destroyed_objects"));
    assert!(saved.state("--at-return 4").contains("more=[3] n=0"));
}

#[test]
#[ignore = "needs cc and c++"]
fn the_sanitizer_finds_no_fault_and_changes_no_recording() {
    for name in ["c/freed_nodes", "cpp/freed_nodes", "cpp/destroyed_objects"] {
        let fixture = Fixture::named(name);
        let saved = with_the_sanitizer(fixture.source());
        assert_eq!(
            saved.text(&format!("FILE -f jsonl {}", fixture.options())),
            fixture.recording()
        );
    }
}
