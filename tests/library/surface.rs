//! Programs written against a release must keep working, so this file uses every public item.
//! Add to it; do not change what is here.

use hanoi_trace::{
    BaseCase, Call, CallTree, Direction, Doing, Error, Event, Format, Frame, IllegalMove, Moment,
    Move, Puzzle, Rod, Rods, Style, Totals, View, solve,
};

fn printed(tree: &CallTree, format: Format, style: &Style) -> Result<String, Error> {
    let mut out = Vec::new();
    let written = tree.write(format, style, &mut out);
    assert_eq!(written.is_err(), out.is_empty(), "a refusal writes nothing");
    written.map(|()| String::from_utf8(out).unwrap())
}

#[test]
fn a_tree_prints_in_every_format_with_every_choice() -> Result<(), Error> {
    let puzzle = Puzzle::new(3)?.with_names(["x", "y", "z"])?.with_route(Rod::Right, Rod::Left)?;
    let tree = CallTree::record(&puzzle, &View::default())?;
    let root = tree.root().frame();
    assert_eq!(
        (root.n(), root.from(), root.to(), root.aux()),
        (3, Rod::Right, Rod::Left, Rod::Middle)
    );
    assert_eq!(tree.puzzle(), &puzzle);

    let style =
        Style::new().with_call_text("f({n})")?.with_move_text("{from}{to}")?.with_stack_at(2);
    let style = style.with_returns(true).with_ascii(true).with_color(false);
    let style = style.with_compact(true).with_direction(Direction::Right).with_standalone(true);
    for (format, expected) in [
        (Format::Text, "+- return from f(3)"),
        (Format::Json, r#""root": {"n": 3"#),
        (Format::Jsonl, r#"{"event":"end"}"#),
        (Format::Dot, "rankdir=LR"),
        (Format::Mermaid, "flowchart LR"),
        (Format::Svg, "</svg>"),
        (Format::Tikz, r"\end{document}"),
    ] {
        assert!(printed(&tree, format, &style)?.contains(expected), "{format:?}");
    }
    assert!(matches!(
        printed(&tree, Format::Text, &style.with_stack_at(8)),
        Err(Error::Invalid(_))
    ));
    Ok(())
}

#[test]
fn each_kind_of_error_can_be_told_apart() -> Result<(), Error> {
    assert!(matches!(Puzzle::new(0), Err(Error::Invalid(_))));
    assert!(matches!(Moment::at(&Puzzle::new(3)?, 0), Err(Error::Invalid(_))));
    assert!(matches!(CallTree::record(&Puzzle::new(21)?, &View::all()), Err(Error::TooLarge(_))));
    let tree = CallTree::record(&Puzzle::new(3)?, &View::all())?;
    assert!(matches!(tree.write(Format::Json, &Style::new(), &mut [0; 8][..]), Err(Error::Io(_))));
    Ok(())
}

#[test]
fn an_error_from_the_consumer_stops_the_solver_at_once() -> Result<(), Error> {
    let mut received = 0;
    let stopped = solve(&Puzzle::new(64)?, &View::all(), |event| {
        received += 1;
        if let Event::Move(made) = event { Err(made.number()) } else { Ok(()) }
    });
    assert_eq!((stopped, received), (Err(1), 65));
    Ok(())
}

#[test]
fn no_disks_make_one_call_and_no_moves() -> Result<(), Error> {
    let tree = CallTree::record(&Puzzle::with_base_case(0, BaseCase::Zero)?, &View::all())?;
    assert!(tree.root().frame().moves().is_empty());
    assert_eq!((tree.root().own_move(), tree.puzzle().totals().calls()), (None, 1));
    Ok(())
}

#[test]
fn a_moment_gives_its_frames_and_rods() -> Result<(), Error> {
    let moment = Moment::at(&Puzzle::new(3)?, 5)?;
    let (frames, doings): (Vec<Frame>, Vec<Doing>) = moment.frames().unzip();
    assert_eq!(doings, [Doing::Second, Doing::First, Doing::Move]);
    assert_eq!((frames[2].depth(), frames[1].calls()), (3, 3));
    let made: Move = moment.current_move();
    assert_eq!((made.disk(), made.from(), made.to()), (1, Rod::Middle, Rod::Left));
    assert_eq!(Rod::ALL.map(|rod| moment.rods().disks(rod)), [[1], [2], [3]]);
    Ok(())
}

#[test]
fn rods_name_the_rule_that_a_move_breaks() -> Result<(), Error> {
    let mut rods = Rods::new(&Puzzle::new(2)?);
    assert_eq!(rods.move_top(Rod::Right, Rod::Left), Err(IllegalMove::EmptyRod));
    assert_eq!(rods.move_top(Rod::Left, Rod::Left), Err(IllegalMove::SameRod));
    let covered = rods.move_disk(2, Rod::Left, Rod::Right);
    assert!(matches!(covered, Err(IllegalMove::NotOnTop { disk: 2, top: 1, .. })));
    assert_eq!(rods.move_top(Rod::Left, Rod::Right), Ok(1));
    let crushing = rods.move_top(Rod::Left, Rod::Right);
    assert!(matches!(crushing, Err(IllegalMove::LargerOnSmaller { disk: 2, smaller: 1, .. })));
    Ok(())
}

#[test]
fn a_folded_tree_can_go_to_another_thread() -> Result<(), Error> {
    let (puzzle, view) = (Puzzle::new(3)?, View::all().with_max_depth(2)?.with_moves(1..=7)?);
    let kept = (CallTree::record(&puzzle, &view)?, Moment::at(&puzzle, 1)?, Style::new());
    let (tree, ..) = std::thread::spawn(move || kept).join().unwrap();
    let callees: [Option<&Call>; 2] = [tree.root().first(), tree.root().second()];
    assert_eq!(callees.map(|callee| callee.map(Call::is_folded)), [Some(true); 2]);
    let totals: Totals = puzzle.totals();
    assert_eq!((totals.moves(), totals.max_depth(), puzzle.base_case()), (7, 3, BaseCase::One));
    Ok(())
}
