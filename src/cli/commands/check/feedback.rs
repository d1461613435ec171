//! Writing every student's feedback into a folder or a zip file, once the whole class is marked.

use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use itertools::Itertools;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::options::Args;
use super::{class, report_file};
use crate::cli::files::output::{self, Staged};
use crate::cli::hint;
use crate::marking::report::Row;
use crate::marking::solution::{MarkedTask, Model};
use crate::submissions::{FeedbackFile, Runner, Submission, is_archive};
use crate::text::printable;

/// The usual level takes several times as long, and saves little.
const QUICK: i64 = 2;

/// The files wait in the scratch folder, since a large class's would not fit into memory.
pub(super) struct Feedback {
    waiting: TempDir,
    /// Their paths in it.
    names: Vec<PathBuf>,
}

/// Fails if writing there could replace an input, or would add to the students' work.
pub(super) fn check_place(
    place: &Path,
    args: &Args,
    course_files: &[PathBuf],
) -> anyhow::Result<()> {
    let (name, real) =
        (place.display(), real_path(place).map_err(|it| output::explain(place, it))?);
    let others =
        args.files_on_disk().into_iter().chain(args.gradebook.clone()).chain(course_files.to_vec());
    for input in others.filter_map(|it| it.canonicalize().ok()) {
        ensure!(
            !real.starts_with(&input) && !input.starts_with(&real),
            "the feedback in '{name}' would mix with '{}', which this command reads; name a new folder or zip file beside it",
            input.display()
        );
    }
    let report = args.output.path().and_then(|it| real_path(it).ok());
    ensure!(
        report != Some(real),
        "'{name}' is named for both the report and the feedback; rename one"
    );
    let is_of_its_kind = !place.exists() || place.is_dir() != is_archive(place);
    ensure!(
        is_of_its_kind,
        "'{name}' is in the way; give --feedback a folder, or a name that ends in .zip"
    );
    Ok(())
}

/// It need not exist yet, but its folder must.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let whole = std::path::absolute(path)?;
        let (folder, name) = whole.parent().zip(whole.file_name()).ok_or(error)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

impl Feedback {
    pub(super) fn while_marking(
        submissions: &[Submission],
        model: &Model,
        runner: &Runner,
    ) -> anyhow::Result<(Vec<Row<Vec<MarkedTask>>>, Self)> {
        let (waiting, files) = (runner.workshop.new_folder()?, FeedbackFile::for_each(submissions));
        let mark = |&(submission, file): &(&Submission, &Option<FeedbackFile>)| {
            let Some(FeedbackFile { path, form }) = file else {
                return Ok(class::row(submission, model.mark(runner, &submission.work)));
            };
            let (tasks, content) = model.mark_with_feedback(runner, submission, *form)?;
            let path = waiting.path().join(path);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, content)?;
            anyhow::Ok(class::row(submission, tasks))
        };
        let pairs = submissions.iter().zip(&files).collect_vec();
        let rows = class::in_parallel(&pairs, "marked", mark)?.into_iter().try_collect();
        for (Submission { student, .. }, _) in pairs.iter().filter(|(_, file)| file.is_none()) {
            let name = printable(&student.name);
            hint(&format!(
                "{name} gets no feedback, since Canvas would show it under the name of a file that is no program"
            ));
        }
        let names = files.into_iter().flatten().map(|file| file.path).collect();
        Ok((rows.context("cannot write the feedback")?, Self { waiting, names }))
    }

    pub(super) fn save(self, place: &Path) -> anyhow::Result<()> {
        if is_archive(place) {
            return report_file::save_bytes(&self.zipped()?, place);
        }
        self.save_in_folder(place).with_context(|| {
            format!("cannot write the feedback in '{}'; name another folder", place.display())
        })
    }

    fn zipped(&self) -> anyhow::Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for name in &self.names {
            let entry = name.iter().map(|part| part.to_string_lossy()).join("/");
            archive
                .start_file(entry, SimpleFileOptions::default().compression_level(Some(QUICK)))?;
            io::copy(&mut File::open(self.waiting.path().join(name))?, &mut archive)?;
        }
        Ok(archive.finish()?.into_inner())
    }

    /// An earlier file that differs may have been edited. It goes into a numbered folder beside this
    /// one, where it will not be uploaded.
    fn save_in_folder(&self, folder: &Path) -> anyhow::Result<()> {
        let earlier = report_file::free_numbered_name(&real_path(folder)?)?;
        let mut staged = Vec::new();
        for name in &self.names {
            let (path, content) = (folder.join(name), fs::read(self.waiting.path().join(name))?);
            if path.exists() {
                if fs::read(&path)? == content {
                    continue;
                }
                output::check_replaceable(&path)?;
                fs::create_dir_all(earlier.join(name).with_file_name(""))?;
                fs::copy(&path, earlier.join(name))?;
            }
            fs::create_dir_all(path.with_file_name(""))?;
            staged.push(Staged::new(&path, |out| out.write_all(&content))?);
        }
        staged.into_iter().try_for_each(Staged::commit)?;
        if earlier.exists() {
            hint(&format!("the earlier files that differ are kept in '{}'", earlier.display()));
        }
        Ok(())
    }
}
