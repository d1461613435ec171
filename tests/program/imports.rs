//! The source's folders stay small, and their imports run one way.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

use crate::docs::{between, files, read, root};

/// Such as `["view", "figure", "svg"]`.
type ModulePath = Vec<String>;

/// The paths that one file names, each with the name under which it is imported.
#[derive(Default)]
struct Mentions(Vec<(ModulePath, Option<String>)>);

impl Mentions {
    fn add_tree(&mut self, mut path: ModulePath, tree: &UseTree) {
        let (item, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_tree(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_tree(path.clone(), tree));
            }
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
            UseTree::Glob(_) => return self.0.push((path, None)),
        };
        path.extend((item != "self").then(|| item.to_string()));
        self.0.push((path, Some(alias.to_string())));
    }
}

impl Visit<'_> for Mentions {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(import) => self.add_tree(Vec::new(), &import.tree),
            Item::Mod(module) if module.ident == "tests" => {}
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let steps: ModulePath = path.segments.iter().map(|step| step.ident.to_string()).collect();
        if steps.len() > 1 {
            self.0.push((steps, None));
        }
        visit::visit_path(self, path);
    }
}

struct Crate(BTreeMap<ModulePath, Mentions>);

impl Crate {
    fn read() -> Self {
        let source = root().join("src");
        let module = |file: std::path::PathBuf| {
            let name = file.strip_prefix(&source).unwrap().with_extension("");
            let steps = name.iter().map(|step| step.to_str().unwrap().to_string());
            let mut mentions = Mentions::default();
            mentions.visit_file(&syn::parse_file(&read(&file)).unwrap());
            (steps.filter(|step| step != "mod" && step != "lib").collect(), mentions)
        };
        Self(files(&source, ".rs").into_iter().map(module).collect())
    }

    /// The module that defines what a path names, behind any re-exports. Other crates give `None`.
    fn resolve(&self, from: &ModulePath, path: &[String]) -> Option<ModulePath> {
        let mut module = from.clone();
        for (index, step) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(step)].concat();
            let mut imports = self.0[&module].0.iter();
            let import = imports.find(|(to, name)| name.as_ref() == Some(step) && to[0] != *step);
            match (step.as_str(), import) {
                ("crate", _) => module.clear(),
                ("super", _) => drop(module.pop()),
                ("self", _) => {}
                _ if self.0.contains_key(&child) => module = child,
                (_, Some((imported, _))) => return self.resolve(&module, imported),
                (_, None) => return (index > 0).then_some(module),
            }
        }
        Some(module)
    }

    /// Each file with each other file that it imports from.
    fn imports(&self) -> BTreeSet<(String, String)> {
        let mut imports = BTreeSet::new();
        for (module, Mentions(paths)) in &self.0 {
            let targets = paths.iter().filter_map(|(path, _)| self.resolve(module, path));
            imports.extend(targets.map(|target| (module.join("::"), target.join("::"))));
        }
        imports.retain(|(from, to)| from != to && !from.is_empty() && from != "main");
        imports
    }
}

fn is_within(module: &str, outer: &str) -> bool {
    module.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// Each folder, with those that it may import, in the order of the table in the docs.
fn allowed_imports() -> Vec<(String, Vec<String>)> {
    let architecture = read("docs/architecture.md");
    let table = between(&architecture, "| It may import |\n|---|---|---|---|\n", "\n\n")[0];
    let mut folders: Vec<(String, Vec<String>)> = Vec::new();
    for row in table.lines() {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let allowed = match cells[4] {
            "any" => folders.iter().map(|(name, _)| name.clone()).collect(),
            names => names.split_whitespace().map(|it| it.trim_matches('`').into()).collect(),
        };
        folders.push((cells[1].trim_matches('`').into(), allowed));
    }
    folders
}

#[test]
fn each_folder_imports_only_what_the_architecture_allows() {
    let (folders, imports) = (allowed_imports(), Crate::read().imports());
    assert!(imports.contains(&("hanoi::solver".into(), "hanoi::frame".into())));
    for (from, to) in imports {
        let (own, allowed) = folders.iter().find(|(it, _)| is_within(&from, it)).expect(&from);
        assert!(allowed.iter().chain([own]).any(|it| is_within(&to, it)), "{from} imports {to}");
    }
}

#[test]
fn the_architecture_lets_no_arrow_run_back_up() {
    let folders = allowed_imports();
    for (place, (folder, allowed)) in folders.iter().enumerate() {
        let is_above = |name: &String| folders[..place].iter().any(|(it, _)| it == name);
        assert!(allowed.iter().all(is_above), "{folder}");
    }
}

/// A folder's `mod.rs` is exempt towards its own files, since it declares them.
#[test]
fn no_two_files_import_each_other() {
    let imports = Crate::read().imports();
    let is_mutual = |(from, to): &&(String, String)| {
        from < to && !is_within(to, from) && imports.contains(&(to.clone(), from.clone()))
    };
    assert_eq!(imports.iter().filter(is_mutual).collect::<Vec<_>>(), [] as [&(String, String); 0]);
}

/// A folder that grows past this has more than one job. `program` has a recorder for each language.
#[test]
fn no_folder_but_program_has_more_than_ten_thousand_lines() {
    for (name, _) in allowed_imports() {
        let folder = root().join("src").join(&name);
        if folder.is_dir() && name != "program" {
            let lines: usize = files(&folder, "").iter().map(|it| read(it).lines().count()).sum();
            assert!((1..=10_000).contains(&lines), "{name} has {lines} lines");
        }
    }
}
