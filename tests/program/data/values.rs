//! What variables and objects hold.

use super::Saved;

#[test]
fn python_frames_share_a_list_and_siblings_do_not() {
    for name in ["python/shared_list", "python/shared_list_with_finalizer"] {
        let saved = Saved::fixture(name);
        let [first, second] =
            [2, 3].map(|call| saved.stack(&format!("--at-call {call}"))["frames"].clone());
        assert_eq!(first[0]["variables"], second[0]["variables"]);
        assert_eq!(first[0]["variables"]["whole"], first[1]["variables"]["whole"]);
        assert_ne!(first[1]["variables"]["part"], second[1]["variables"]["part"]);
        assert_eq!(
            saved.state("--at-return 1"),
            "later=4 part=[1, 2, 3] size=4 whole=[0] LIMIT=3 calls=[3]"
        );
    }
}

#[test]
fn python_containers_closures_and_objects_of_libraries() {
    let saved = Saved::fixture("python/library_objects");
    assert_eq!(
        saved.state("--at-call 2"),
        "dice=Random#1 n=0 parts=[[1, 3], [Point(x=1, y=2)]] ring=Ring(next=^) Ring.made=1 memo=['b': 2, 'a': 1]"
    );
}

#[test]
#[ignore = "needs Python with numpy"]
fn numpy_arrays_have_rows() {
    let saved = Saved::python(
        "
        import numpy
        def fill(grid, n):
            grid[n, 1] = 7
            return n and fill(grid, n - 1)
        fill(numpy.zeros((2, 2), dtype=int), 1)",
    );
    assert_eq!(saved.state("--at-call 2"), "grid=[[0, 0], [0, 7]] n=0");
}

#[test]
fn java_variables_appear_once_they_have_a_value() {
    let saved = Saved::fixture("java/variables");
    assert_eq!(
        saved.stack("--at-call 2")["frames"][0]["variables"].to_string(),
        r#"{"early":"1","i":"0","n":"1","path":{"ref":2},"this":{"ref":1}}"#
    );
    assert_eq!(
        saved.state("--at-return 1"),
        r#"early=1 late=5 n=1 path=[0] this=Main(name=["a"], next=^) calls=2"#
    );
    assert_eq!(saved.json("run.jsonl")["output"], "");
}

#[test]
fn c_labels_say_nothing_false() {
    Saved::fixture("c/unusual_types")
    .shows(
        r#"
        wide(b=Board(cell=[1, 2], whole=3, bits=3, flag=1), c=RED, d=1, f=16777214, letters="ab", op=twice) returned 51090942171709440000
          wide(b=Board(cell=[1, 2], whole=3, bits=3, flag=1), c=BLUE, d=1.0000000000000004, f=16777215, letters="b", op=twice) returned 2432902008176640000"#,
    );
}

#[test]
fn cpp_classes_smart_pointers_and_captures() {
    let saved = Saved::fixture("cpp/classes");
    let leaf = "Tree(key=1, left=nullptr, name=nullptr, side=nullopt)";
    assert_eq!(
        saved.state("--at-return 1"),
        format!(r#"seen=2 this=Tree(key=1, left={leaf}, name=["top"], side=Right) visits=2"#)
    );
    assert_eq!(saved.stack("--at-return 2")["frames"][0]["variables"]["seen"], "2");
    assert_eq!(saved.state("--at-call 4"), "p=[6, 6]+1 row=[6, 6] taken=[true, false] visits=2");
}

#[test]
fn python_defaults_of_fields_are_no_shared_variables() {
    let saved = Saved::fixture("python/field_defaults");
    let stack = saved.text("stack run.jsonl");
    assert!(stack.contains("Node.STEP = 2"), "{stack}");
    assert!(!stack.contains("Node.rest") && !stack.contains("Node.key"), "{stack}");
}

#[test]
fn a_waiting_frame_shows_what_a_callee_has_written_into_it() {
    let stack = Saved::fixture("c/written_by_callee").stack("--at-return 3");
    let frames = stack["frames"].as_array().unwrap().iter();
    let counts: Vec<_> = frames.map(|it| it["variables"]["below"].as_str()).collect();
    assert_eq!(counts, [Some("0"), Some("1"), Some("0")]);
}
