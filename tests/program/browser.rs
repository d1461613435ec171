//! Runs the tests in `tests/browser`, which drive Chromium and Firefox.

use crate::support::{PROGRAM, succeed, tool};

fn node_test(file: &str) {
    node_test_with(file, &[]);
}

pub(crate) fn node_test_with(file: &str, variables: &[(&str, String)]) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser");
    let report = succeed(
        tool("node --test --test-reporter=tap")
            .arg(file)
            .current_dir(folder)
            .env("HANOI_TRACE", PROGRAM)
            .envs(variables.iter().cloned()),
    );
    assert!(report.contains("# fail 0") && !report.contains("# pass 0"), "{report}");
}

#[test]
#[ignore = "needs Node.js, Chromium, and npm ci in tests/browser"]
fn mermaid_draws_the_charts() {
    node_test("mermaid.test.js");
}

#[test]
#[ignore = "needs Node.js, Chromium, and npm ci in tests/browser"]
fn no_text_in_a_figure_overlaps_or_is_cut_off() {
    node_test("figures.test.js");
}

#[test]
#[ignore = "needs Node.js, Chromium, Python, and npm ci in tests/browser"]
fn the_player_works() {
    node_test("player.test.js");
}

#[test]
#[ignore = "needs Node.js, Chromium, Python, a JDK, a C compiler, and npm ci in tests/browser"]
fn the_player_fits_its_window() {
    node_test("layout.test.js");
}

#[test]
#[ignore = "needs Node.js, Firefox, Python, and npm ci in tests/browser"]
fn the_player_works_in_firefox() {
    node_test("firefox.test.js");
}

#[test]
#[ignore = "needs Node.js, Chromium, Python, and npm ci in tests/browser"]
fn the_player_asks_for_predictions() {
    node_test("predict.test.js");
}

#[test]
#[ignore = "needs Node.js, Chromium, Python, and npm ci in tests/browser"]
fn a_step_of_the_player_can_be_read() {
    node_test("reading.test.js");
}

#[test]
#[ignore = "needs Node.js, Chromium, Python, and npm ci in tests/browser"]
fn a_page_of_feedback_works_on_a_phone() {
    node_test("feedback.test.js");
}

#[test]
#[ignore = "needs Node.js, Chromium, Python, and npm ci in tests/browser"]
fn the_player_steps_by_lines() {
    node_test("lines.test.js");
}

#[test]
#[ignore = "needs Node.js, Chromium, Python, and npm ci in tests/browser"]
fn the_player_shows_a_drawing() {
    node_test("drawing.test.js");
}
