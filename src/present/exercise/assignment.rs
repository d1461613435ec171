//! What an exercise gives the student to start from: the source, the root calls and their data.

use super::blanks::Mask;
use super::{handout, stack_data};
use crate::analysis::changes::is_new_at_root;
use crate::model::picture::{DataPane, Picture};
use crate::model::worksheet::{Assignment, Topic};
use crate::present::RecordedSubject;
use crate::present::labels::shared_inputs::{self, InputLine, InputLines};
use crate::present::labels::wording::{IN_A_BOX, IN_A_LINE, Wording};
use crate::recording::model::RecordedCall;
use crate::text::label;

pub(crate) fn of(subject: &RecordedSubject, topic: Topic) -> Assignment {
    let recording = &subject.recording;
    let calls: Vec<&RecordedCall> = match topic {
        Topic::Tree => recording.calls.iter().collect(),
        Topic::Stack => subject
            .stack_at(subject.moment().events - 1, false)
            .calls
            .iter()
            .map(|&it| &recording.calls[it])
            .collect(),
    };
    let wording = Wording { keeps_values_whole: true, ..subject.wording(IN_A_BOX) };
    let (mut lines, mut input, mut data) =
        (InputLines::new(subject), Vec::new(), DataPane::default());
    // Each root call stands below the data that it starts from.
    for calls in calls.chunk_by(|_, next| next.parent.is_some() || next.start.resumed) {
        let root = calls[0];
        let mut inputs: Vec<InputLine> =
            calls.iter().flat_map(|it| lines.for_a_sheet(it)).collect();
        if input.is_empty() {
            data = linked_data(subject, root);
            draw_grids(subject, root, &mut inputs, &mut data);
        } else if has_new_linked_data(subject, root) {
            let with_own_key =
                |it: Picture| Picture { key: format!("{} {}", it.key, root.index), ..it };
            data.pictures.extend(linked_data(subject, root).pictures.into_iter().map(with_own_key));
        }
        input.extend(inputs.iter().map(InputLine::to_string));
        input.extend((!root.start.resumed).then(|| wording.call(root).plain()));
    }
    Assignment { code: handout::lines(recording, subject.style.exercise.is_none()), input, data }
}

/// A lone new node needs no picture, since the label has its values.
fn has_new_linked_data(subject: &RecordedSubject, root: &RecordedCall) -> bool {
    let (recording, nodes) = (&subject.recording, &subject.facts().nodes);
    let Some(moment) = recording.data_around(root.index)[0] else { return false };
    recording.parameters(root.index).iter().any(|(_, value)| {
        moment.reached_from([value]).into_iter().filter(|&id| nodes.has(id)).count() > 1
            && is_new_at_root(recording, root.index, value)
    })
}

/// A maze is hard to follow as one line, so its picture takes the place of that line.
fn draw_grids(
    subject: &RecordedSubject,
    root: &RecordedCall,
    inputs: &mut Vec<InputLine>,
    data: &mut DataPane,
) {
    let (stack, unrounded) = ([root.index], subject.wording(IN_A_LINE));
    let Some(context) = subject.context(root.life.start, &stack, unrounded) else { return };
    for grid in subject.pictures().whole_grids(&context) {
        if let Some(line) = inputs.iter().position(|it| it.name == grid.key) {
            inputs.remove(line);
            data.pictures.push(grid);
        }
    }
}

/// Makes the data pane of a stack that is an exercise. On paper, the inputs stand at the top instead.
pub(crate) fn beside_a_stack(
    subject: &RecordedSubject,
    stack: &[usize],
    event: usize,
    mask: &Mask,
) -> DataPane {
    let Some(root) = stack.first().map(|&root| &subject.recording.calls[root]) else {
        return DataPane::default();
    };
    let mut pane = DataPane::default();
    if subject.style.paper.is_none() {
        let inputs = shared_inputs::of_sheet(
            subject,
            stack.iter().map(|&call| &subject.recording.calls[call]),
        );
        pane = linked_data(subject, root);
        pane.lines =
            inputs.iter().map(|input| label!["At the start, ", input.to_string()]).collect();
        if !pane.pictures.is_empty() {
            pane.lines.push(label!["The nodes are drawn as they are at the start."]);
        }
    }
    let start = subject.context(root.life.start, &stack[..1], mask.wording);
    let now = subject.context(event, stack, mask.wording);
    if let Some((start, now)) = start.zip(now).filter(|_| mask.asks_for_data()) {
        let questions = stack_data::questions(&start, &now, mask);
        pane.pictures.extend(questions.pictures);
        pane.lines.splice(..0, questions.lines);
    }
    pane
}

fn linked_data(subject: &RecordedSubject, root: &RecordedCall) -> DataPane {
    let stack = [root.index];
    let context = subject.context(root.life.start, &stack, subject.wording(IN_A_BOX));
    DataPane {
        pictures: context.map(|it| subject.pictures().linked(&it)).unwrap_or_default(),
        ..DataPane::default()
    }
}
