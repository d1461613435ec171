//! The HTML player: one file, with the recorded steps, the pictures, the styles and the script.

mod data;
mod drawing;
mod pictures;
mod scripts;
mod shapes;

use crate::error::Error;
use crate::model::{CodeLine, Room, Scene, Subject, Theme};
use crate::puzzle::Rod;
use crate::text::Accent;
use crate::view::figure::drawing::Drawing;
use crate::view::figure::rods::RodsLayout;
use crate::view::figure::svg;
use crate::view::figure::timeline::{self, BarRows};
use crate::view::palette::PLAYER_COLORS;
use crate::view::text::timeline::bars;
use crate::view::{Format, Printout, run_within};
use data::{PlayerData, RodsData};

pub(crate) fn page(subject: &dyn Subject) -> Result<Printout, Error> {
    page_at_call(subject, None)
}

/// It opens at the call with this number, unless its address says otherwise.
pub(crate) fn page_at_call(subject: &dyn Subject, call: Option<u64>) -> Result<Printout, Error> {
    let run = run_within(Format::Html.call_limit(), subject, Room::Window { small_boxes: false })?;
    let bars = timeline::lay_out(&run, 1000.0);
    let rows = BarRows { count: run.depths().len(), height: 40.0 };
    let mut scrubber = Drawing::new(bars::length(&bars), rows.count as f64 * rows.height + 10.0);
    rows.draw_bars(&mut scrubber, &bars);

    let mut data = PlayerData::new(&run, subject, Room::Window { small_boxes: false }, &bars);
    data.add_wording(&subject.run(Room::Window { small_boxes: true }));
    data.add_lasting_cut_texts(subject.lasting_cut_texts());
    let mut rods_picture = String::new();
    if let Scene::Rods { puzzle, rods, .. } = subject.step(0).scene {
        // The names stand apart from the picture, so that they do not shrink with it.
        let layout = RodsLayout::new(puzzle, 160.0).without_names();
        let name = |rod: Rod| {
            format!(r#"<li class="r{}">{}</li>"#, rod as u8, svg::escape(puzzle.name(rod)))
        };
        rods_picture = format!(
            "{}<ul>{}</ul>",
            inline(&layout.draw(&rods, None), "")?,
            Rod::ALL.map(name).concat()
        );
        let names = puzzle.names().map(String::from);
        data.rods = Some(RodsData {
            names,
            pitch: layout.pitch,
            disk_height: layout.disk_height,
            extent: layout.extent(),
        });
    }
    let (title, description) = (
        subject.style().title_or(format!("{}: {}", run.captions.name, run.captions.headline())),
        super::describe(&run.captions),
    );
    let page = fill(&[
        ("title", &svg::escape(&title)),
        ("description", &svg::escape(&description)),
        ("name", &svg::escape(if title.is_empty() { &run.captions.name } else { &title })),
        (
            "theme",
            subject
                .style()
                .theme
                .map_or("", |theme| if theme == Theme::Dark { "dark" } else { "light" }),
        ),
        ("notes", &svg::escape(&run.captions.notes.join(" "))),
        ("start", &call.map(|number| format!("call={number}")).unwrap_or_default()),
        ("timeUnit", run.captions.time_unit.noun()),
        ("subject", if subject.code().is_pseudocode { "puzzle" } else { "program" }),
        ("scene", if data.rods.is_some() { "Rods" } else { "Output" }),
        ("rods", &rods_picture),
        ("timeline", &inline(&scrubber, r#" preserveAspectRatio="none""#)?),
        ("code", &subject.code().lines.iter().map(list_item).collect::<String>()),
        ("style", &style_sheet()),
        ("scripts", &scripts::with_data(&data, subject.by_lines().is_some())?),
    ]);
    Ok(Printout::of_text(description, page))
}

fn style_sheet() -> String {
    let variables = PLAYER_COLORS
        .map(|(name, color)| format!("  --{name}: {};\n", shapes::in_both_themes(color)));
    format!(":root {{\n{}}}\n{}", variables.concat(), include_str!("player.css"))
}

/// Fills the page's placeholders in one pass, so that a name which looks like one stays a name.
fn fill(parts: &[(&str, &str)]) -> String {
    let filled =
        |(index, piece): (usize, &'static str)| match parts.iter().find(|(name, _)| *name == piece)
        {
            Some((_, content)) if index % 2 == 1 => *content,
            _ => piece,
        };
    include_str!("page.html").split("@@").enumerate().map(filled).collect()
}

fn list_item(line: &CodeLine) -> String {
    let number = line.number.map(|number| format!(r#" data-number="{number}""#));
    let span = |(text, accent): (&str, Option<Accent>)| match accent {
        Some(accent) => format!(r#"<span class="r{}">{}</span>"#, accent as u8, svg::escape(text)),
        None => svg::escape(text).into(),
    };
    let (indent, text) = (line.indent, line.text.spans().map(span).collect::<String>());
    format!(r#"<li{} style="--indent: {indent}">{text}</li>"#, number.unwrap_or_default())
}

fn inline(drawing: &Drawing, attributes: &str) -> std::io::Result<String> {
    Ok(format!(
        "<svg aria-hidden=\"true\" {}{attributes}>\n{}</svg>",
        svg::view_box(drawing),
        svg::elements(&drawing.shapes)?
    ))
}
