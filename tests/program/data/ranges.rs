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
        ("default_end", "[1 2 4 6]"),
        ("fixed_end", "[4 2 6 1]"),
        ("through_an_alias", "[4 2 6 1]"),
        ("shows_progress", "[4 2 6 1]"),
        ("copied_halves", "[4 2 6 1] becomes [1 2 4 6]"),
        ("with_a_memo", "[4 2]"),
        ("with_an_offset", "[4 2 6 1]"),
        ("declared_first", "[4 2 6 1]"),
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
        "fills_a_row",
        "looks_back",
        "counts_up_to_the_start",
        "reads_the_first",
        "reads_past_the_end",
        "reads_a_third_index",
        "reads_it_all",
        "start_and_size",
        "rows_of_a_table",
        "strays_in_a_helper",
        "strays_in_an_alias",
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
fn a_pointer_shows_only_the_cells_of_its_length() {
    let lines = Saved::fixture("c/pointer_and_length").lines("");
    let with_lengths = [
        "quicksort([4, 2, 1], 3)  [4 2 1] becomes [1 2 4]",
        "total([6, 1], 2) → 7",
        "with_spare_room([4, 2], 2) → 6",
        "palindrome(\"eve\", 3) → 1",
    ];
    let with_other_numbers = [
        "counts_to_a_sum([2, 6, 1], 0) → 0",
        "nth([2, 6, 1], 1) → 6",
        "last_index([2, 6, 1], 0) → 2",
        "fixed_width([2, 6, 1], 2) → 0",
    ];
    for expected in with_lengths.into_iter().chain(with_other_numbers) {
        assert!(lines.contains(&expected.into()), "{expected} in {lines:#?}");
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
