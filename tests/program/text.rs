//! The look of the trace and the stack.

use unicode_width::UnicodeWidthStr;

use crate::support::{program, run, snapshot, snapshots, succeed};

#[test]
fn small_runs_in_the_three_main_formats() {
    for format in ["text", "dot", "json"] {
        for (disks, base_case) in (1..=4).flat_map(|disks| [(disks, 1), (disks, 0)]) {
            let output = run(&format!("{disks} --base-case {base_case} -f {format}"));
            snapshot(&format!("trace-{format}-{disks}-disks-base-{base_case}"), &output);
        }
    }
}

#[test]
fn variations() {
    snapshots(&[
        ("trace-coloured", "2 --color always"),
        ("trace-ascii-returns", "2 --ascii --returns"),
        ("trace-folded-by-depth", "64 --max-depth 3"),
        ("trace-folded-by-moves", "5 --moves 10..12"),
        ("trace-at-move", "3 --at 3"),
        (
            "trace-own-wording",
            "2 --rods L,M,R --call-text 'f({from},{aux},{to})@{depth}' --move-text '{number}: {from}{to}'",
        ),
        ("trace-jsonl-folded", "3 --moves 2 -f jsonl"),
        ("trace-dot-folded", "4 --max-depth 2 -f dot"),
        ("moves-json", "moves 2 -f json"),
        ("stack-beside-rods", "stack 4 --at 11"),
        ("stack-above-rods-ascii", "stack 7 --at 44 --ascii"),
        ("stack-rods-listed", "stack 64 --at 2^63"),
        ("stack-wide-names", "stack 3 --at 3 --rods 左,middle,右柱"),
        ("stack-json", "stack 3 --at 3 -f json"),
    ]);
}

#[test]
fn colour_adds_nothing_but_colour() {
    for arguments in ["3 --at 3 --returns", "moves 3", "stack 4 --at 6"] {
        let coloured = run(&format!("{arguments} --color always"));
        let mut pieces = coloured.split('\x1b');
        let start = pieces.next().unwrap().to_string();
        assert_eq!(
            pieces.fold(start, |text, piece| text + piece.split_once('m').unwrap().1),
            run(arguments)
        );
        assert_ne!(coloured, run(arguments));
    }
}

#[test]
fn automatic_colour_follows_the_environment() {
    assert!(succeed(program("2").env("CLICOLOR_FORCE", "1")).contains('\x1b'));
    assert!(
        !succeed(program("2").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")).contains('\x1b')
    );
    assert!(!succeed(program("2 -f dot").env("CLICOLOR_FORCE", "1")).contains('\x1b'));
}

#[test]
fn ascii_output_is_ascii() {
    for arguments in ["5 --max-depth 3 --at 9 --returns", "stack 3", "stack 40 --at 999"] {
        assert!(run(&format!("{arguments} --ascii")).is_ascii(), "{arguments}");
    }
}

#[test]
fn wide_characters_keep_their_columns() {
    let wide = run("stack 3 --at 5 --rods 左,中,右");
    assert_eq!(
        wide.replace('左', "LL").replace('中', "MM").replace('右', "RR"),
        run("stack 3 --at 5 --rods LL,MM,RR")
    );
}

#[test]
fn the_stack_fits_80_columns_at_every_size() {
    for disks in 1..=64 {
        let alternating_bits = 0xAAAA_AAAA_AAAA_AAAB_u64 >> (64 - disks);
        let text = run(&format!("stack {disks} --at {alternating_bits}"));
        assert!(text.lines().all(|line| line.width() <= 80), "{text}");
    }
}
