//! The merged graph of a recording: one node for each distinct call, with how often it is made.

use foldhash::HashSet;
use itertools::Itertools;

use crate::analysis::same_call::SameCalls;
use crate::error::Error;
use crate::limit::Limit;
use crate::model::diagram::{Diagram, DiagramNode, Edge, Key};
use crate::model::{Face, Subject, Tint};
use crate::present::RecordedSubject;
use crate::present::labels::shared_inputs;
use crate::present::labels::wording::{IN_A_BOX, IN_A_SMALL_BOX, Wording, spaced};
use crate::recording::model::RecordedCall;
use crate::text::{Label, count, grouped, label};

/// More than these make a tangle in any layout.
const NODE_LIMIT: Limit = Limit { output: "a merged graph", most: 256, unit: "different call" };
const EDGE_LIMIT: Limit = Limit { output: "a merged graph", most: 1_024, unit: "arrow" };

pub(crate) fn diagram(subject: &RecordedSubject) -> Result<Diagram, Error> {
    let SameCalls { groups, arrows } = SameCalls::of(&subject.recording);
    NODE_LIMIT.check(groups.len() as u128)?;
    EDGE_LIMIT.check(arrows.len() as u128)?;
    let levels = levels(groups.len(), &arrows);
    let mut order: Vec<usize> = (0..groups.len()).collect();
    order.sort_by_key(|&group| levels[group]);
    let place = |group: usize| order.iter().position(|&other| other == group).unwrap_or(0);

    let wording = wording_for(subject, &groups);
    let names: Vec<String> = groups.iter().map(|calls| wording.call(calls[0]).plain()).collect();
    let has_twin = |group: usize| names.iter().filter(|&it| *it == names[group]).count() > 1;
    let nodes: Vec<DiagramNode> = order
        .iter()
        .map(|&group| DiagramNode {
            level: levels[group],
            face: face(subject, wording, &groups[group], has_twin(group)),
        })
        .collect();
    let looks = [
        (
            nodes.iter().any(|node| node.face.tint.is_some()),
            Key::Tint(Tint::Repeated),
            "made more than once",
        ),
        (nodes.iter().any(|node| node.face.folded), Key::Folded, "folded"),
    ];
    let captions = subject.captions();
    Ok(Diagram {
        title: subject.call_count(),
        description: captions.describe_merged(),
        legend: looks
            .into_iter()
            .filter(|(is_used, ..)| *is_used)
            .map(|(_, key, meaning)| (key, meaning.into()))
            .collect(),
        remarks: [remarks(subject, wording, &groups), captions.remarks].concat(),
        direction: subject.style.direction,
        arrowheads: true,
        work: None,
        depths: Vec::new(),
        nodes,
        edges: arrows
            .iter()
            .map(|&(from, to)| Edge { from: place(from), to: place(to), dashed: false })
            .collect(),
    })
}

/// Each node lies below all its callers, except where an arrow closes a cycle.
fn levels(nodes: usize, arrows: &[(usize, usize)]) -> Vec<usize> {
    /// No deeper than [`NODE_LIMIT`].
    fn visit(
        node: usize,
        arrows: &[(usize, usize)],
        is_seen: &mut [bool],
        finished: &mut Vec<usize>,
    ) {
        if !std::mem::replace(&mut is_seen[node], true) {
            arrows
                .iter()
                .filter(|arrow| arrow.0 == node)
                .for_each(|arrow| visit(arrow.1, arrows, is_seen, finished));
            finished.push(node);
        }
    }
    let (mut is_seen, mut finished) = (vec![false; nodes], Vec::new());
    (0..nodes).for_each(|node| visit(node, arrows, &mut is_seen, &mut finished));

    // A caller finishes after its callees, so an arrow to a node that is placed closes a cycle.
    let (mut levels, mut is_placed) = (vec![0; nodes], vec![false; nodes]);
    for caller in finished.into_iter().rev() {
        is_placed[caller] = true;
        for &(_, callee) in arrows.iter().filter(|&&(from, to)| from == caller && !is_placed[to]) {
            levels[callee] = levels[callee].max(levels[caller] + 1);
        }
    }
    levels
}

/// Data that changes goes by its name, unless two nodes would then read the same.
fn wording_for<'a>(subject: &'a RecordedSubject, groups: &[Vec<&RecordedCall>]) -> Wording<'a> {
    let columns = if subject.style.compact { IN_A_SMALL_BOX } else { IN_A_BOX };
    let by_name = Wording { is_in_context: false, ..subject.wording(columns) };
    let text_of = |call| spaced([by_name.call(call), by_name.outcome(call)]).plain();
    let texts: HashSet<String> = groups.iter().map(|calls| text_of(calls[0])).collect();
    Wording { names_changing_data: texts.len() == groups.len(), ..by_name }
}

/// Gives the data that the labels only name, and says why calls that look alike are drawn apart.
fn remarks(
    subject: &RecordedSubject,
    wording: Wording,
    groups: &[Vec<&RecordedCall>],
) -> Vec<String> {
    let mut remarks = shared_inputs::of_picture(subject, |_, shared| {
        wording.names_changing_data || !shared.changes
    });
    let calls = subject.recording.calls.iter();
    let mut inputs = calls.flat_map(|call| wording.facts.shared_inputs.of_call(call.index));
    if let Some(changing) =
        inputs.find(|it| it.changes && subject.wording(IN_A_BOX).names_input(it))
    {
        let name = wording.cut(&changing.parameter);
        remarks
            .push(format!("Two calls are the same only if {name} has not changed between them."));
    }
    if !groups.iter().filter_map(|calls| calls[0].start.signature()).all_unique() {
        let reason = "Calls with the same arguments are drawn apart if they may end differently.";
        remarks.push(reason.into());
    }
    remarks
}

/// A call `has_twin` if another node shows the same call, so that only its result can set it apart.
fn face(
    subject: &RecordedSubject,
    wording: Wording,
    calls: &[&RecordedCall],
    has_twin: bool,
) -> Face {
    let (compact, first) = (subject.style.compact, calls[0]);
    let times = calls.iter().filter(|call| !call.start.resumed).count() as u64;
    let outcome = if !compact || has_twin { wording.outcome(first) } else { Label::default() };

    let mut lines = wording.call_lines(first, !compact || subject.has_several_functions, |_| true);
    let last = lines.pop().unwrap_or_default();
    if last.columns() + outcome.columns() < IN_A_BOX {
        lines.push(spaced([last, outcome]));
    } else {
        lines.extend([last, outcome].into_iter().filter(|line| !line.is_empty()));
    }
    let cached = calls.iter().filter(|call| call.start.cached).count() as u64;
    let cached = (cached > 0).then(|| format!(" ({} cached)", grouped(cached)));
    lines.push(label!["×", grouped(times), cached.unwrap_or_default()]);
    let folded: u64 = calls
        .iter()
        .filter_map(|call| call.start.fold)
        .map(|fold| u64::from(fold.calls.saturating_sub(1)))
        .sum();
    lines.extend((folded > 0 && !compact).then(|| label![count(folded, "call"), " folded"]));
    Face {
        lines,
        tint: (times > 1).then_some(Tint::Repeated),
        folded: folded > 0,
        ..Face::default()
    }
}
