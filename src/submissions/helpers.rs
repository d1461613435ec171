//! The course's own files, which the model and every submission get.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Runnable;
use super::handed_in::{self, HandedInFile};
use crate::program::{Workshop, source_text};
use crate::source::{Language, SourceFile};

#[derive(Default)]
pub(crate) struct Helpers(Vec<HandedInFile>);

impl Helpers {
    pub(crate) fn at(paths: &[PathBuf], workshop: &Workshop) -> anyhow::Result<Self> {
        let collect = |path: &PathBuf| handed_in::collect(&[HandedInFile::at(path)], workshop);
        Ok(Self(paths.iter().map(collect).collect::<Result<Vec<_>, _>>()?.concat()))
    }

    /// Each is named by its path from the folder of the program.
    pub(crate) fn sources(&self) -> Vec<Arc<SourceFile>> {
        let sources = self.0.iter().filter(|it| Language::of_file_or_header(&it.name).is_some());
        let read = |file: &HandedInFile| {
            Some(SourceFile::new(file.name.to_string_lossy(), source_text(&file.location).ok()?))
        };
        sources.filter_map(read).collect()
    }

    /// Whether a file of this name is a copy of a helper, wherever the student has put it.
    pub(super) fn replace(&self, name: &Path) -> bool {
        self.0.iter().any(|helper| name.ends_with(&helper.name))
    }

    /// The helpers lie beside the file that is started.
    pub(crate) fn added_to(&self, program: Runnable) -> Runnable {
        if self.0.is_empty() {
            return program;
        }
        let main = program.files[program.main].clone();
        let others =
            program.files.iter().filter(|it| it.name != main.name && !self.replace(&it.name));
        let mut files: Vec<HandedInFile> = [&main].into_iter().chain(others).cloned().collect();
        let beside_main = |it: &HandedInFile| HandedInFile {
            name: main.name.with_file_name(&it.name),
            ..it.clone()
        };
        files.extend(self.0.iter().map(beside_main).filter(|it| it.name != main.name));
        let helper_count = self.0.iter().filter(|it| beside_main(it).name != main.name).count();
        Runnable { files: files.into(), outlines: Arc::default(), main: 0, helper_count, ..program }
    }
}
