use hanoi_trace::Rod::{Left, Middle, Right};
use hanoi_trace::{IllegalMove, Puzzle, Rods};

#[test]
fn each_broken_rule_is_named_and_changes_nothing() {
    let mut rods = Rods::new(&Puzzle::new(3).unwrap());
    rods.move_top(Left, Right).unwrap();
    let before = rods.clone();

    assert_eq!(rods.move_top(Middle, Left), Err(IllegalMove::EmptyRod));
    assert_eq!(rods.move_top(Left, Left), Err(IllegalMove::SameRod));
    assert!(matches!(
        rods.move_top(Left, Right),
        Err(IllegalMove::LargerOnSmaller { disk: 2, smaller: 1, .. })
    ));
    for not_on_top in [0, 1, 3, 65, u32::MAX] {
        let refusal = rods.move_disk(not_on_top, Left, Middle);
        assert!(
            matches!(refusal, Err(IllegalMove::NotOnTop { disk, top: 2, .. }) if disk == not_on_top)
        );
    }
    assert_eq!(rods, before);
}
