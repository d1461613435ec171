//! One student's work, and the rows that it gets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure};

use super::handed_in::{self, HandedInFile};
use super::learning_systems::without_attempt_number;
use super::neighbours::Neighbours;
use super::programs::{ProgramSearch, programs_among};
use super::{HandedIn, Runnable, StudentIdentity, Submission};
use crate::program::{Program, Workshop, read_source};
use crate::text::{count, list};

const MOST_LISTED: usize = 8;

#[derive(Clone)]
pub(crate) struct Student {
    pub(super) identity: StudentIdentity,
    /// Files, folders and archives, each under the name that the student gave it.
    pub(super) parts: Vec<HandedInFile>,
    /// The first of them, as the marker knows it.
    pub(super) shown: PathBuf,
    pub(super) ownership: Ownership,
    /// If the marker has named some of the student's programs, only those get rows.
    pub(super) chosen: Vec<PathBuf>,
}

#[derive(Clone)]
pub(super) enum Ownership {
    /// The download shows that the parts are one student's.
    Own,
    /// The marker says so, with `--one-student`.
    Declared,
    /// A single file, which may belong with one of its neighbours.
    Loose(Option<Arc<Neighbours>>),
    /// A file on the command line that is no program.
    Other,
    Unreadable(&'static str),
}

impl Student {
    /// A student who is known only by the name of one file or folder.
    pub(super) fn of_entry(entry: HandedInFile, ownership: Ownership) -> Self {
        let own_name = if entry.location.is_dir() { String::new() } else { entry.file_name() };
        Self {
            identity: StudentIdentity::named_after(&entry.shown),
            shown: entry.shown.clone(),
            parts: vec![HandedInFile { name: own_name.into(), ..entry }],
            ownership,
            chosen: Vec::new(),
        }
    }

    pub(super) fn holds(&self, path: &Path) -> bool {
        self.parts.iter().any(|part| path.starts_with(&part.shown))
    }

    /// Every student gets at least one.
    pub(crate) fn submissions(
        &self,
        wanted: &ProgramSearch,
        workshop: &Workshop,
    ) -> Vec<Submission> {
        let row = |shown: &Path, work: HandedIn| Submission {
            student: self.identity.clone(),
            shown: shown.to_string_lossy().into(),
            work,
        };
        if let Ownership::Other = self.ownership {
            return vec![row(&self.shown, HandedIn::Other(self.parts[0].location.clone()))];
        }
        match self.programs(wanted, workshop) {
            Ok(programs) => programs
                .into_iter()
                .map(|it| row(&it.files[it.main].shown.clone(), HandedIn::Program(it)))
                .collect(),
            Err(cause) => vec![row(&self.shown, HandedIn::Unreadable(format!("{cause:#}")))],
        }
    }

    fn programs(
        &self,
        wanted: &ProgramSearch,
        workshop: &Workshop,
    ) -> anyhow::Result<Vec<Runnable>> {
        let (files, neighbours) = match &self.ownership {
            Ownership::Unreadable(cause) => bail!(*cause),
            Ownership::Loose(neighbours) if self.parts[0].language().is_some() => {
                read_source(&self.parts[0].location)?;
                (self.parts.clone(), neighbours.clone())
            }
            _ => (self.own_files(wanted, workshop)?, None),
        };
        let mut starts = programs_among(&files, wanted);
        ensure!(!starts.is_empty(), nothing_to_run(&files));
        let is_chosen = |start: &usize| self.chosen.contains(&files[*start].shown);
        if starts.iter().any(is_chosen) {
            starts.retain(is_chosen);
        }
        // Nothing tells whether `hw-1.py` is newer than the `hw.py` beside it.
        let is_named = |start: &usize| {
            let file = &files[*start];
            let original = without_attempt_number(&file.file_name());
            wanted.file.is_some_and(|it| file.name.ends_with(it) || original.as_deref() == Some(it))
        };
        if starts.iter().any(is_named) {
            starts.retain(is_named);
        }
        ensure!(
            starts.len() == 1 || !wanted.has_one_row_per_student,
            "it has several programs, {}; name the one to mark on the command line{}",
            list(starts.iter().map(|&it| files[it].name.display()), "and"),
            if wanted.file.is_none() { ", or set file in the assignment" } else { "" }
        );
        let files: Arc<[HandedInFile]> = files.into();
        let outlines = Arc::default();
        let runnable = |main| Runnable {
            files: Arc::clone(&files),
            outlines: Arc::clone(&outlines),
            main,
            helper_count: 0,
            neighbours: neighbours.clone(),
        };
        let with_helpers = |program| match wanted.helpers {
            Some(helpers) => helpers.added_to(program),
            None => program,
        };
        Ok(starts.into_iter().map(runnable).map(with_helpers).collect())
    }

    /// The marker may have taken one student's program as the model, and that student keeps it.
    fn own_files(
        &self,
        wanted: &ProgramSearch,
        workshop: &Workshop,
    ) -> anyhow::Result<Vec<HandedInFile>> {
        let mut files = handed_in::collect(&self.parts, workshop)?;
        files.retain(|file| !wanted.is_a_report(file));
        files.retain(|file| !wanted.helpers.is_some_and(|it| it.replace(&file.name)));
        let wrote_the_model = matches!(self.ownership, Ownership::Own)
            && files.iter().any(|file| wanted.is_the_model(file))
            && programs_among(&files, wanted).iter().all(|&it| wanted.is_the_model(&files[it]));
        files.retain(|file| wrote_the_model || !wanted.gives_the_model_away(file));
        Ok(files)
    }
}

fn nothing_to_run(files: &[HandedInFile]) -> String {
    let mut names: Vec<String> =
        files.iter().take(MOST_LISTED).map(|it| it.name.display().to_string()).collect();
    let more = files.len() - names.len();
    names.extend((more > 0).then(|| count(more as u64, "other file")));
    let advice = if files.iter().any(|file| file.language().is_some()) {
        "none has a main function, so name the call to make with -e".into()
    } else {
        format!("only a {} file can be run, and only a zip file is unpacked", Program::extensions())
    };
    match files {
        [] => "nothing was handed in".into(),
        _ => format!(
            "there is no program to run among what was handed in, which is {}; {advice}",
            list(names, "and")
        ),
    }
}
