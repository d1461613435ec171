//! The player's script, and the data that it reads.

use std::io::{self, BufWriter};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::data::PlayerData;

/// Each uses only those before it.
const SCRIPTS: [&str; 16] = [
    include_str!("recording.js"),
    include_str!("arrange.js"),
    include_str!("tree.js"),
    include_str!("rods.js"),
    include_str!("shapes.js"),
    include_str!("data.js"),
    include_str!("drawing.js"),
    include_str!("panes.js"),
    include_str!("fit.js"),
    include_str!("address.js"),
    include_str!("answers.js"),
    include_str!("predict.js"),
    include_str!("moving.js"),
    include_str!("actions.js"),
    include_str!("frame.js"),
    include_str!("controls.js"),
];
/// A higher level takes several times as long, and saves little.
const QUICK: Compression = Compression::new(2);

/// Steps by lines are many and much alike, so they are packed. The script then waits until they are unpacked.
pub(super) fn with_data(data: &PlayerData, is_packed: bool) -> io::Result<String> {
    let (script, start) = (SCRIPTS.concat(), r#"<script id="recording" type="application/json">"#);
    if !is_packed {
        // Without a `<`, no name can end the script element that holds the data.
        let json = serde_json::to_string(data)?.replace('<', r"\u003c");
        return Ok(format!("{start}{json}</script>\n<script>\n{script}</script>"));
    }
    let mut packer = BufWriter::new(DeflateEncoder::new(Vec::new(), QUICK));
    serde_json::to_writer(&mut packer, data)?;
    let packed = BASE64_STANDARD.encode(packer.into_inner()?.finish()?);
    let unpacker = include_str!("unpack.js");
    Ok(format!(
        "{start}\"{packed}\"</script>\n<script id=\"player\" type=\"text/plain\">\n{script}</script>\n<script>\n{unpacker}</script>"
    ))
}
