//! DejaVu Sans and Sans Mono, and the system's fonts for the letters that they lack.

use std::collections::BTreeSet;
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, ID, Source};
use resvg::usvg::{FontFamily, FontResolver, Options};
use ttf_parser::Face;

use crate::text::list;

pub(super) struct Fonts {
    pub(super) options: Options<'static>,
    /// The letters that no font has.
    missing: BTreeSet<char>,
}

impl Fonts {
    /// The system's fonts are slow to load and differ between machines, so they come only at need.
    pub(super) fn for_letters(mut missing: BTreeSet<char>) -> Self {
        let mut database = Database::new();
        let [regular, bold, monospaced] =
            [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()]
                .map(|font| database.load_font_source(Source::Binary(Arc::new(font)))[0]);
        strike_off(&mut missing, &database, regular);
        if !missing.is_empty() {
            database.load_system_fonts();
            let mut found: Vec<_> = database.faces().skip(3).cloned().collect();
            found.sort_by_key(|face| {
                (face.style as u8, face.weight.0.abs_diff(400), face.post_script_name.clone())
            });
            for face in found {
                if !strike_off(&mut missing, &database, face.id) {
                    database.remove_face(face.id);
                }
            }
        }
        let font_resolver = FontResolver {
            select_font: Box::new(move |font, _| {
                let proportional = if font.weight() > 400 { bold } else { regular };
                Some(if font.families().contains(&FontFamily::Monospace) {
                    monospaced
                } else {
                    proportional
                })
            }),
            select_fallback: FontResolver::default_fallback_selector(),
        };
        Self {
            options: Options { fontdb: Arc::new(database), font_resolver, ..Options::default() },
            missing,
        }
    }

    pub(super) fn hint(&self) -> Option<String> {
        const MOST_NAMED: usize = 8;
        let named = self.missing.iter().take(MOST_NAMED);
        let named = named.map(|&letter| format!("'{letter}' (U+{:04X})", u32::from(letter)));
        let more = (self.missing.len() > MOST_NAMED).then(|| "others".into());
        let letters = list(named.chain(more), "or");
        (!self.missing.is_empty()).then(|| {
            format!("no font here can draw {letters}, so the picture has a box in its place; install a font that can, or write svg")
        })
    }
}

/// Takes the letters that a font can draw out of the set, and says whether there were any.
fn strike_off(letters: &mut BTreeSet<char>, database: &Database, font: ID) -> bool {
    let before = letters.len();
    if before > 0 {
        database.with_face_data(font, |data, index| {
            if let Ok(face) = Face::parse(data, index) {
                letters.retain(|&letter| face.glyph_index(letter).is_none());
            }
        });
    }
    letters.len() < before
}
