//! The stepper's panes.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use super::state::{KEYS, Mode, Stepper};
use crate::puzzle::Rod;
use crate::render::pen::ROD_COLORS;
use crate::render::wording::resume_point;
use crate::render::{Label, Pen, Setting, Wording, label, narration, rods};
use crate::trace::Event;

const SMALLEST: (u16, u16) = (40, 14);
/// The title and the longest pseudocode.
const CODE_ROWS: u16 = 8;
/// The widest resume point: `1st returned → move disk 64`.
const RESUME_COLUMNS: usize = 27;

pub(super) fn draw(frame: &mut Frame, stepper: &Stepper) {
    let wording = Wording::new(&stepper.puzzle, &stepper.style, Setting::Prose);
    let area = frame.area();
    let mut screen = Screen { frame, stepper, wording, pen: Pen::new(&stepper.style) };
    if stepper.mode == Mode::Help {
        let keys = KEYS.iter().map(|(keys, action)| Line::from(format!("{keys:18}{action}")));
        screen.pane(area, "Keys (any key goes back)", keys.collect());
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
    wording: Wording<'a>,
    pen: Pen,
}

impl Screen<'_, '_> {
    fn panes(&mut self, area: Rect) {
        let [counters, middle, story, status] =
            Layout::vertical([Length(2), Fill(1), Length(4), Length(1)]).areas(area);
        let (rods_title, rods) = self.rods(middle);
        let [upper, lower] =
            Layout::vertical([Fill(1), Length(rods.len() as u16 + 1)]).areas(middle);
        let code = self.code();
        let code_width =
            code.iter().map(Line::width).max().unwrap_or(0).min(usize::from(area.width) * 2 / 5);
        let [left, right] =
            Layout::horizontal([Fill(1), Length(code_width as u16)]).spacing(1).areas(upper);

        let [moves, calls, depth] = narration::counters(&self.stepper.puzzle, &self.stepper.step);
        self.wrapped(
            counters,
            vec![Line::from(moves).bold(), Line::from(format!("{calls}; {depth}"))],
        );
        self.stack(left);
        self.pane(right, "Code", code);
        self.pane(lower, rods_title, rods);
        let story = self.rule(story, "Now");
        self.wrapped(story, self.sentences());
        self.wrapped(status, vec![Line::from(self.status())]);
    }

    /// A stack deeper than the pane is scrolled to its top, the running frame.
    fn stack(&mut self, area: Rect) {
        let puzzle = &self.stepper.puzzle;
        let digits = puzzle.totals().max_depth().to_string().len();
        let routes = Rod::ALL
            .into_iter()
            .flat_map(|from| Rod::ALL.map(|to| (from, to)))
            .filter(|(from, to)| from != to);
        let call_columns = routes
            .map(|(from, to)| self.wording.call_of(puzzle.disks(), from, to).columns())
            .max()
            .unwrap_or(0);
        let fits_one_line = digits + call_columns + RESUME_COLUMNS + 2 <= area.width.into();

        let frames: Vec<_> = self.stepper.step.frames().collect();
        let room = usize::from(area.height.saturating_sub(1)) / if fits_one_line { 1 } else { 2 };
        let hidden = frames.len().saturating_sub(room);
        let mut lines = Vec::new();
        for (index, &(frame, phase)) in frames.iter().enumerate().skip(hidden) {
            let (now, next) = resume_point(frame, phase);
            let call = label![
                format!("{:digits$} ", frame.depth()),
                self.wording.call(frame).padded(call_columns)
            ];
            let resume = label![" ", now, self.pen.glyph(" → ", " > "), next];
            let rows = if fits_one_line {
                vec![label![call, resume]]
            } else {
                vec![call, label![" ".repeat(digits + 2), resume]]
            };
            let is_running = index + 1 == frames.len();
            lines.extend(
                rows.iter()
                    .map(|row| if is_running { self.line(row).bold() } else { self.line(row) }),
            );
        }
        let title = if hidden == 0 {
            "Stack".into()
        } else {
            format!("Stack ({hidden} more outside these)")
        };
        self.pane(area, &title, lines);
    }

    fn code(&self) -> Vec<Line<'static>> {
        let current = narration::current_line(&self.stepper.puzzle, &self.stepper.step);
        let line = |(index, (level, text)): (usize, (usize, String))| {
            let text = "  ".repeat(level) + &text;
            if current == Some(index) {
                Line::from(format!("{}{text}", self.pen.glyph("►", ">"))).reversed()
            } else {
                Line::from(format!(" {text}"))
            }
        };
        narration::code(&self.wording).into_iter().enumerate().map(line).collect()
    }

    /// The pane's title and lines: a picture if `area` has room for one below the code.
    fn rods(&self, area: Rect) -> (&'static str, Vec<Line<'static>>) {
        let (puzzle, step) = (&self.stepper.puzzle, &self.stepper.step);
        let moved = if let Some(Event::Move(made)) = step.event { Some(made.disk) } else { None };
        let rows = area.height.saturating_sub(CODE_ROWS + 1);
        match rods::drawn(puzzle, &step.rods, moved, self.pen, area.width.into())
            .filter(|picture| picture.len() <= rows.into())
        {
            Some(picture) => {
                ("Rods", picture.iter().map(|row| self.line(row).centered()).collect())
            }
            None => {
                let list = rods::listed(puzzle, &step.rods, area.width.into());
                ("Rods, bottom disk first", list.iter().map(|row| self.line(row)).collect())
            }
        }
    }

    fn sentences(&self) -> Vec<Line<'static>> {
        if let Mode::GoTo { problem: Some(problem), .. } = &self.stepper.mode {
            return vec![Line::from(problem.clone()).bold()];
        }
        let step = &self.stepper.step;
        let upcoming =
            narration::upcoming(&self.wording, step, step.next_event(&self.stepper.puzzle));
        vec![self.line(&narration::happened(&self.wording, step)).bold(), self.line(&upcoming)]
    }

    fn status(&self) -> String {
        if let Mode::GoTo { typed, .. } = &self.stepper.mode {
            return format!("Go to move: {typed}_   (Enter goes, Esc cancels)");
        }
        let [step, movement] = self.pen.glyph(["← →", "↑ ↓"], ["Right", "Down"]);
        let (play, speed) =
            (if self.stepper.is_playing { "pause" } else { "play" }, self.stepper.steps_a_second());
        format!(
            "{step} step  {movement} move  o over  u out  g go  Space {play} ({speed}/s)  ? help  q quit"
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
        let span = |(text, rod): (&str, Option<Rod>)| match rod {
            Some(rod) if self.stepper.style.color => {
                text.to_string().fg(Color::Indexed(ROD_COLORS[rod as usize]))
            }
            _ => Span::from(text.to_string()),
        };
        label.spans().map(span).collect()
    }
}
