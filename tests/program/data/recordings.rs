//! Data in a saved recording.

use super::Saved;
use crate::fixtures::Fixture;
use crate::source::Source;

#[test]
#[ignore = "needs Python"]
fn python_recordings_give_the_same_bytes_as_their_programs() {
    let source = Fixture::named("python/changing_data").source();
    for narrowing in ["", "--function even", "--hide secret,n", "--max-depth 2", "--root 1"] {
        source.run(&format!("FILE -o run.jsonl {narrowing}"));
        let views =
            ["trace", "trace -f json", "trace -f jsonl", "trace --merged -f dot", "slides -f html"];
        let moments =
            ["stack --at-return 1 -f json", "stack --at-call 2", "stack --at-return 2 -f svg"];
        for view in
            views.into_iter().chain(moments.into_iter().filter(|_| !narrowing.contains("depth")))
        {
            let [program, saved] =
                [format!("{view} FILE {narrowing}"), format!("{view} run.jsonl")]
                    .map(|it| source.run(&it));
            assert!(
                !saved.stdout.is_empty() && program.stdout == saved.stdout,
                "{view} {narrowing}: {}",
                saved.stderr
            );
        }
    }
}

#[test]
fn python_changes_outlast_the_events_that_are_left_out() {
    let saved = Saved::fixture("python/changing_data");
    let recording = saved.0.run("run.jsonl -f jsonl").stdout;
    assert_eq!(recording.matches(r#""38","39""#).count(), 1);
    assert!(saved.state("--function even --at-call 3").contains("cells=[0, -1, 2, -3, 4"));
    saved.0.run("run.jsonl --max-depth 1 -o run2.jsonl");
    assert!(
        saved.json("stack run2.jsonl --at-return 1").to_string().contains(r#""0","-1","2","-3""#)
    );
    assert!(!saved.stack("--hide secret").to_string().contains("swordfish"));
    for sheet in
        ["stack run.jsonl --blank results --at-return 1", "stack run.jsonl --blank calls -f svg"]
    {
        let sheet = saved.0.run(sheet).stdout;
        assert!(
            sheet.contains("even") && !sheet.contains("n = ") && !sheet.contains("4 + "),
            "{sheet}"
        );
    }
}

#[test]
fn data_from_another_recorder_is_read_or_refused_with_its_cause() {
    let with = |data: &str| {
        let first = r#"{"frames":{"1":{"xs":{"ref":70},"ok":true}},"objects":{"70":{"type":"Array","items":[1,2]}}}"#;
        let text = format!(
            "{{\"event\":\"call\",\"function\":\"f\",\"data\":{first}}}\n{{\"event\":\"return\",\"data\":{data}}}"
        );
        Saved(Source::new("run.jsonl", &text))
    };
    let grown = with(r#"{"objects":{"70":{"type":"Array","new_items":{"0":null,"2":"c"}}}}"#);
    assert_eq!(grown.state("--at-return 1"), "ok=true xs=[null, 2, c]");
    for (data, cause) in [
        (r#"{"shared":{"x":{"ref":3}}}"#, "line 2: the data refers to object 3"),
        (r#"{"frames":{"2":{}}}"#, "a frame at depth 2"),
        (r#"{"objects":{"70":{"type":"Array","new_items":{"9":1}}}}"#, "past its end"),
        (r#"{"objects":{"4":{"type":"Array","new_items":{"0":1}}}}"#, "nothing to change"),
        ("[1]", "\"data\" must be"),
    ] {
        let run = with(data).0.run("run.jsonl");
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}
