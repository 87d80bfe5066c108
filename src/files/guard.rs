//! Reads a file only if it is a regular one that, with links resolved, lies under the project, one of its
//! worktrees or the temporary folder.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::config::file::home;
use crate::form::{clean, one_line};
use crate::system::Checkout;

/// In words that follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum PathError {
    /// The same for a missing file and a forbidden one, so that a call cannot learn what exists elsewhere.
    #[error("was not found under {folders}, {advice}")]
    NotFound { folders: String, advice: &'static str },
    #[error("is a folder; name a file in it")]
    Folder,
    #[error("is not a regular file")]
    Special,
    #[error("changed while it was being read; ask again")]
    Changed,
    #[error("cannot be read ({0})")]
    Unreadable(io::ErrorKind),
}

/// More names than any real path has, and an end to a circle of links.
const MOST_STEPS: usize = 1000;

const CORRECT_THE_PATH: &str = "where links may not lead out; correct the path or copy the file there";
const NO_PROJECT: &str = "because the project is the home folder or lies above it, so its files are not shown; copy the \
                          file there and send its full path, or have the user open a project folder";

/// Where files may be.
pub struct Roots {
    /// Relative paths start here, even where it is no root.
    start: PathBuf,
    home: PathBuf,
    /// With links resolved.
    folders: Vec<PathBuf>,
    /// The project's folder in each other worktree. There may be hundreds, so no message lists them.
    worktrees: Vec<PathBuf>,
}

impl Roots {
    pub fn of(project: &Path) -> Self {
        // macOS gives each user a temporary folder, and programs write to `/tmp` all the same.
        let shared = cfg!(target_os = "macos").then(|| PathBuf::from("/tmp"));
        Self::new(project, std::iter::once(std::env::temp_dir()).chain(shared), &home())
    }

    /// A host that has no folder open starts us in `~` or `/`. Such a project would give away every key, so it is no root.
    pub fn new(project: &Path, temporary: impl Iterator<Item = PathBuf>, home: &Path) -> Self {
        let resolved = |folder: &Path| folder.canonicalize().ok().filter(|folder| folder.parent().is_some());
        let home = home.canonicalize().unwrap_or_else(|_| home.to_owned());
        let own = resolved(project).filter(|project| !home.starts_with(project));
        let mut worktrees = own.as_deref().map(in_other_worktrees).unwrap_or_default();
        worktrees.retain(|folder| !home.starts_with(folder));
        let folders =
            own.into_iter().chain(temporary.filter_map(|it| resolved(&it)).filter(|it| *it != home)).collect();
        Self { start: project.to_owned(), home, folders, worktrees }
    }

    /// Where relative paths start. That makes no further file readable.
    pub fn starting_at(self, folder: &Path) -> Self {
        Self { start: folder.to_owned(), ..self }
    }

    /// The file's bytes. `None`, if there are more than `most`.
    pub fn read(&self, path: &Path, most: usize) -> Result<Option<Vec<u8>>, PathError> {
        let (root, resolved) = self.resolve(path).ok_or_else(|| self.not_found(path))?;
        let unreadable = |error: io::Error| PathError::Unreadable(error.kind());
        // Merely opening a device or a pipe may have an effect.
        check_regular(&fs::symlink_metadata(&resolved).map_err(unreadable)?)?;
        let file = open_without_links(root, &resolved).map_err(|error| match error.kind() {
            io::ErrorKind::PermissionDenied => unreadable(error),
            _ if self.resolve(path).is_some_and(|(_, again)| again == resolved) => unreadable(error),
            _ => PathError::Changed,
        })?;
        let before = file.metadata().map_err(unreadable)?;
        check_regular(&before)?;
        if before.len() > most as u64 {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(before.len() as usize);
        (&file).take(before.len() + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        let after = file.metadata().map_err(unreadable)?;
        if bytes.len() as u64 != before.len() || after.modified().ok() != before.modified().ok() {
            return Err(PathError::Changed);
        }
        Ok(Some(bytes))
    }

    /// The root that holds the file, and the file's path with links resolved.
    fn resolve(&self, path: &Path) -> Option<(&Path, PathBuf)> {
        // With its `\\?\` prefix, the home folder would look like a network path.
        let home = dunce::simplified(&self.home);
        let path = path.strip_prefix("~").map_or_else(|_| self.start.join(path), |rest| home.join(rest));
        // On Windows, resolving `\\host\share` would connect to that host.
        let is_network_path = matches!(path.as_os_str().as_encoded_bytes(), [b'/' | b'\\', b'/' | b'\\' | b'?', ..]);
        if is_network_path && !path.starts_with(&self.start) {
            return None;
        }
        self.follow(PathBuf::new(), &std::path::absolute(&path).ok()?, &mut { MOST_STEPS })?;
        let resolved = path.canonicalize().ok()?;
        Some((self.root_of(&resolved)?, resolved))
    }

    fn root_of(&self, resolved: &Path) -> Option<&Path> {
        // A home folder that lies in the temporary folder is not made public by that.
        let is_home = |root: &Path| self.home.starts_with(root) && resolved.starts_with(&self.home);
        self.all().find(|root| resolved.starts_with(root) && !is_home(root))
    }

    fn all(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().chain(&self.worktrees).map(PathBuf::as_path)
    }

    /// Where the path leads from this folder. `None` if it goes up from a folder that the agent may not know of, since
    /// `/outside/X/../../project/a.txt` would be found only if X exists. An agent can put such a path in a link too.
    fn follow(&self, mut place: PathBuf, path: &Path, steps_left: &mut usize) -> Option<PathBuf> {
        for part in path.components() {
            *steps_left = steps_left.checked_sub(1)?;
            let next = place.join(part);
            place = match part {
                Component::CurDir => place,
                Component::Prefix(_) | Component::RootDir => next,
                Component::ParentDir if self.is_known(&place) => next.canonicalize().ok()?,
                Component::ParentDir => return None,
                Component::Normal(_) => match self.root_of(&place).and_then(|_| fs::read_link(&next).ok()) {
                    Some(target) => self.follow(place, &target, steps_left)?,
                    None => next.canonicalize().ok()?,
                },
            };
        }
        Some(place)
    }

    /// Whether it is in a root, or is or holds a root or the agent's own folder.
    fn is_known(&self, folder: &Path) -> bool {
        self.root_of(folder).is_some()
            || self.all().any(|root| root.starts_with(folder))
            || self.start.canonicalize().is_ok_and(|start| start.starts_with(folder))
    }

    fn not_found(&self, path: &Path) -> PathError {
        let start = self.start.canonicalize().unwrap_or_default();
        let worktree = self.worktrees.iter().filter(|folder| start.starts_with(folder));
        let shown = |folder: &PathBuf| one_line(&clean(&dunce::simplified(folder).to_string_lossy()));
        let folders: Vec<_> = worktree.chain(&self.folders).map(shown).collect();
        let folders = if folders.is_empty() { "a project folder".into() } else { folders.join(" or ") };
        let is_no_root = self.start.canonicalize().is_ok_and(|project| self.home.starts_with(project));
        PathError::NotFound {
            folders,
            advice: if is_no_root && path.is_relative() { NO_PROJECT } else { CORRECT_THE_PATH },
        }
    }
}

/// A project that is only a part of its repository is the same part of each worktree.
fn in_other_worktrees(project: &Path) -> Vec<PathBuf> {
    let Some(checkout) = Checkout::around(project) else { return Vec::new() };
    let Ok(part) = project.strip_prefix(&checkout.root) else { return Vec::new() };
    let part_of = |root: PathBuf| {
        let folder = root.join(part);
        folder.canonicalize().ok().filter(|resolved| *resolved == folder)
    };
    checkout.others().into_iter().filter_map(part_of).collect()
}

fn check_regular(metadata: &Metadata) -> Result<(), PathError> {
    match metadata.file_type() {
        kind if kind.is_file() => Ok(()),
        kind if kind.is_dir() => Err(PathError::Folder),
        kind if kind.is_symlink() => Err(PathError::Changed),
        _ => Err(PathError::Special),
    }
}

/// Goes down from the root one name at a time, so that a link put in since the path was resolved is not followed.
#[cfg(unix)]
fn open_without_links(root: &Path, resolved: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags, open, openat};

    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY;
    let mut opened = open(root, flags | OFlags::DIRECTORY, Mode::empty())?;
    let mut names = resolved.strip_prefix(root).map_err(io::Error::other)?.iter().peekable();
    while let Some(name) = names.next() {
        let flags = if names.peek().is_some() { flags | OFlags::DIRECTORY } else { flags };
        opened = openat(&opened, name, flags, Mode::empty())?;
    }
    Ok(opened.into())
}

/// While the file is open in this way, Windows lets nobody rename or delete it or a folder above it.
#[cfg(windows)]
fn open_without_links(_root: &Path, resolved: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READ_AND_WRITE: u32 = 3;
    let open = || File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(resolved);
    let file = open()?;
    let is_same = resolved.canonicalize()? == resolved
        && same_file::Handle::from_file(file.try_clone()?)? == same_file::Handle::from_file(open()?)?;
    if is_same { Ok(file) } else { Err(io::ErrorKind::NotFound.into()) }
}
