use crate::support::{json, outcome, program, run};

#[test]
fn what_the_runs_count_is_what_the_formulas_say() {
    for (base_case, extra) in [(1, 0), (0, 1)] {
        let csv = run(&format!("growth 64 --base-case {base_case} -f csv"));
        assert_eq!(csv.lines().count(), 65);
        for (n, row) in (1..).zip(csv.lines().skip(1)) {
            let expected =
                format!("{n},{},{},{},", (1u128 << n) - 1, (1u128 << (n + extra)) - 1, n + extra);
            assert!(row.starts_with(&expected) && row.split(',').count() == 5, "{row}");
        }
    }
}

#[test]
fn the_measured_stack_grows_by_the_same_bytes_with_each_disk() {
    let table = json("growth 64 --measure -f json");
    let bytes: Vec<i64> = table["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["stack_bytes"].as_i64().unwrap())
        .collect();
    let frame = bytes[1] - bytes[0];
    assert!(frame > 0 && bytes.windows(2).all(|pair| pair[1] - pair[0] == frame), "{bytes:?}");
    assert!(json("growth 2 -f json")["rows"][0].get("stack_bytes").is_none());
}

#[test]
fn every_format_says_that_the_bytes_depend_on_the_build() {
    for format in ["text", "csv", "json", "svg", "tikz"] {
        let outcome = outcome(&mut program(&format!("growth 3 --measure -f {format}")));
        let said = if format == "csv" { outcome.stderr } else { outcome.stdout };
        assert!(said.contains("depend on the build"), "{format}");
    }
}
