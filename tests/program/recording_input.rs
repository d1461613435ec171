//! Recordings as people save them, and as they break.

use std::fs;

use crate::support::{program, refusal, run, sample, snapshot, view};

const FIB: &str = include_str!("recordings/fib.jsonl");
const CALL: &str = "{\"event\":\"call\",\"function\":\"f\"}\n";
const RETURN: &str = "{\"event\":\"return\"}\n";

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{FIB}").encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 7] = [
        FIB.replace('\n', "\r\n").into(),
        FIB.replace('\n', "\r").into(),
        format!("\u{feff}{FIB}").into(),
        format!("\n\n{}", FIB.replace('\n', "\n \t\n")).into(),
        FIB.trim_end().replace("}\n{", "}  \n\t{").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let clean = run(&format!("{} -f jsonl", sample("recordings/fib.jsonl")));
    for variant in variants {
        let read = view(variant, "- -f jsonl");
        assert_eq!((read.status, &read.stdout, read.stderr.as_str()), (0, &clean, ""));
    }
}

#[test]
fn any_value_is_read_and_any_other_line_is_output() {
    let recording = r#"{"args":{"z":[1, 2],"a":null,"s":"x"},"function":"f","extra":{},"event":"call"}
        {"line":"no event"}
        {not json
        {"event":"return","value":null}
        {"event":"call","function":"g","args":null}
        {"event":"return"}"#;
    let text = view(recording.replace("        ", ""), "-").stdout;
    let lines: Vec<&str> = text
        .lines()
        .map(|line| line[line.len().min(7)..].trim_start_matches(['├', '└', '─', ' ']))
        .collect();
    assert_eq!(
        lines[1..5],
        [
            "f([1, 2], null, x) → null  (call 1)",
            r#"prints: {"line":"no event"}"#,
            "prints: {not json",
            "g()  (call 2)"
        ]
    );
    assert!(
        view(format!("{CALL}n? {RETURN}"), "-")
            .stderr
            .contains("line 2 has an event after other text")
    );
    assert!(view([CALL.as_bytes(), b"caf\xe9\n"].concat(), "-").stderr.contains("not UTF-8"));
}

#[test]
fn a_recording_cut_anywhere_is_a_stopped_run() {
    let recording = format!(
        "{CALL}{}{RETURN}",
        r#"{"function":"é","event":"call","args":{"n":12}}"#.to_string() + "\n"
    );
    for length in CALL.len()..=recording.len() {
        let shown = view(&recording.as_bytes()[..length], "- -f json");
        let document: serde_json::Value = serde_json::from_str(&shown.stdout).unwrap();
        assert_eq!(
            (shown.status, &document["outcome"], &document["output"]),
            (1, &"stopped".into(), &"".into()),
            "{length}"
        );
        assert_eq!(document["calls"][0]["end"], "unfinished");
    }
    assert_eq!(view(format!("{CALL}{RETURN}{{\"event\":\"ca"), "-").status, 1);
    assert_eq!(view(format!("{CALL}{RETURN}"), "-").status, 0);
}

#[test]
fn a_broken_line_gets_its_number_and_the_cause() {
    let broken = [
        r#"{"event":"call","function":"f""#,
        r#"{"event":"call",}"#,
        r#"{"event":"call"}"#,
        r#"{"event":"call","function":7}"#,
        r#"{"event":"call","function":"f","args":[1]}"#,
        r#"{"event":"call","function":"f","line":-1}"#,
        r#"{"event":"call","function":"f","folded":{"calls":0,"levels":0}}"#,
        r#"{"event":"call","function":"f","folded":{"calls":4000000000,"levels":4000000000}}"#,
        r#"{"event":"print"}"#,
        r#"{"event":"print","text":"\ud83d"}"#,
        r#"{"event":"retrun"}"#,
        r#"{"event":"return"}"#,
        r#"{"event":"start"}"#,
        r#"{"event":"start","version":2}"#,
        r#"{"event":"end","outcome":"fine"}"#,
        r#"{"event":"end"}"#,
    ];
    let message = |recording: String| refusal(program("-").write_stdin(recording));
    let mut messages: String = broken
        .iter()
        .map(|line| format!("{line}\n{}", message(format!("{CALL}{RETURN}\n{line}\n{CALL}"))))
        .collect();
    messages += &message("just output\n".into());
    messages += &message(run("3 -f jsonl --rods 'a b,c,d' --to c --base-case 0"));
    snapshot("error-recordings", &messages);
}

#[test]
fn a_recording_past_a_limit_is_refused() {
    let line = "x".repeat(1 << 20) + "\n";
    for (recording, limit) in [
        (
            (CALL.to_string() + RETURN).repeat((1 << 18) + 1),
            "line 524289: the recording passes the limit of 262,144 calls",
        ),
        (CALL.repeat(10_001), "line 10001: the recording passes the limit of depth 10,000"),
        (CALL.to_string() + &line.repeat(16), "limit of 16 MiB"),
    ] {
        assert!(refusal(program("-").write_stdin(recording)).contains(limit), "{limit}");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("big.jsonl")).unwrap().set_len(1 << 40).unwrap();
    assert!(refusal(program("big.jsonl").current_dir(&folder)).contains("limit of 256 MiB"));
}

#[test]
fn options_that_do_not_suit_the_subject_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.jsonl"), FIB).unwrap();
    let commands = [
        "run.jsonl --at 2",
        "run.jsonl --at-call 10",
        "run.jsonl --rods a,b,c",
        "run.jsonl --moves 1..2",
        "run.jsonl --max-depth 0",
        "run.jsonl --hide n -o run.jsonl",
        "slides run.jsonl --every move -f beamer",
        "missing.jsonl",
        "3 --hide n",
    ];
    let entry = |arguments: &str| {
        format!("$ hanoi-trace {arguments}\n{}", refusal(program(arguments).current_dir(&folder)))
    };
    snapshot("error-subjects", &commands.map(entry).join("\n"));
    assert_eq!(fs::read_to_string(folder.path().join("run.jsonl")).unwrap(), FIB);
}
