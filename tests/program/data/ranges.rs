//! A range needs evidence in the source and in the run. Each root call of the two programs is one case.

use super::Saved;

/// Returns what follows the label of the first call of a function, such as `[7 3] becomes [3 7]`.
fn remark(lines: &[String], function: &str) -> String {
    let is_its_call =
        |line: &&String| line.split('(').next().unwrap().rsplit('.').next() == Some(function);
    let line = lines.iter().find(is_its_call).expect(function);
    line.split("  ").nth(1).unwrap_or_default().to_string()
}

#[test]
fn ends_that_index_the_row_and_narrow_it_are_a_range() {
    let lines = Saved::fixture("python/ranges").lines("");
    for (function, range) in [
        ("merge_sort", "[4 2 6 1] becomes [1 2 4 6]"),
        ("through_a_helper", "[4 2 6 1] becomes [1 2 4 6]"),
        ("quickselect", "[4 2 6 1] becomes [1 2 4 6]"),
        ("one_sided_search", "[1 2 4 6]"),
        ("ends_reversed", "[4 2 6 1]"),
        ("palindrome", "[noon]"),
        ("reverse", "[4 2 6 1] becomes [1 6 2 4]"),
        ("shared_row", "[8 15 3 7]"),
        ("limit_only", "[4 2 6 1]"),
        ("in_a_field", "[4 2 6 1]"),
    ] {
        assert_eq!(remark(&lines, function), range, "{function}");
    }
}

#[test]
fn values_that_only_happen_to_fit_are_no_range() {
    let lines = Saved::fixture("python/near_ranges").lines("");
    for function in [
        "subset_sum",
        "coin_change",
        "queens",
        "choose",
        "fixed_end",
        "fixed_end_by_keyword",
        "never_indexed",
        "two_rows",
        "changes_outside",
        "widens",
        "too_short",
    ] {
        assert!(!remark(&lines, function).starts_with('['), "{function}");
    }
}

#[test]
fn a_recording_without_its_source_has_no_ranges() {
    let with_source = crate::fixtures::Fixture::named("python/merge_in_place").recording();
    let (header, events) = with_source.split_once('\n').unwrap();
    let mut header: serde_json::Value = serde_json::from_str(header).unwrap();
    header.as_object_mut().unwrap().remove("sources").unwrap();
    let source = crate::source::Source::new("run.jsonl", &format!("{header}\n{events}"));
    assert!(!Saved(source).text("run.jsonl").contains("becomes"));
}
