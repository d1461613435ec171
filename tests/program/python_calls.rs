//! Which calls of a Python program are shown, and with which values. An outline gives a call's
//! arguments in the order of the alphabet.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::source::{Source, totals};

#[test]
#[ignore = "needs Python"]
fn recursion_is_found_and_helpers_are_left_out() {
    let source = Source::python(
        r#"
        def say(text):
            print(text)
        def even(n):
            say(n)
            return n == 0 or odd(n - 1)
        def odd(n):
            return n > 0 and all([even(m) for m in [n - 1]])
        def main():
            even(2)
            even(0)
        main()
        "#,
    );
    source.shows(
        "
        even(n=2) returned True
          odd(n=1) returned True
            even(n=0) returned True
        even(n=0) returned True
        ",
    );
    let events = source.run("FILE -f jsonl").stdout;
    assert!(
        events.contains(r#""args":{"n":"2"},"file":"main.py","line":3,"from_line":9,"#),
        "{events}"
    );
    assert!(events.contains(r#"{"event":"print","text":"2\n","line":4,"#), "{events}");
    assert_eq!(source.calls("--function say --hide text"), "say() returned\n".repeat(3));
}

#[test]
#[ignore = "needs Python"]
fn without_recursion_all_but_main_are_shown() {
    Source::python(
        "
        def double(n): return 2 * n
        def four_times(n): return double(double(n))
        def main(): four_times(1)
        main()
        ",
    )
    .shows(
        "
        four_times(n=1) returned 4
          double(n=1) returned 2
          double(n=2) returned 4
        ",
    );
}

#[test]
#[ignore = "needs Python"]
fn closures_lambdas_decorators_and_modules_beside_the_file() {
    Source::python(
        "
        import functools, copy
        from tools.maths import power
        def logged(function):
            @functools.wraps(function)
            def wrapper(*args, **named):
                return function(*args, **named)
            return wrapper
        @logged
        def down(n, *, step=1):
            return n and down(n - step)
        def outer():
            def inner(k): return k and inner(k - 1)
            return inner(1)
        fact = lambda n: n * fact(n - 1) if n else 1
        down(1), outer(), fact(1), power(2, 1), copy.deepcopy([[[1]]])
        ",
    )
    .with("tools/maths.py", "def power(b, e): return b * power(b, e - 1) if e else 1")
    .shows(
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
#[ignore = "needs Python"]
fn a_receiver_is_shown_only_if_it_differs() {
    Source::python(
        "
        class Link:
            def __init__(self, key, rest=None): self.key, self.rest = key, rest
            def length(self): return 1 + (self.rest.length() if self.rest else 0)
            def count(self, n):
                self.key += 1
                if n: self.count(n - 1)
        chain = Link(1, Link(2))
        chain.length(), chain.count(1)
        ",
    )
    .shows(
        "
        length(self=Link(key=1)) returned 2
          length(self=Link(key=2)) returned 1
        count(n=1) returned
          count(n=0) returned
        ",
    );
}

#[test]
#[ignore = "needs Python"]
fn arguments_are_as_on_entry_and_results_as_on_return() {
    Source::python(
        "
        def grow(items):
            items.append(len(items))
            if len(items) == 2:
                return items
            grow(items).append('late')
        grow([])
        ",
    )
    .shows(
        "
        grow(items=[]) returned None
          grow(items=[0]) returned [0, 1]
        ",
    );
}

#[test]
#[ignore = "needs Python"]
fn values_are_written_as_python_writes_them() {
    let run = Source::python(
        r#"
        import collections as c, datetime, decimal, fractions
        def show(value): print(repr(value))
        loop = [1]; loop.append(loop)
        for value in [None, True, -1.5e300, 2j, "it's \"so\"\n\t\0柱\ud800", b"\xff", (), (1,), set(), {3, 1, 2},
                      frozenset("a"), {"k": [1, (2, {})]}, loop, range(3), c.deque([1]), c.Counter("abb"),
                      c.defaultdict(list, a=[1]), c.namedtuple("P", "x y")(1, 2), int, 10**199, -10**150,
                      fractions.Fraction(1, 3), decimal.Decimal("1.0"), datetime.date(2000, 1, 2)]:
            show(value)
        "#,
    )
    .unchanged();
    let shown = run["calls"].as_array().unwrap().iter().map(|call| &call["args"]["value"]);
    let shown: Vec<&str> = shown.map(|value| value.as_str().unwrap()).collect();
    assert_eq!(shown, run["output"].as_str().unwrap().lines().collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Python"]
fn long_values_are_cut_to_200_characters() {
    let run = Source::python(
        r#"
        def show(value): pass
        deep = []
        for _ in range(5000): deep = [deep] * 9
        for value in [list(range(10**6)), "柱" * 10**6, 7**5000, set(range(10**5)), deep, [[0] * 99] * 99]:
            show(value)
        print(str(7**5000)[:199])
        "#,
    )
    .unchanged();
    let calls = run["calls"].as_array().unwrap();
    for value in calls.iter().map(|call| call["args"]["value"].as_str().unwrap()) {
        assert!(value.chars().count() == 200 && value.ends_with('…'), "{value}");
    }
    assert_eq!(calls[2]["args"]["value"], run["output"].as_str().unwrap().replace('\n', "…"));
}

#[test]
#[ignore = "needs Python"]
fn no_code_of_the_users_runs_to_describe_a_value() {
    let source = Source::python(
        r#"
        import enum
        def spy(*_): print("ran")
        hooks = "repr str eq hash len iter bool getattr getattribute format".split()
        hooks = {f"__{name}__": spy for name in hooks}
        Meta = type("Meta", (type,), hooks)
        Node = Meta("Node", (), {**hooks, "__class__": property(spy), "size": property(spy)})
        class Slim: __slots__ = ("key", "unset")
        Colour = enum.Enum("Colour", "RED")
        Odd = type("Odd", (Exception,), {"__str__": spy})
        def show(value):
            if value is Odd: raise Odd("why", 2)
        node, bare, slim = Node(), Node(), Slim()
        node.key, node.next, node.marks, slim.key = 5, bare, ["x"], "k"
        for value in [node, bare, [bare, Node()], slim, type("Row", (list,), hooks)([1]),
                      type("Count", (int,), hooks)(3), Colour.RED, spy, Odd]:
            try: show(value)
            except Odd: pass
        "#,
    );
    source.shows(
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
#[ignore = "needs Python"]
fn an_exception_marks_each_call_that_it_ends() {
    Source::python(
        r#"
        def fall(n):
            if n == 0: return {}["key"]
            try:
                return fall(n - 1)
            except KeyError:
                if n == 3: return None
                try: 1 / 0
                except ZeroDivisionError: pass
                raise
            finally:
                print(n)
        fall(4)
        "#,
    )
    .shows(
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
#[ignore = "needs Python"]
fn a_cache_hit_is_a_call() {
    let source = Source::python(
        "
        import functools, re
        @functools.lru_cache(
            maxsize=None)
        def ways(n, step=1):
            re.compile('a')
            return 1 if n == 0 else ways(n - step) + ways(n - 1)
        print(ways(1), ways.cache_info(), ways.__name__, ways.__wrapped__.__name__)
        ",
    );
    source.shows(
        "
        ways(n=1, step=1) returned 2
          ways(n=0, step=1) returned 1
          ways(n=0, step=1) cached returned 1
        ",
    );
    assert!(source.run("FILE -f jsonl").stdout.contains(r#""line":4,"from_line":7,"#));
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
fn a_thread_is_traced_and_of_two_at_once_the_first() {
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
    let (_, overlapping) = Source::python(
        "
        import threading
        def walk(n, forks):
            if n and forks:
                other = threading.Thread(target=walk, args=(5, False))
                other.start(), other.join()
            if n: walk(n - 1, False)
        walk(2, True)
        ",
    )
    .json("");
    assert_eq!(totals(&overlapping), (3, 3));
    assert!(overlapping["notes"][0].as_str().unwrap().contains("overlapped"));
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
