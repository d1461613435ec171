//! The drawing at one step.

use crate::canvas::CanvasView;
use crate::present::RecordedSubject;

impl RecordedSubject {
    /// Returns the drawing once so many events have happened, or `None` if the run draws nothing.
    pub(crate) fn drawing_at(&self, events: usize) -> Option<CanvasView<'_>> {
        let recording = &self.recording;
        let (drawing, last) = (&recording.drawing, recording.events.get(events.wrapping_sub(1)));
        if drawing.is_empty() {
            return None;
        }
        // What is set up before the first event is there from the start.
        let events = events.max(1);
        let drawn = drawing.drawn_within(events);
        let own = last.and_then(|it| recording.place_of(it).0).map(|it| recording.drawn_by(it));
        // The whole of a finished drawing has nothing to stand out from.
        let running =
            own.map(|it| it.start..drawn).filter(|it| it.len() < drawing.canvas.shapes.len());
        Some(CanvasView {
            canvas: &drawing.canvas,
            drawn,
            running: running.unwrap_or_default(),
            turtles: drawing.turtles_at(events),
        })
    }

    /// The last step also has what is drawn after the last event.
    pub(crate) fn finished_drawing(&self) -> Option<CanvasView<'_>> {
        self.drawing_at(usize::MAX)
    }
}
