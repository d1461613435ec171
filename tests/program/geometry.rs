//! No two boxes overlap, and everything lies on the canvas. Real text is measured in `browser`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roxmltree::Node;

use crate::support::run;

/// Left, top, right and bottom.
type Bounds = [f64; 4];

fn numbers(text: &str) -> Vec<f64> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != '-')
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// A point of an element, through the `translate(x y) scale(s)` of each group around it.
fn on_canvas(node: Node, point: [f64; 2]) -> [f64; 2] {
    let transforms = node.ancestors().filter_map(|group| group.attribute("transform")).map(numbers);
    transforms.fold(point, |[x, y], transform| {
        [transform[0] + transform[2] * x, transform[1] + transform[2] * y]
    })
}

fn are_apart(a: &Bounds, b: &Bounds) -> bool {
    a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]
}

pub(crate) fn assert_tidy(svg: &str) {
    assert_placed(svg, are_apart);
}

/// Allows a box wholly inside an earlier one, such as a bar in its cell or a grid in a call's box.
pub(crate) fn assert_tidy_or_nested(svg: &str) {
    assert_placed(svg, |a, b| {
        are_apart(a, b) || (b[0] <= a[0] && b[1] <= a[1] && a[2] <= b[2] && a[3] <= b[3])
    });
}

/// `fits` must hold of each box and each box that is drawn before it.
fn assert_placed(svg: &str, fits: fn(&Bounds, &Bounds) -> bool) {
    let document = roxmltree::Document::parse(svg).unwrap();
    let canvas = numbers(document.root_element().attribute("viewBox").unwrap());
    let assert_inside = |[x, y]: [f64; 2]| {
        assert!((0.0..=canvas[2]).contains(&x) && (0.0..=canvas[3]).contains(&y), "{x},{y}")
    };
    let mut boxes: Vec<Bounds> = Vec::new();
    for node in document.descendants() {
        let get = |name| node.attribute(name).unwrap().parse::<f64>().unwrap();
        match node.tag_name().name() {
            "rect" if node.attribute("class") == Some("paper") => {
                assert_eq!([get("width"), get("height")], canvas[2..])
            }
            "rect" => {
                let [left, top] = on_canvas(node, [get("x"), get("y")]);
                let [right, bottom] =
                    on_canvas(node, [get("x") + get("width"), get("y") + get("height")]);
                assert!(left < right && top < bottom);
                [[left, top], [right, bottom]].into_iter().for_each(assert_inside);
                // An outline lies on its cell, and neighbouring cells share an edge, which is rounded.
                if !node.attribute("class").unwrap().ends_with("outline") {
                    boxes.push([left + 0.1, top + 0.1, right - 0.1, bottom - 0.1]);
                }
            }
            "path" => numbers(node.attribute("d").unwrap())
                .chunks(2)
                .for_each(|p| assert_inside(on_canvas(node, [p[0], p[1]]))),
            "text" => assert_inside(on_canvas(node, [get("x"), get("y")])),
            _ => {}
        }
    }
    for (index, a) in boxes.iter().enumerate() {
        for b in &boxes[..index] {
            assert!(fits(a, b), "{a:?} overlaps {b:?}");
        }
    }
    for part in ["title", "desc"] {
        assert!(
            document.descendants().any(|node| node.has_tag_name(part) && node.text().is_some()),
            "no {part}"
        );
    }
}

fn figures() -> impl Strategy<Value = String> {
    let names = prop::array::uniform3("[a-zW柱]{0,31}")
        .prop_map(|[a, b, c]| format!("--rods A{a},B{b},C{c}"));
    let run = (
        prop_oneof![1..=6u32, 1..=64u32],
        any::<u64>(),
        0..12u64,
        1..7u32,
        0..=1u8,
        prop::option::of(names),
    );
    (run, 0..4u8, any::<[bool; 4]>()).prop_map(
        |((disks, seed, span, depth, base, rods), kind, [compact, right, marked, by_depth])| {
            let last = u64::MAX >> (64 - disks);
            let k = seed % last + 1;
            let flag =
                |given: bool, option: &str| if given { option.to_string() } else { String::new() };
            let part = if by_depth {
                format!("--max-depth {depth}")
            } else {
                format!("--moves {k}..{}", k.saturating_add(span).min(last))
            };
            let (shape, at) = (
                flag(compact, "--compact ") + &flag(right, "--direction right"),
                flag(marked, &format!("--at {k}")),
            );
            let figure = match kind {
                0 => format!("trace {disks} {part} {at} {shape}"),
                1 => format!("trace {disks} --merged {} {shape}", flag(by_depth, &part)),
                2 => format!("timeline {disks} {part} {at}"),
                _ => format!("stack {disks} --at {k}"),
            };
            format!("{figure} --base-case {base} {} -f svg", rods.unwrap_or_default())
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_figure_is_tidy(arguments in figures()) {
        assert_tidy(&run(&arguments));
    }
}

#[test]
fn whole_runs_and_the_smallest_ones_are_tidy() {
    for arguments in [
        "8",
        "timeline 9",
        "0 --base-case 0",
        "0 --base-case 0 --merged",
        "timeline 0 --base-case 0",
    ] {
        assert_tidy(&run(&format!("{arguments} -f svg")));
    }
    for disks in 1..=64 {
        assert_tidy(&run(&format!("growth {disks} --base-case {} --measure -f svg", disks % 2)));
    }
}
