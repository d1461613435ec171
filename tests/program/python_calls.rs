//! Which calls of a Python program are shown, and with which values. An outline gives a call's
//! arguments in the order of the alphabet.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::saved::Saved;
use crate::source::{Source, totals};

#[test]
fn recursion_is_found_and_helpers_are_left_out() {
    let saved = Saved::fixture("python/even_and_odd");
    saved.shows(
        "
        even(n=2) returned True
          odd(n=1) returned True
            even(n=0) returned True
        even(n=0) returned True
        ",
    );
    let events = saved.text("run.jsonl -f jsonl");
    assert!(
        events.contains(r#""args":{"n":"2"},"file":"even_and_odd.py","line":3,"from_line":9,"#),
        "{events}"
    );
    assert!(events.contains(r#"{"event":"print","text":"2\n","line":4,"#), "{events}");
    Saved::fixture("python/only_the_helper").shows(&"say() returned\n".repeat(3));
}

#[test]
fn without_recursion_all_but_main_are_shown() {
    Saved::fixture("python/no_recursion").shows(
        "
        four_times(n=1) returned 4
          double(n=1) returned 2
          double(n=2) returned 4
        ",
    );
}

#[test]
fn closures_lambdas_decorators_and_modules_beside_the_file() {
    Saved::fixture("python/kinds_of_function").shows(
        "
        wrapper(args=(1,)) returned 0
          down(n=1, step=1) returned 0
            wrapper(args=(0,)) returned 0
              down(n=0, step=1) returned 0
        inner(k=1) returned 0
          inner(k=0) returned 0
        fact(n=1) returned 1
          fact(n=0) returned 1
        power(b=2, e=1) returned 2
          power(b=2, e=0) returned 1
        ",
    );
}

#[test]
fn a_receiver_is_shown_only_if_it_differs() {
    Saved::fixture("python/receivers").shows(
        "
        length(self=Link(key=1)) returned 2
          length(self=Link(key=2)) returned 1
        count(n=1) returned
          count(n=0) returned
        ",
    );
}

#[test]
fn arguments_are_as_on_entry_and_results_as_on_return() {
    Saved::fixture("python/growing_argument").shows(
        "
        grow(items=[]) returned None
          grow(items=[0]) returned [0, 1]
        ",
    );
}

#[test]
fn values_are_written_as_python_writes_them() {
    let run = Saved::fixture("python/reprs").json("run.jsonl");
    let shown = run["calls"].as_array().unwrap().iter().map(|call| &call["args"]["value"]);
    let shown: Vec<&str> = shown.map(|value| value.as_str().unwrap()).collect();
    assert_eq!(shown, run["output"].as_str().unwrap().lines().collect::<Vec<_>>());
}

#[test]
fn long_values_are_cut_to_200_characters() {
    let run = Saved::fixture("python/long_values").json("run.jsonl");
    let calls = run["calls"].as_array().unwrap();
    for value in calls.iter().map(|call| call["args"]["value"].as_str().unwrap()) {
        assert!(value.chars().count() == 200 && value.ends_with('…'), "{value}");
    }
    assert_eq!(calls[2]["args"]["value"], run["output"].as_str().unwrap().replace('\n', "…"));
}

#[test]
fn no_code_of_the_users_runs_to_describe_a_value() {
    let saved = Saved::fixture("python/spies");
    saved.shows(
        "
        show(value=Node(key=5, marks=['x'])) returned
        show(value=Node#1) returned
        show(value=[Node#1, Node#2]) returned
        show(value=Slim(key='k')) returned
        show(value=Row([1])) returned
        show(value=3) returned
        show(value=Colour.RED) returned
        show(value=<function spy>) returned
        show(value=<class '__main__.Odd'>) raised Odd: 'why', 2
        ",
    );
}

#[test]
fn an_exception_marks_each_call_that_it_ends() {
    Saved::fixture("python/falling").shows(
        "
        fall(n=4) returned None
          fall(n=3) returned None
            fall(n=2) raised KeyError: 'key'
              fall(n=1) raised KeyError: 'key'
                fall(n=0) raised KeyError: 'key'
        ",
    );
}

#[test]
fn a_cache_hit_is_a_call() {
    let saved = Saved::fixture("python/lru_cache");
    saved.shows(
        "
        ways(n=1, step=1) returned 2
          ways(n=0, step=1) returned 1
          ways(n=0, step=1) cached returned 1
        ",
    );
    assert!(saved.text("run.jsonl -f jsonl").contains(r#""line":4,"from_line":7,"#));
}

#[test]
#[ignore = "needs Python"]
fn a_generator_leaves_the_stack_and_comes_back() {
    let source = Source::python(
        "
        def count(n):
            n -= 1
            yield
            if n: yield from count(n)
        list(count(2))
        dropped = count(2)
        next(dropped), next(dropped)
        del dropped
        count(9).close()
        ",
    );
    source.shows(
        "
        count(n=2) yielded None
        count(n=2) resumed yielded None
          count(n=1) yielded None
        count(n=2) resumed returned
          count(n=1) resumed returned
        count(n=2) yielded None
        count(n=2) resumed yielded None
          count(n=1) yielded None
        ",
    );
    assert_eq!(totals(&source.json("").1), (4, 2));
}

#[test]
#[ignore = "needs Python"]
fn python_calls_all_raise_when_a_cached_function_has_no_base_case() {
    let source = Source::python(
        "
        import functools, sys
        sys.setrecursionlimit(4000)
        @functools.lru_cache(None)
        def total(n):
            return n + total(n - 1)
        total(3)
        ",
    );
    let trace = source.run("FILE").stdout;
    assert!(trace.contains("total(3) raises RecursionError"), "{trace}");
    assert!(!trace.contains("unfinished") && !trace.contains("debugger"), "{trace}");
}

#[test]
fn a_generator_that_is_dropped_makes_no_call_where_data_is_recorded() {
    Saved::fixture("python/dropped_generator").shows(
        "
        descend(items=[1, 2, 3]) yielded 1
        descend(items=[1, 2, 3]) resumed yielded 2
          descend(items=[2, 3]) yielded 2
        ",
    );
}

#[test]
#[ignore = "needs Python"]
fn a_thread_with_a_large_stack_is_traced() {
    let deep = Source::python(
        "
        import sys, threading
        def depth(n): return n and 1 + depth(n - 1)
        sys.setrecursionlimit(5000)
        threading.stack_size(1 << 26)
        threading.Thread(target=lambda: print(depth(4000), sys.getrecursionlimit())).start()
        ",
    );
    assert_eq!(totals(&deep.unchanged()), (4001, 4001));
}

#[test]
#[ignore = "needs Python"]
fn helpers_do_not_count_toward_the_limit() {
    let run = Source::python(
        "
        def helper(n): return n
        def down(n):
            for k in range(100_000): helper(k)
            if n: down(n - 1)
        for k in range(270_000): helper(k)
        down(2)
        ",
    )
    .unchanged();
    assert_eq!((totals(&run), run.get("notes")), ((3, 3), None));
}

/// Three functions that call each other, and count their own calls and depth.
fn self_counting(callees: &[Vec<(usize, u32, bool)>]) -> String {
    let mut text = "calls = depth = deepest = 0\n".to_string();
    for (index, callees) in callees.iter().enumerate() {
        text += &format!(
            "def f{index}(n):\n  global calls, depth, deepest\n  calls += 1; depth += 1\n  \
             deepest = max(deepest, depth)\n  try:\n    if n < 0: raise ValueError(n)\n    \
             if n == 0: return\n    f{index}(0)\n"
        );
        for (callee, step, catches) in callees {
            let caught = if *catches { "ValueError" } else { "KeyError" };
            text += &format!(
                "    try: list(map(f{callee}, [n - {step}]))\n    except {caught}: pass\n"
            );
        }
        text += "  finally: depth -= 1\n";
    }
    text + "def run(n):\n  for f in f0, f1, f2:\n    try: f(n)\n    except ValueError: pass\n\
            run(5)\nprint(calls, deepest)"
}

#[test]
#[ignore = "needs Python"]
fn counts_equal_those_that_random_programs_keep_themselves() {
    let callees = prop::collection::vec((0..3usize, 1..4u32, any::<bool>()), 0..4);
    let config = Config {
        cases: 20,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..Config::default()
    };
    let checked = TestRunner::new(config).run(&prop::collection::vec(callees, 3), |callees| {
        let source = Source::python(&self_counting(&callees));
        let run = source.unchanged();
        let (calls, depth) = totals(&run);
        prop_assert_eq!(&run["output"], &format!("{calls} {depth}\n"));
        let counted = source.run("growth FILE -e run({n}) --sizes 5 -f csv").stdout;
        prop_assert!(counted.ends_with(&format!(",5,{calls},{depth}\n")), "{counted}");
        Ok(())
    });
    checked.unwrap();
}
