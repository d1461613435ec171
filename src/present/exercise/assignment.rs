//! What an exercise gives the student to start from: the source, the root calls and their data.

use super::blanks::Mask;
use super::{handout, stack_data};
use crate::model::picture::DataPane;
use crate::model::worksheet::{Assignment, Topic};
use crate::present::Recorded;
use crate::present::labels::shared_inputs::{self, InputLine};
use crate::present::labels::wording::{IN_A_BOX, IN_A_LINE, Wording};
use crate::recording::model::RecordedCall;
use crate::text::label;

pub(crate) fn of(subject: &Recorded, topic: Topic) -> Assignment {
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
    let roots = calls.iter().filter(|call| call.parent.is_none() && !call.start.resumed);
    let roots = roots.map(|call| wording.call(call).plain());
    let mut inputs = shared_inputs::of_sheet(subject, calls.iter().copied());
    let mut data = DataPane::default();
    if let Some(root) = calls.first() {
        data = linked_data(subject, root);
        draw_grids(subject, root, &mut inputs, &mut data);
    }
    Assignment {
        code: handout::lines(recording, subject.style.exercise.is_none()),
        input: inputs.iter().map(InputLine::to_string).chain(roots).collect(),
        data,
    }
}

/// A maze is hard to follow as one line, so its picture takes the place of that line.
fn draw_grids(
    subject: &Recorded,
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
    subject: &Recorded,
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

fn linked_data(subject: &Recorded, root: &RecordedCall) -> DataPane {
    let stack = [root.index];
    let context = subject.context(root.life.start, &stack, subject.wording(IN_A_BOX));
    DataPane {
        pictures: context.map(|it| subject.pictures().linked(&it)).unwrap_or_default(),
        ..DataPane::default()
    }
}
