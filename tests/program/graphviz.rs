use crate::support::{AWKWARD_RODS, rods_option, run, succeed, svg_texts, tool};

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_any_name_intact() {
    for names @ [from, aux, to] in AWKWARD_RODS {
        let dot = run(&format!("2 -f dot --at 1 {}", rods_option(names)));
        let texts = svg_texts(&succeed(tool("dot -Tsvg").write_stdin(dot)));
        assert!(texts.contains(&format!("hanoi(2, {from}, {to}, {aux})")), "{texts:?}");
        assert!(texts.contains(&format!("#3 {aux}→{to}")), "{texts:?}");
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_keeps_the_leaves_in_call_order() {
    for (direction, column, sign) in [("--direction down", 2, 1.0), ("--direction right", 3, -1.0)]
    {
        let layout =
            succeed(tool("dot -Tplain").write_stdin(run(&format!("5 -f dot {direction}"))));
        let leaves = layout.lines().filter(|line| line.contains("\"hanoi(1,"));
        let places: Vec<f64> = leaves
            .map(|line| sign * line.split(' ').nth(column).unwrap().parse::<f64>().unwrap())
            .collect();
        assert!(places.len() == 16 && places.is_sorted(), "{direction}: {places:?}");
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_large_graphs() {
    for (arguments, nodes) in
        [("64 --merged", 189), ("64 --moves 2^63+1 --compact", 127), ("11", 2047)]
    {
        let dot = run(&format!("{arguments} -f dot {}", rods_option(AWKWARD_RODS[0])));
        assert_eq!(
            succeed(tool("dot -Tsvg").write_stdin(dot)).matches("class=\"node\"").count(),
            nodes
        );
    }
}
