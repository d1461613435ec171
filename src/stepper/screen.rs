//! The stepper's panes.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use super::state::{KEYS, Stepper, StepperMode};
use crate::model::{Code, CodeLine, FrameRow, Scene, Step, drawing_in_words};
use crate::text::{Accent, Label, Pen, count, label, last_lines, printable};
use crate::view::text::stack::output_heading;
use crate::view::text::{canvas, data, rods};

const SMALLEST: (u16, u16) = (40, 14);
/// The title and the longest pseudocode.
const CODE_ROWS: u16 = 8;
const LEAST_STACK_ROWS: u16 = 6;
const OUTPUT_ROWS: usize = 4;

pub(crate) fn draw(frame: &mut Frame, stepper: &Stepper) {
    let area = frame.area();
    let (step, pen) = (stepper.step(), stepper.subject.style().pen());
    let mut screen = Screen { frame, stepper, step, pen };
    if stepper.mode == StepperMode::Help {
        let line =
            |(keys, action)| format!("{keys:18}{action}").replace("UNIT", stepper.time_unit.noun());
        screen.pane(area, "Keys (any key goes back)", KEYS.map(line).map(Line::from).into());
    } else if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let advice = Line::from("Enlarge the window for the panes; q quits.");
        screen.wrapped(area, [screen.sentences(), vec![advice]].concat());
    } else {
        screen.panes(area);
    }
}

struct Screen<'a, 'buffer> {
    frame: &'a mut Frame<'buffer>,
    stepper: &'a Stepper,
    step: Step<'a>,
    pen: Pen,
}

impl Screen<'_, '_> {
    fn panes(&mut self, area: Rect) {
        let story_rows = 4 + self.stepper.notes.len().min(3) as u16;
        let [counters, middle, story, status] =
            Layout::vertical([Length(2), Fill(1), Length(story_rows), Length(1)]).areas(area);
        let [main_count, second_count, depth] = self.step.counters.clone();
        self.wrapped(
            counters,
            vec![Line::from(main_count).bold(), Line::from(format!("{second_count}; {depth}"))],
        );

        let scene = self.scene(middle);
        let scene_rows = scene.as_ref().map_or(0, |(_, lines)| lines.len() as u16 + 1);
        let [upper, lower] = Layout::vertical([Fill(1), Length(scene_rows)]).areas(middle);
        if let Some((title, lines)) = scene {
            self.pane(lower, title, lines);
        }
        let upper = self.drawing(upper);
        let data = data::lines(&self.step.data, self.pen, upper.width.into());
        let data_rows = if data.is_empty() { 0 } else { data.len() as u16 + 1 };
        let data_rows = data_rows.min(upper.height.saturating_sub(LEAST_STACK_ROWS));
        let [upper, data_area] = Layout::vertical([Fill(1), Length(data_rows)]).areas(upper);
        self.data(data_area, &data);
        self.stack_and_code(upper);
        let story = self.rule(story, "Now");
        self.wrapped(story, self.sentences());
        self.wrapped(status, vec![Line::from(self.status())]);
    }

    /// It takes at most half of the area, and gives back the rest.
    fn drawing(&mut self, area: Rect) -> Rect {
        let Some(view) = &self.step.drawing else { return area };
        let rows = canvas::lines(view, self.pen, area.width.into(), (area.height / 2).into());
        let [rest, own] = Layout::vertical([Fill(1), Length(rows.len() as u16 + 1)]).areas(area);
        self.pane(own, &drawing_in_words(view), rows.iter().map(|row| self.line(row)).collect());
        rest
    }

    fn data(&mut self, area: Rect, rows: &[Label]) {
        let title = match rows.len().saturating_sub(area.height.saturating_sub(1).into()) {
            0 => "Data".into(),
            hidden => format!("Data ({} in a taller window)", count(hidden as u64, "more line")),
        };
        self.pane(area, &title, rows.iter().map(|row| self.line(row)).collect());
    }

    fn stack_and_code(&mut self, area: Rect) {
        let Code { lines: code, is_pseudocode } = &self.stepper.code;
        let Some(widest) = code.iter().map(|line| numbered(line).columns() + 1).max() else {
            return self.stack(area);
        };
        let fifths = if *is_pseudocode { 2 } else { 3 };
        let width = widest.min(usize::from(area.width) * fifths / 5) as u16;
        let [left, right] = Layout::horizontal([Fill(1), Length(width)]).spacing(1).areas(area);
        self.stack(left);

        let window = self.step.code_window(code.len(), area.height.saturating_sub(1).into());
        let line = |index: usize| {
            let mut text = numbered(&code[index]);
            if !is_pseudocode {
                text = text.shortened(usize::from(width).saturating_sub(1), self.pen.dots());
            }
            // In reverse video, each colour would become a background of its own.
            if self.step.line == Some(index) {
                Line::from(format!("{}{}", self.pen.glyph("►", ">"), text.plain())).reversed()
            } else {
                self.line(&label![" ", text])
            }
        };
        let title = self.step.file.map_or("Code".into(), printable);
        self.pane(right, &title, window.map(line).collect());
    }

    /// A stack deeper than the pane is scrolled to its top, the running frame.
    fn stack(&mut self, area: Rect) {
        let digits = self.stepper.max_depth.to_string().len();
        let [call_columns, resume_columns] = self.stepper.frame_columns;
        let fits_one_line = digits + call_columns + resume_columns + 2 <= area.width.into();

        let frames = &self.step.frames;
        let rows_of = |frame: &FrameRow| {
            let number = frame.depth.map(|depth| depth.to_string()).unwrap_or_default();
            let call = label![format!("{number:>digits$} "), frame.call.padded(call_columns)];
            let resume = Label::joined(
                [frame.now.clone(), frame.next.clone()],
                self.pen.glyph(" → ", " > "),
            );
            let standing = if frame.statement.is_empty() { &resume } else { &frame.statement };
            let is_bare = standing.is_empty();
            let standing = label![" ", standing];
            let below = |line: &Label| label![" ".repeat(digits + 2), line];
            let is_short = call.columns() + standing.columns() <= area.width.into();
            let mut rows = if is_bare || fits_one_line && is_short {
                vec![label![call, standing]]
            } else {
                vec![call, below(&standing)]
            };
            let variables =
                frame.variable_lines(usize::from(area.width).saturating_sub(digits + 3));
            rows.extend(variables.iter().map(|line| below(&label![" ", line])));
            rows
        };
        let leaving = self.step.leaving.iter().flat_map(rows_of);
        let mut lines: Vec<Line> = leaving.map(|row| self.line(&row).dim()).collect();
        let mut shown = &frames[frames.len()..];
        for (place, frame) in frames.iter().enumerate().rev() {
            let (rows, is_running) = (rows_of(frame), shown.is_empty());
            if !is_running && lines.len() + rows.len() >= area.height.into() {
                break;
            }
            let line = |row| if is_running { self.line(row).bold() } else { self.line(row) };
            lines.splice(..0, rows.iter().map(line));
            shown = &frames[place..];
        }
        let outermost =
            frames[..frames.len() - shown.len()].iter().rev().find_map(|frame| frame.depth);
        let title = match shown
            .first()
            .and_then(|frame| frame.depth)
            .map(|depth| depth - 1)
            .or(outermost)
        {
            None | Some(0) => "Stack".into(),
            Some(hidden) => format!("Stack ({hidden} more outside these)"),
        };
        self.pane(area, &title, lines);
    }

    /// The pane's title and lines. The rods are drawn if `area` has room for that below the code.
    fn scene(&self, area: Rect) -> Option<(&'static str, Vec<Line<'static>>)> {
        let (columns, rows) = (area.width.into(), area.height.saturating_sub(CODE_ROWS + 1));
        match &self.step.scene {
            Scene::Rods { puzzle, rods, moved } => {
                let picture =
                    rods::drawn(puzzle, rods, moved.map(|made| made.disk), self.pen, columns);
                Some(match picture.filter(|picture| picture.len() <= rows.into()) {
                    Some(picture) => {
                        ("Rods", picture.iter().map(|row| self.line(row).centered()).collect())
                    }
                    None => {
                        let list = rods::listed(puzzle, rods, columns);
                        ("Rods, bottom disk first", list.iter().map(|row| self.line(row)).collect())
                    }
                })
            }
            Scene::Output(printed) => {
                let rows = OUTPUT_ROWS.min(rows.max(1).into());
                let mut lines = last_lines(printed, rows, columns, self.pen.dots());
                lines.resize(rows, String::new());
                Some((output_heading(printed, rows), lines.into_iter().map(Line::from).collect()))
            }
            Scene::Empty => None,
        }
    }

    fn sentences(&self) -> Vec<Line<'static>> {
        if let StepperMode::GoTo { problem: Some(problem), .. } = &self.stepper.mode {
            return vec![Line::from(problem.clone()).bold()];
        }
        let [happened, upcoming] = &self.step.story;
        let notes = self.stepper.notes.iter().map(|note| Line::from(note.clone()).dim());
        [self.line(happened).bold(), self.line(upcoming)].into_iter().chain(notes).collect()
    }

    fn status(&self) -> String {
        let unit = self.stepper.time_unit.noun();
        if let StepperMode::GoTo { typed, .. } = &self.stepper.mode {
            return format!("Go to {unit}: {typed}_   (Enter goes, Esc cancels)");
        }
        let [step, movement] = self.pen.glyph(["← →", "↑ ↓"], ["Right", "Down"]);
        let (play, speed) =
            (if self.stepper.is_playing { "pause" } else { "play" }, self.stepper.steps_a_second());
        // An ordinary terminal has no room for both keys.
        let other_key = match self.stepper.subject.by_lines() {
            None => "g go",
            Some(_) if self.stepper.is_by_lines => "l calls",
            Some(_) => "l lines",
        };
        format!(
            "{step} step  {movement} {unit}  o over  u out  {other_key}  Space {play} ({speed}/s)  ? help  q quit"
        )
    }

    fn pane(&mut self, area: Rect, title: &str, lines: Vec<Line>) {
        let inside = self.rule(area, title);
        self.frame.render_widget(Paragraph::new(lines), inside);
    }

    /// Draws a titled line across the top, and gives what is left below it.
    fn rule(&mut self, area: Rect, title: &str) -> Rect {
        let [top, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let dash = self.pen.glyph("─", "-");
        let tail = dash.repeat(usize::from(area.width).saturating_sub(title.width() + 3));
        self.frame.render_widget(
            Line::from(vec![dash.dim(), format!(" {title} ").into(), tail.dim()]),
            top,
        );
        rest
    }

    fn wrapped(&mut self, area: Rect, lines: Vec<Line>) {
        self.frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }), area);
    }

    fn line(&self, label: &Label) -> Line<'static> {
        let span = |(text, accent): (&str, Option<Accent>)| match self.pen.color_of(accent) {
            Some(code) => text.to_string().fg(Color::Indexed(code)),
            None => Span::from(text.to_string()),
        };
        label.spans().map(span).collect()
    }
}

fn numbered(line: &CodeLine) -> Label {
    let number = line.number.map(|number| format!("{number:3} ")).unwrap_or_default();
    label![number, " ".repeat(line.indent), line.text]
}
