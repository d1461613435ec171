//! The report for CI systems.

use std::collections::BTreeSet;

use super::{FACTORIAL, Homework, NEEDS_A_MODULE, WRONG_FROM_FOUR};
use crate::support::{succeed, tool};

fn report() -> String {
    let homework = Homework::of_factorial(&[
        ("Zoë Li_12_assignsubmission_file/main.py", FACTORIAL),
        ("Zoë Li_13_assignsubmission_file/main.py", WRONG_FROM_FOUR),
        ("Bo & Co_14_assignsubmission_file/main.py", NEEDS_A_MODULE),
        (
            "Cy_15_assignsubmission_file/main.py",
            "def fact(n): raise Exception('</failure>]]>\\x1b')",
        ),
    ]);
    homework.run("--run class -f junit").stdout
}

#[test]
fn python_tests_have_distinct_names_which_do_not_depend_on_the_work() {
    let report = report();
    let document = roxmltree::Document::parse(&report).unwrap();
    let cases: Vec<_> = document.descendants().filter(|it| it.has_tag_name("testcase")).collect();
    let distinct = |attribute: &str| -> BTreeSet<&str> {
        cases.iter().map(|it| it.attribute(attribute).unwrap()).collect()
    };
    assert_eq!((cases.len(), distinct("classname").len()), (12, 4));
    let names = ["fact, test 1: fact(0)", "fact, test 2: fact(3)", "fact, test 3: hidden"];
    assert_eq!(distinct("name"), names.into());
    let mut texts = document.descendants().filter_map(|it| it.text());
    assert!(texts.any(|it| it.contains("Exception: </failure>]]>")));
}

#[test]
#[ignore = "needs junitparser"]
fn junitparser_counts_the_same_results() {
    let script = "import sys, junitparser
for suite in junitparser.JUnitXml.fromstring(sys.stdin.buffer.read()):
    stated = suite.tests, suite.failures, suite.errors
    suite.update_statistics()
    assert stated == (suite.tests, suite.failures, suite.errors)
    print(ascii(suite.name), *stated)";
    let counts = succeed(tool("python3 -c").arg(script).write_stdin(report()));
    let expected = r"'Bo & Co 14' 3 0 3
'Cy 15' 3 3 0
'Zo\xeb Li 12' 3 0 0
'Zo\xeb Li 13' 3 1 0
";
    assert_eq!(counts, expected);
}
