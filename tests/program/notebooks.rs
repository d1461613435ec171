//! Runs the tests of the Python package, in `tests/notebook`.

use std::time::Duration;

use crate::browser::node_test_with;
use crate::docs::root;
use crate::support::{for_the_package, outcome, tool};

fn python_test(python: &str, file: &str) {
    let mut command = tool(python);
    command.arg(root().join("tests/notebook").join(file)).envs(for_the_package());
    let run = outcome(command.timeout(Duration::from_secs(600)));
    assert!(run.status == 0 && run.stderr.ends_with("OK\n"), "{}", run.stderr);
}

#[test]
#[ignore = "needs Python"]
fn python_package_traces_in_its_own_process() {
    python_test(&std::env::var("PYTHON").unwrap_or("python3".into()), "test_package.py");
}

#[test]
#[ignore = "needs nbclient, nbconvert, ipykernel and pandoc"]
fn the_magics_work_in_a_kernel() {
    python_test("python3", "test_kernel.py");
}

#[test]
#[ignore = "needs JupyterLab, Node.js, Chromium, and npm ci in tests/browser"]
fn the_player_works_in_jupyterlab() {
    node_test_with("jupyter.test.js", &for_the_package());
}
