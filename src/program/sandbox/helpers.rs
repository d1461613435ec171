//! Granting the course's helpers, without the students' work or the model that may lie among them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::policy::Policy;
use super::private::{ProtectedPaths, Secret};

const CODE: [&str; 12] =
    ["a", "class", "dylib", "h", "hpp", "jar", "java", "o", "py", "pyc", "so", "tpp"];
/// A home folder can be huge. Nothing beyond these limits is granted.
const MOST_DEPTH: usize = 5;
const MOST_ENTRIES: usize = 20_000;
const MOST_SAMPLES: usize = 200;

/// A folder or file that one of the course's settings names.
pub(super) struct HelperFolder {
    root: PathBuf,
    /// It is the marker's home or working directory, or holds the work. Only its code is granted.
    is_among_work: bool,
    code: Vec<PathBuf>,
    hidden: HashSet<PathBuf>,
}

impl HelperFolder {
    pub(super) fn at(root: PathBuf, private: &ProtectedPaths) -> Self {
        let is_among_work = private.is_any_below(&root);
        let secret_at = |path: &Path| private.secrets.get()?.secret_at(path, is_among_work);
        let found = walk(&root, is_among_work, private);
        let named = private.work.iter().filter(|it| it.starts_with(&root));
        let named = named.map(|it| (it, secret_at(it).unwrap_or(Secret::PartOfClass)));
        let copies = found
            .iter()
            .filter(|it| **it != root || it.is_file())
            .filter_map(|it| Some((it, secret_at(it)?)));
        let hidden: HashSet<PathBuf> = named
            .chain(copies)
            .map(|(path, secret)| match secret {
                Secret::PartOfClass => path.iter().take(root.iter().count() + 1).collect(),
                Secret::Solution => path.clone(),
            })
            .collect();
        let is_code = |path: &PathBuf| {
            path.extension().is_some_and(|it| CODE.iter().any(|code| it == *code))
                && path.is_file()
                && !path.ancestors().any(|it| hidden.contains(it))
        };
        let code = found.into_iter().filter(is_code).collect();
        Self { root, is_among_work, code, hidden }
    }

    /// A library that is itself a secret, such as a jar that holds the model.
    pub(super) fn secret_library(&self) -> Option<PathBuf> {
        self.hidden.get(&self.root).cloned()
    }

    pub(super) fn samples(&self) -> impl Iterator<Item = PathBuf> {
        self.code.iter().take(MOST_SAMPLES).cloned()
    }

    pub(super) fn grant(self, policy: &mut Policy) {
        if self.is_among_work {
            policy.readable.extend(self.code);
        } else {
            policy.grant_except(self.root.clone(), &self.hidden);
        }
        if self.is_among_work || !self.hidden.is_empty() {
            policy.listable.push(self.root);
        }
    }
}

/// A folder for helpers alone is granted whole, so it is searched whole.
fn walk(root: &Path, is_among_work: bool, private: &ProtectedPaths) -> Vec<PathBuf> {
    let mut walk = WalkBuilder::new(root);
    walk.standard_filters(false);
    if is_among_work {
        let work = private.work.clone();
        walk.hidden(true).max_depth(Some(MOST_DEPTH)).filter_entry(move |entry| {
            !entry.path_is_symlink() && !work.iter().any(|it| it == entry.path())
        });
    }
    let most = if is_among_work { MOST_ENTRIES } else { usize::MAX };
    walk.build().flatten().take(most).map(ignore::DirEntry::into_path).collect()
}
