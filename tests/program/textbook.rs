//! Published listings, byte for byte.

use crate::support::run;

const FOUR_DISKS: &str = "1AB 2AC 1BC 3AB 1CA 2CB 1AB 4AC 1BC 2BA 1CA 3BC 1AB 2AC 1BC";

fn listing(moves: &str, line: impl Fn(&str, &str, &str) -> String) -> String {
    moves.split(' ').map(|entry| line(&entry[..1], &entry[1..2], &entry[2..]) + "\n").collect()
}

#[test]
fn four_disks_in_the_default_wording() {
    let expected = listing(FOUR_DISKS, |disk, from, to| {
        format!("Move disk {disk} from rod {from} to rod {to}")
    });
    assert_eq!(run("moves 4"), expected);
}

#[test]
fn four_disks_with_base_case_0_and_a_total() {
    let expected = listing(FOUR_DISKS, |disk, from, to| format!("Move {disk} From {from} To {to}"))
        + "total = 15\n";
    assert_eq!(
        run("moves 4 --base-case 0 --move-text 'Move {disk} From {from} To {to}' --total"),
        expected
    );
}

#[test]
fn other_rods_and_targets() {
    assert_eq!(
        run("moves 2 --rods 1,2,3 --to 2 --move-text {disk}:{from}→{to}"),
        "1:1→3\n2:1→2\n1:3→2\n"
    );
    assert_eq!(
        run("moves 3 --to B --move-text {disk}{from}{to}"),
        "1AB\n2AC\n1BC\n3AB\n1CA\n2CB\n1AB\n"
    );
    assert_eq!(
        run("moves 1 --rods 'left, middle, right' --from right --to left --move-text {from}-{to}"),
        "right-left\n"
    );
}

#[test]
fn a_window_cuts_the_list_strictly() {
    assert_eq!(
        run("moves 4 --moves 9..10 --move-text '{number}. {{{disk}}} {number}'"),
        "9. {1} 9\n10. {2} 10\n"
    );
    assert_eq!(
        run("moves 64 --moves 2^64-1 --move-text '{number} {disk}{from}{to}'"),
        "18446744073709551615 1BC\n"
    );
    assert_eq!(run("moves 0 --base-case 0 --total"), "total = 0\n");
}

/// Without numbers, the moves of a whole call are copied as one block. With them, none is.
#[test]
fn copied_blocks_give_the_same_moves_as_single_lines() {
    for base_case in [0, 1] {
        for (disks, window) in [
            (7, "1.."),
            (8, "1.."),
            (9, "1.."),
            (11, "1.."),
            (11, "256..1024"),
            (11, "300..310"),
            (11, "2..2046"),
            (64, "2^64-999.."),
        ] {
            let list = |text: &str| {
                run(&format!(
                    "moves {disks} --to B --base-case {base_case} --moves {window} --move-text '{text}'"
                ))
            };
            let numbered = list("{number}:{disk}{from}{to}");
            let (numbers, moves): (Vec<_>, Vec<_>) =
                numbered.lines().map(|line| line.split_once(':').unwrap()).unzip();
            assert_eq!(list("{disk}{from}{to}").lines().collect::<Vec<_>>(), moves);
            assert!(
                numbers
                    .windows(2)
                    .all(|pair| pair[0].parse::<u64>().unwrap() + 1
                        == pair[1].parse::<u64>().unwrap())
            );
        }
    }
}
