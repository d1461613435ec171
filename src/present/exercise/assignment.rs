//! What an exercise gives the student to start from: the source, the root calls and their data.

use super::{data_blanks, handout};
use crate::model::exercise::{BlankKind, Blanks};
use crate::model::picture::DataPane;
use crate::model::worksheet::{Assignment, Topic};
use crate::present::Recorded;
use crate::present::labels::shared_inputs;
use crate::present::labels::wording::{IN_A_BOX, Wording};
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
    let mut assignment = Assignment {
        code: handout::lines(recording, subject.style.exercise.is_none()),
        input: shared_inputs::of_sheet(subject, calls.iter().copied())
            .into_iter()
            .chain(roots)
            .collect(),
        data: calls.first().map(|root| linked_data(subject, root)).unwrap_or_default(),
    };
    if let Some(root) = calls.first() {
        draw_given_grids(subject, root, &mut assignment);
    }
    assignment
}

/// A maze is hard to follow as one line, so its picture takes the place of that line.
fn draw_given_grids(subject: &Recorded, root: &RecordedCall, assignment: &mut Assignment) {
    let (stack, as_it_is) = ([root.index], |text: &str| text.to_string());
    let Some(context) = subject.context(root.life.start, &stack, &as_it_is) else { return };
    for grid in subject.pictures().whole_grids(&context) {
        let start_of_line = format!("{} = ", grid.key);
        if let Some(line) = assignment.input.iter().position(|it| it.starts_with(&start_of_line)) {
            assignment.input.remove(line);
            assignment.data.pictures.push(grid);
        }
    }
}

/// The data pane of a stack that is an exercise. On paper, the givens stand at the top instead.
pub(crate) fn beside_a_stack(
    subject: &Recorded,
    stack: &[usize],
    event: usize,
    blanks: &Blanks,
) -> DataPane {
    let Some(root) = stack.first().map(|&root| &subject.recording.calls[root]) else {
        return DataPane::default();
    };
    let mut pane = DataPane::default();
    if subject.style.paper.is_none() {
        let givens = shared_inputs::of_sheet(
            subject,
            stack.iter().map(|&call| &subject.recording.calls[call]),
        );
        pane = linked_data(subject, root);
        pane.lines = givens.iter().map(|given| label!["At the start, ", given]).collect();
    }
    let wording = subject.wording(IN_A_BOX);
    let format_value = |text: &str| wording.finished(text).into_owned();
    let contexts = subject
        .context(root.life.start, &stack[..1], &format_value)
        .zip(subject.context(event, stack, &format_value));
    if let Some((start, now)) = contexts.filter(|_| blanks.hides(BlankKind::Data)) {
        let covers = data_blanks::beside_a_stack(subject.pictures(), &start, &now, wording, blanks);
        pane.pictures.extend(covers.pictures);
        pane.lines.splice(..0, covers.lines);
    }
    pane
}

fn linked_data(subject: &Recorded, root: &RecordedCall) -> DataPane {
    let (wording, stack) = (subject.wording(IN_A_BOX), [root.index]);
    let format_value = |text: &str| wording.finished(text).into_owned();
    let context = subject.context(root.life.start, &stack, &format_value);
    DataPane {
        pictures: context.map(|it| subject.pictures().linked(&it)).unwrap_or_default(),
        lines: Vec::new(),
    }
}
