//! Each of these must give status 2, no output, and a message with the cause and the fix.

use crate::support::{program, refusal, snapshot_refusals};

#[test]
fn disks() {
    snapshot_refusals(
        "error-disks",
        &["", "65", "-1", "three", "trace three", "3.5", "99999999999", "0", "stak 3"],
    );
}

#[test]
fn the_single_quotes_that_cmd_exe_passes_on() {
    for expression in ["'fib(5)'", "'gcd(4,"] {
        let message = refusal(program("fib.py -e").arg(expression));
        assert!(message.contains("use double ones"), "{message}");
    }
}

#[test]
fn rods() {
    snapshot_refusals(
        "error-rods",
        &[
            "3 --rods A,B",
            "3 --rods A,B,A",
            "3 --rods 'A, ,C'",
            "3 --rods A,B,\u{200b}",
            "3 --rods A,B\x1b[2J,C",
            "3 --rods A,B,\u{202e}C",
            "3 --rods A,B,123456789012345678901234567890123",
            "3 --to A",
            "3 --from C",
            "3 --to D",
            "3 --base-case 2",
        ],
    );
}

#[test]
fn moves_and_windows() {
    snapshot_refusals(
        "error-moves",
        &[
            "stack 3 --at 0",
            "stack 3 --at 8",
            "stack 64 --at 2^64",
            "stack 3 --at 2^99999999999",
            "stack 0 --base-case 0",
            "3 --moves 5..9",
            "3 --moves 5..2",
            "3 --moves 2-5",
            "3 --max-depth 0",
        ],
    );
}

#[test]
fn templates() {
    let commands = [
        "3 --call-text {disk}",
        "3 --move-text {n}",
        "3 --move-text {from",
        "3 --call-text n}",
        "3 --move-text ''",
    ];
    snapshot_refusals("error-templates", &commands);
    assert!(
        refusal(&mut program(&format!("3 --call-text {}", "x".repeat(201))))
            .contains("200 or fewer")
    );
}

#[test]
fn arguments_as_people_guess_them() {
    snapshot_refusals(
        "error-guesses",
        &[
            "3 --depth 2",
            "3 --svg",
            "-n 3",
            "3 --compcat",
            "3 --zzz",
            "3 --rods A B C",
            "stack 4 11",
            "3 -o tree.docx",
        ],
    );
}

#[test]
fn options_that_do_not_apply() {
    snapshot_refusals(
        "error-options",
        &[
            "3 -f dot --returns",
            "3 -f json --call-text x",
            "3 -f json --color always",
            "3 -f dot --no-limit",
            "moves 3 -f json --total",
            "moves 3 --max-depth 2",
            "moves 3 -f dot",
            "3 -o tree.jpg",
            "3 --merged",
            "3 --merged --at 2 -f svg",
            "3 -f svg --standalone",
            "growth 3 --rods L,M,R",
            "growth 0 --base-case 0",
        ],
    );
}

#[test]
fn output_past_its_limit() {
    snapshot_refusals(
        "error-limits",
        &[
            "64",
            "25 -f jsonl",
            "moves 25 --moves ..2^24+1",
            "21 -f json",
            "20 --base-case 0 -f dot",
            "14 -f svg",
            "10 -f tikz",
            "9 -f mermaid",
            "8 -f mermaid --call-text '<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<'",
            "9 -f tikz --rods aaaaaaaaaaaa,bbbbbbbbbbbb,cccccccccccc",
            "timeline 14",
        ],
    );
}

#[test]
fn control_characters_in_arguments_never_reach_the_terminal() {
    for arguments in [
        "\x1b[2J",
        "x\x07",
        "3 --to \x1b[2J",
        "3 --at \x07",
        "3 -o nowhere/\x1b[2J.txt",
        "3 --\x07",
    ] {
        let message = refusal(program(arguments).env("CLICOLOR", "0"));
        assert!(!message.contains(['\x1b', '\x07']), "{message:?}");
    }
}
