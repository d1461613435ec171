//! Naming a student's feedback so that the learning system takes it back.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::archive::is_archive;
use super::learning_systems::{System, UploadName, read_name};
use super::{Submission, report_names};
use crate::source::Language;

const PAGE: &str = "feedback.html";
/// A file's name may have 255 bytes, and a character may take four.
const MOST_CHARACTERS: usize = 50;

pub(crate) struct FeedbackFile {
    /// From the top of the folder or the zip file.
    pub(crate) path: PathBuf,
    pub(crate) form: FeedbackForm,
}

/// Canvas shows a file under the name of the student's upload, so it must be of the same kind.
#[derive(Clone, Copy)]
pub(crate) enum FeedbackForm {
    Page,
    SourceWithComments(Language),
    /// A zip file that holds the page under this name.
    ZippedPage(&'static str),
}

impl Submission {
    pub(crate) fn system(&self) -> Option<System> {
        self.upload().map(|(_, named)| named.system)
    }

    /// The file or folder that a learning system has named for this student.
    fn upload(&self) -> Option<(&str, UploadName)> {
        let names = Path::new(&self.shown).iter().rev().filter_map(|it| it.to_str());
        let mut uploads = names.filter_map(|name| Some((name, read_name(name, false)?)));
        uploads.find(|(_, UploadName { student, .. })| {
            student.id == self.student.id && self.student.name.starts_with(&student.name)
        })
    }
}

impl FeedbackFile {
    /// One for each submission. It is missing if no file of ours could pass for the upload, as for a PDF.
    pub(crate) fn for_each(submissions: &[Submission]) -> Vec<Option<Self>> {
        let mut taken = HashSet::new();
        let distinct = |submission| {
            let first = Self::of(submission)?;
            let others = (2..=u32::MAX).map(|it| report_names::numbered(&first.path, it));
            let mut paths = [first.path.clone()].into_iter().chain(others);
            // Some file systems take no notice of capitals.
            let path = paths.find(|it| taken.insert(it.to_string_lossy().to_lowercase()))?;
            Some(Self { path, form: first.form })
        };
        submissions.iter().map(distinct).collect()
    }

    fn of(submission: &Submission) -> Option<Self> {
        let page = |path: String| Some(Self { path: path.into(), form: FeedbackForm::Page });
        let Some((name, UploadName { system, owner, original, date, .. })) = submission.upload()
        else {
            return page(plain_name(submission));
        };
        match system {
            System::Moodle if original.is_none() => page(format!("{name}/{PAGE}")),
            // Every version of Moodle takes a folder whose name ends in this way.
            System::Moodle => page(format!("{owner}_assignsubmission_file_/{PAGE}")),
            System::Brightspace => {
                page(format!("{owner} - {} - {} - {PAGE}", submission.student.name, date?))
            }
            System::Blackboard => page(plain_name(submission)),
            System::Canvas => {
                let source = Language::of_file(name.as_ref()).map(FeedbackForm::SourceWithComments);
                let zipped = is_archive(name.as_ref()).then_some(FeedbackForm::ZippedPage(PAGE));
                Some(Self { path: name.into(), form: source.or(zipped)? })
            }
        }
    }
}

fn plain_name(Submission { student, .. }: &Submission) -> String {
    let safe = |text: &str| -> String {
        let is_safe = |it: char| !it.is_control() && !r#"/\:*?"<>|"#.contains(it);
        let characters = text.trim_start_matches('.').chars().take(MOST_CHARACTERS);
        characters.map(|it| if is_safe(it) { it } else { '_' }).collect()
    };
    match student.id.as_ref().filter(|&id| *id != student.name) {
        Some(id) => format!("{} {}.html", safe(&student.name), safe(id)),
        None => format!("{}.html", safe(&student.name)),
    }
}
