//! Shapes in a recording that a program in any language prints.

use serde_json::{Value, json};

use super::{drawers, shapes};
use crate::support::{Outcome, view};

const STROKE: &str = r#"{"event":"draw","kind":"line","points":[[0,0],[3,4]]}"#;

fn in_a_call(events: &str, arguments: &str) -> Outcome {
    let recording =
        format!("{{\"event\":\"call\",\"function\":\"f\"}}\n{events}\n{{\"event\":\"return\"}}\n");
    view(recording, arguments)
}

fn stack_after(events: &str) -> Value {
    let run = in_a_call(events, "stack - --at-return 1 -f json");
    serde_json::from_str(&run.stdout).expect(&run.stderr)
}

#[test]
fn a_line_needs_only_its_points() {
    let expected = json!({
        "call": 1, "kind": "line", "width": 1.0, "color": "#000000", "points": [[0.0, 0.0], [3.0, 4.0]],
    });
    assert_eq!(shapes(&stack_after(STROKE)), [expected]);
}

#[test]
fn a_line_of_the_default_width_stays_thin_when_it_is_enlarged() {
    let svg = in_a_call(STROKE, "stack - --at-return 1 -f svg").stdout;
    assert!(
        svg.contains(r##"class="pen" fill="none" stroke="#000000" stroke-width="3""##),
        "{svg}"
    );
}

#[test]
fn a_bad_shape_is_refused_with_its_line_and_the_cause() {
    let cases = [
        (r#""kind":"line","points":[]"#, "a shape needs a point"),
        (r#""kind":"blob","points":[[0,0]]"#, "unknown variant `blob`"),
        (r#""kind":"dot","points":[[0,0]]"#, "missing field `diameter`"),
        (r#""kind":"line","points":[[0,0]],"color":"red""#, "#rrggbb"),
        (r#""kind":"line","points":[[0,1e300]]"#, "smaller than 1e15"),
    ];
    for (keys, cause) in cases {
        let run = in_a_call(&format!("{{\"event\":\"draw\",{keys}}}"), "-");
        assert_eq!(run.status, 2);
        assert!(
            run.stderr.contains("line 2: this draw event") && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn shapes_with_no_size_are_drawn_in_every_format() {
    let odd = [
        r#""kind":"line","points":[[5,5]],"width":0"#,
        r#""kind":"line","points":[[0,0],[9e14,0]],"width":-2"#,
        r#""kind":"fill","points":[[1,1]],"under":99"#,
        r#""kind":"text","points":[[0,0]],"text":"","size":0"#,
        r#""kind":"text","points":[[0,0]],"text":"a\n\u001b[2J","size":1e9"#,
    ];
    let views = ["stack - --at-return 1", "stack - --at-return 1 -f svg", "- -f tikz", "slides -"];
    for (keys, arguments) in odd.iter().flat_map(|keys| views.map(|it| (keys, it))) {
        let run = in_a_call(&format!("{{\"event\":\"draw\",{keys}}}"), arguments);
        assert_eq!(run.status, 0, "{keys} {arguments}: {}", run.stderr);
        assert!(!run.stdout.contains("NaN") && !run.stdout.contains('\x1b'), "{keys} {arguments}");
    }
}

#[test]
fn a_drawing_is_cut_just_past_its_limit_and_says_so_once() {
    let turtle = r#"{"event":"turtle","at":[0,0],"heading":0}"#;
    let strokes = |count: usize| format!("{turtle}\n{}", vec![STROKE; count].join("\n"));
    assert!(!in_a_call(&strokes(100_000), "-").stdout.contains("cut"));
    let saved = in_a_call(&strokes(100_001), "- -f jsonl").stdout;
    let stack: Value =
        serde_json::from_str(&view(saved, "stack - --at-return 1 -f json").stdout).unwrap();
    assert_eq!(stack["notes"], json!(["The drawing is cut after its first 100,000 shapes"]));
    assert_eq!((drawers(&stack).len(), &stack["turtles"]), (100_000, &json!([])));
}

#[test]
fn a_call_that_never_ends_keeps_what_it_drew_last() {
    let recording = format!("{{\"event\":\"call\",\"function\":\"f\"}}\n{STROKE}\n");
    assert_eq!(view(recording, "- -f svg").stdout.matches("class=\"pen\"").count(), 1);
}
