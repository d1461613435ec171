//! Vector pages whose text can be selected.

use std::io::{self, Write};

use krilla::Document;
use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::usvg::Tree;

/// As in CSS. A slide is then as large as PowerPoint's, and ordinary text is 12 pt.
const POINTS_IN_A_PIXEL: f32 = 0.75;
/// Readers need not take a longer page.
const MOST_POINTS: f32 = 14_400.0;

pub(super) fn write(
    pages: impl Iterator<Item = io::Result<Tree>>,
    title: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.into()).creator("hanoi-trace".into()));
    for tree in pages {
        let tree = tree?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = POINTS_IN_A_PIXEL.min(MOST_POINTS / width.max(height));
        let size =
            Size::from_wh(width * scale, height * scale).ok_or(io::ErrorKind::InvalidData)?;
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        surface.draw_svg(&tree, size, SvgSettings::default());
        surface.finish();
        page.finish();
    }
    out.write_all(&document.finish().map_err(|error| io::Error::other(format!("{error:?}")))?)
}
