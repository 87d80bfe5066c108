//! The copy of the package at which hosts are pointed.
//!
//! The running package may be in npx's cache, which gets cleared, or in a clone, all of which Claude Code would copy,
//! `target/` and `node_modules` included. So hosts get a folder of its published files and the addon, and nothing else.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::step::{Error, output_of};
use crate::ask::Platform;
use crate::config::file::{self, FileError};
use crate::stdio::say;
use crate::system::find_program;

/// What npm publishes whatever `files` says.
const ALWAYS_PUBLISHED: &[&str] = &["package.json", "README.md", "LICENSE"];

/// Only the loader knows which addon suits this machine, and where a package manager has put it.
const PRINT_ADDON: &str = "require(process.argv[1]); Object.keys(require.cache).find((file) => file.endsWith('.node'))";

/// The time limit for one call that a host is given: a day.
pub const CALL_LIMIT_SECONDS: i64 = 86_400;

/// How a host starts the MCP server.
pub struct Server {
    pub command: String,
    pub args: [String; 2],
}

impl Server {
    pub fn words(&self) -> Vec<String> {
        std::iter::once(&self.command).chain(&self.args).cloned().collect()
    }
}

#[derive(Clone)]
pub struct Package {
    pub version: String,
    node: PathBuf,
    /// From each file's place in the copy to where it is now.
    files: BTreeMap<PathBuf, PathBuf>,
}

pub fn folder() -> PathBuf {
    file::home().join(".local").join("share").join("ask-user-more").join("package")
}

/// The version that the hosts run, if there is a copy.
pub fn copied_version() -> Option<String> {
    Some(file::read_json(&folder().join("package.json")).ok()?.get("version")?.as_str()?.into())
}

/// In a clone, `npm start` and `npm test` leave an addon that is too slow for daily use. This replaces it.
pub fn build_release(Platform { program, .. }: &Platform, dry_run: bool) -> Result<(), Error> {
    let script = Path::new(&program[1]).with_file_name("scripts").join("build.js");
    if !cfg!(debug_assertions) || !script.is_file() || find_program("cargo").is_none() {
        return Ok(());
    }
    if dry_run {
        say("This clone has a development build. Without --dry-run, the release addon is built first.");
        return Ok(());
    }
    say("Building the release addon, which takes about six minutes the first time.");
    output_of(&[program[0].clone(), script.display().to_string()]).map(drop)
}

impl Package {
    pub fn running(Platform { program, .. }: &Platform) -> Result<Self, Error> {
        let (node, root) = (&program[0], Path::new(&program[1]).with_file_name(""));
        let manifest = file::read_json(&root.join("package.json"))?;
        let listed = manifest.get("files").and_then(|files| files.as_array()).into_iter().flatten();
        let mut files = BTreeMap::new();
        for entry in listed.filter_map(|entry| entry.as_str()).chain(ALWAYS_PUBLISHED.iter().copied()) {
            let path = entry.trim_start_matches('!').trim_matches('/');
            if entry.starts_with('!') {
                files.retain(|name: &PathBuf, _| !name.starts_with(path));
            } else {
                add_files(&mut files, path.into(), &root.join(path)).map_err(FileError::at(&root.join(path)))?;
            }
        }
        let loader = root.join("lib").join("addon.js").display().to_string();
        let addon = PathBuf::from(output_of(&[node.clone(), "-p".into(), PRINT_ADDON.into(), loader])?);
        files.insert(addon.file_name().unwrap_or_default().into(), addon);
        let version = manifest.get("version").and_then(|version| version.as_str()).unwrap_or_default().into();
        Ok(Self { version, node: node.into(), files })
    }

    pub fn server(&self) -> Server {
        // A link on PATH, such as Homebrew's, outlasts an upgrade of Node. But fnm's links last only for one shell.
        let is_lasting = |link: &PathBuf| {
            dunce::canonicalize(link).is_ok_and(|target| target == self.node)
                && link.is_absolute()
                && !link.iter().any(|part| part == "fnm_multishells" || part == "node_modules")
        };
        let node = find_program("node").filter(is_lasting).unwrap_or_else(|| self.node.clone());
        Server {
            command: node.display().to_string(),
            args: [folder().join("cli.js").display().to_string(), "mcp".into()],
        }
    }

    pub fn is_copied(&self) -> bool {
        self.files.iter().all(|(name, source)| {
            fs::read(folder().join(name)).is_ok_and(|copy| fs::read(source).is_ok_and(|source| source == copy))
        })
    }

    /// The new copy is made whole beside the old one, whose addon a running agent may have loaded.
    pub fn copy(&self) -> Result<(), FileError> {
        let folder = folder();
        let replace = || {
            let parent = folder.with_file_name("");
            fs::create_dir_all(&parent)?;
            let scratch = tempfile::tempdir_in(parent)?;
            let new = scratch.path().join("new");
            for (name, source) in &self.files {
                fs::create_dir_all(new.join(name).with_file_name(""))?;
                fs::copy(source, new.join(name))?;
            }
            if folder.exists() {
                fs::rename(&folder, scratch.path().join("old"))?;
            }
            fs::rename(new, &folder)
        };
        replace().map_err(FileError::at(&folder))
    }
}

/// Adds a file, or all in a folder. A pattern such as `*.node` names neither, and so adds nothing.
fn add_files(files: &mut BTreeMap<PathBuf, PathBuf>, name: PathBuf, source: &Path) -> io::Result<()> {
    if source.is_dir() {
        for entry in fs::read_dir(source)? {
            let entry = entry?;
            add_files(files, name.join(entry.file_name()), &entry.path())?;
        }
    } else if source.is_file() {
        files.insert(name, source.into());
    }
    Ok(())
}
