//! All that a download holds, as a tree, with its archives opened.

use rayon::prelude::*;

use super::archive::Allowance;
use super::handed_in::HandedInFile;
use super::ignored::IgnoredBecause;
use super::learning_systems::{System, read_name};
use super::programs::ProgramSearch;
use crate::program::Workshop;

const MOST_DEPTH: usize = 32;
const MOST_NESTED_ARCHIVES: usize = 2;

pub(super) struct Listing {
    pub(super) file: HandedInFile,
    /// A folder or archive has none if it cannot be read, or if its name surely gives it to a student.
    pub(super) entries: Vec<Listing>,
    pub(super) left_out: Vec<(HandedInFile, IgnoredBecause)>,
    /// Whether it is a source file, or holds one at any depth.
    pub(super) has_source: bool,
    /// The marker may have put a link into the class's folder. Any other link may be a student's.
    pub(super) is_untrusted_link: bool,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    wanted: &'a ProgramSearch<'a>,
    workshop: &'a Workshop,
    depth: usize,
    archives: usize,
}

impl Listing {
    pub(super) fn of_download(
        download: &HandedInFile,
        wanted: &ProgramSearch,
        workshop: &Workshop,
    ) -> anyhow::Result<Self> {
        let reader = Reader { wanted, workshop, depth: 0, archives: 0 };
        let is_on_disk = download.location.is_dir();
        let mut listing = Self::of_file(download.clone(), true);
        reader.list(&mut listing, is_on_disk, &mut Allowance::default())?;
        listing.entries.par_iter_mut().for_each(|it| reader.open(it, &mut Allowance::default()));
        Ok(listing)
    }

    fn of_file(file: HandedInFile, trusts_a_link: bool) -> Self {
        let is_untrusted_link = !trusts_a_link && file.location.is_symlink();
        let has_source = !is_untrusted_link && file.language().is_some() && !file.is_container();
        Self { file, entries: Vec::new(), left_out: Vec::new(), has_source, is_untrusted_link }
    }

    /// The learning system whose form of name it has.
    pub(super) fn system(&self) -> Option<System> {
        read_name(&self.file.file_name(), self.file.location.is_dir()).map(|it| it.system)
    }

    pub(super) fn is_source(&self) -> bool {
        self.has_source && self.entries.is_empty()
    }

    pub(super) fn sources(&self) -> Vec<HandedInFile> {
        if self.is_source() {
            return vec![self.file.clone()];
        }
        self.entries.iter().flat_map(Self::sources).collect()
    }
}

impl Reader<'_> {
    /// What cannot be opened is taken for a student's work, and that row gives the reason.
    fn open(self, listing: &mut Listing, allowance: &mut Allowance) {
        let is_archive = !listing.file.location.is_dir();
        let archives = self.archives + usize::from(is_archive);
        let inner = Reader { depth: self.depth + 1, archives, ..self };
        let is_owned = listing.system().is_some_and(|system| system != System::Canvas);
        let is_too_deep = inner.depth > MOST_DEPTH || archives > MOST_NESTED_ARCHIVES;
        if !listing.file.is_container() || listing.is_untrusted_link || is_owned || is_too_deep {
            return;
        }
        if inner.list(listing, false, allowance).is_ok() {
            listing.entries.iter_mut().for_each(|entry| inner.open(entry, allowance));
            listing.has_source = listing.entries.iter().any(|entry| entry.has_source);
        }
    }

    fn list(
        self,
        listing: &mut Listing,
        trusts_links: bool,
        allowance: &mut Allowance,
    ) -> anyhow::Result<()> {
        let entries = if listing.file.location.is_dir() {
            listing.file.all_entries()?
        } else {
            listing.file.unpacked(self.workshop, allowance)?.all_entries()?
        };
        for entry in entries {
            if entry.is_clutter() {
                listing.left_out.push((entry, IgnoredBecause::Clutter));
            } else if self.wanted.gives_the_model_away(&entry) {
                listing.left_out.push((entry, IgnoredBecause::Model));
            } else if self.wanted.is_a_report(&entry) {
                listing.left_out.push((entry, IgnoredBecause::Report));
            } else {
                listing.entries.push(Listing::of_file(entry, trusts_links));
            }
        }
        Ok(())
    }
}
