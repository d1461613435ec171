//! The course's own files, which the model and every submission get.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Runnable;
use super::handed_in::{self, HandedInFile, compiled_from};
use crate::program::{Workshop, source_text};
use crate::source::{Language, SourceFile};

#[derive(Default)]
pub(crate) struct Helpers(Vec<HandedInFile>);

/// A helper as a handout carries it.
#[derive(Deserialize, Serialize)]
pub(crate) struct StoredHelper {
    /// Its path from the folder of the program, with `/` on every system.
    name: String,
    #[serde(flatten)]
    content: Content,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Text(String),
    Base64(String),
}

impl Helpers {
    pub(crate) fn at(paths: &[PathBuf], workshop: &Workshop) -> anyhow::Result<Self> {
        let collect = |path: &PathBuf| handed_in::collect(&[HandedInFile::at(path)], workshop);
        Ok(Self(paths.iter().map(collect).collect::<Result<Vec<_>, _>>()?.concat()))
    }

    /// Finds a copy of this file, an earlier version of it, or what was compiled from it.
    pub(crate) fn version_of(&self, secret: &Path) -> Option<&Path> {
        const LEAST_SHARE: f64 = 0.75;
        let lines_of = |path: &Path| -> HashSet<String> {
            let text = source_text(path).unwrap_or_default();
            let lines = text.lines().map(str::trim).filter(|it| it.contains(char::is_alphanumeric));
            lines.map(Into::into).collect()
        };
        let secret_lines = lines_of(secret);
        let gives_it_away = |file: &&HandedInFile| {
            let shared = lines_of(&file.location).intersection(&secret_lines).count();
            shared > 0 && shared as f64 >= LEAST_SHARE * secret_lines.len() as f64
                || compiled_from(&file.name).iter().any(|it| it.file_name() == secret.file_name())
        };
        self.0.iter().find(gives_it_away).map(|it| &*it.name)
    }

    pub(crate) fn stored(&self) -> anyhow::Result<Vec<StoredHelper>> {
        let stored = |file: &HandedInFile| {
            let content = match String::from_utf8(fs::read(&file.location)?) {
                Ok(text) => Content::Text(text),
                Err(binary) => Content::Base64(BASE64_STANDARD.encode(binary.as_bytes())),
            };
            let name = file.name.iter().map(|part| part.to_string_lossy()).join("/");
            Ok(StoredHelper { name, content })
        };
        self.0.iter().map(stored).collect()
    }

    pub(crate) fn restored(stored: &[StoredHelper], workshop: &Workshop) -> anyhow::Result<Self> {
        let folder = workshop.new_folder()?.keep();
        let restore = |StoredHelper { name, content }: &StoredHelper| {
            let (name, location) = (PathBuf::from(name), folder.join(name));
            let stays_inside = name.components().all(|it| matches!(it, Component::Normal(_)));
            ensure!(stays_inside, "a helper's name leads out of its folder");
            fs::create_dir_all(location.parent().context("a helper has no name")?)?;
            match content {
                Content::Text(text) => fs::write(&location, text)?,
                Content::Base64(text) => fs::write(&location, BASE64_STANDARD.decode(text)?)?,
            }
            Ok(HandedInFile { shown: name.clone(), name, location })
        };
        Ok(Self(stored.iter().map(restore).try_collect()?))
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
