use super::{course_programs_are_unchanged, has_note};
use crate::saved::Saved;
use crate::source::{Source, totals};

#[test]
#[ignore = "needs Python"]
fn python_course_programs() {
    course_programs_are_unchanged("python", "main.py");
}

#[test]
#[ignore = "needs Python"]
fn python_values_that_cannot_be_written_do_not_raise() {
    let run = Source::python(
        r#"
        from collections import OrderedDict, UserList
        from decimal import Decimal
        from fractions import Fraction
        class Loud(UserList):
            def __repr__(self): print("repr"); return ""
            def __len__(self): print("len"); return 0
            def __getattr__(self, name): print(name); raise AttributeError(name)
        def keep(value, n):
            return keep(value, n - 1) if n else value
        for value in 7 ** 9000, Fraction(1, 7 ** 9000), Decimal(7 ** 9000), [7 ** 9000], Loud():
            keep(value, 1)
        keep(OrderedDict(a=range(7 ** 9000)), 1)
        print("done")
        "#,
    )
    .unchanged();
    assert_eq!(totals(&run), (12, 2));
}

#[test]
#[ignore = "needs Python"]
fn python_async_generators_yield_their_own_values() {
    let run = Source::python(
        r#"
        import asyncio
        async def upto(n):
            if n > 5:
                async for item in upto(n - 1):
                    yield item
            yield n
        async def main():
            print([item async for item in upto(6)])
        asyncio.run(main())
        "#,
    )
    .unchanged();
    let values = run["calls"].as_array().unwrap().iter().filter_map(|call| call["value"].as_str());
    assert_eq!(values.collect::<Vec<_>>(), ["5", "5", "6"]);
}

#[test]
#[ignore = "needs Python"]
fn python_caches_go_as_deep_as_they_do_alone() {
    Source::python(
        r#"
        import functools, sys
        sys.setrecursionlimit(50_000)
        @functools.lru_cache(maxsize=None)
        def steps(n):
            return 0 if n == 0 else steps(n - 1) + 1
        try:
            # From 3.14 on, the bound is the native stack, of which a traced call takes a little less.
            print(steps(9000 if sys.version_info < (3, 14) else 7000))
        except RecursionError:
            print("too deep")
        "#,
    )
    .unchanged();
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn python_may_open_its_output_by_name() {
    let run = Source::python(
        r#"
        def count(n):
            with open("/dev/stdout", "w") as out:
                out.write(f"{n}\n")
            if n < 3:
                count(n + 1)
        count(1)
        "#,
    )
    .unchanged();
    assert_eq!(run["output"], "1\n2\n3\n");
}

#[test]
#[ignore = "needs Python"]
fn python_sees_itself_as_it_would_alone() {
    Source::python(
        r#"
        import multiprocessing, os, pickle, sys, traceback
        class Box: pass
        def depth(n):
            return depth(n - 1) if n else len(traceback.extract_stack())
        if __name__ == "__main__":
            print(depth(2), sys.argv, __spec__, __package__, sorted(globals()), os.path.basename(__file__))
            print(type(pickle.loads(pickle.dumps(Box()))), os.environ.get("PYTHONPATH"), len(sys.path))
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                print(pool.map(abs, [-1]), pool.apply(depth, [1]) > 0)
            open("kept.txt", "w").write("written")
            sys.exit(3)
        "#,
    )
    .with("random.py.bak", "")
    .with("types_of_mine.py", "")
    .unchanged();
}

#[test]
#[ignore = "needs Python"]
fn python_calls_that_do_not_recurse_never_stop_it() {
    let source = Source::python(
        r#"
        def double(n): return 2 * n
        def down(n): return down(n - 1) if n else 0
        print(sum(double(n) for n in range(270_000)))
        "#,
    );
    let run = source.run("FILE --max-depth 1 --timeout 60");
    assert!(run.status == 0 && run.stdout.contains("prints: 72899730000"), "{}", run.stderr);
    assert!(run.stdout.contains("Nothing recursed"));
    let (status, run) = source
        .json("--timeout 60 --function double,down -e 'sum(map(double, range(270_000))), down(3)'");
    assert_eq!((status, totals(&run).1), (0, 4));
    has_note(&run, "Some calls of double are left out");
}

#[test]
#[ignore = "needs Python"]
fn python_threads_lose_no_update_of_a_nonlocal() {
    let source = Source::python(
        "
        import sys, threading
        sys.setswitchinterval(1e-5)
        def main():
            visits, lock = 0, threading.Lock()
            def visit(depth):
                nonlocal visits
                with lock:
                    visits += 1
                return [visits and visit(depth - 1) for _ in range(2 if depth else 0)]
            threads = [threading.Thread(target=visit, args=(7,)) for _ in range(4)]
            for thread in threads: thread.start()
            for thread in threads: thread.join()
            print(visits)
        main()
        ",
    );
    assert_eq!(source.unchanged()["output"], "1020\n");
    assert_eq!(Saved::of(source).json("run.jsonl")["output"], "1020\n");
}

#[test]
#[ignore = "needs Python"]
fn python_locals_stay_as_the_program_took_them() {
    let source = Source::python(
        "
        def down(n, steps):
            taken = locals()
            steps += 1
            if n:
                down(n - 1, steps)
            for name in taken:
                print(name, taken[name])
        down(1, 0)
        ",
    );
    let expected = "n 0\nsteps 1\nn 1\nsteps 0\n";
    assert_eq!(source.unchanged()["output"], expected);
    let saved = Saved::of(source);
    assert_eq!(saved.json("run.jsonl")["output"], expected);
    assert!(saved.state("--at-return 1").starts_with("n=1"));
}

#[test]
#[ignore = "needs Python"]
fn python_closes_a_file_that_is_dropped_after_a_catch() {
    let run = Source::python(
        "
        def size(text): return text and 1 + size(text[1:]) or 0
        def main():
            file = open('out.txt', 'w')
            try:
                int('x')
            except ValueError:
                pass
            file.write('abc')
            file = open('out.txt')
            print(size(file.read()))
        main()
        ",
    )
    .unchanged();
    assert_eq!(run["output"], "3\n");
}

#[test]
#[ignore = "needs Python"]
fn python_handler_on_one_line_inside_a_with_catches_only_its_own_kind() {
    for (kind, catches) in [("KeyError", false), ("ValueError", true)] {
        let text = format!(
            "import io\ndef f(n):\n    if n == 0: raise ValueError()\n    with io.StringIO():
        try: return f(n - 1)\n        except {kind}: return 0\nf(1)"
        );
        assert_eq!(Source::python(&text).run("FILE").stdout.contains("catches"), catches, "{kind}");
    }
}
