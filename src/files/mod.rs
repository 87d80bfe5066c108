//! Reads the files and images that a form names, before it opens.
//!
//! The server runs outside its host's sandbox, so `guard` decides what may be read. No message here holds any content.

mod guard;
mod image;
#[cfg(test)]
mod tests;
mod text;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use self::guard::Roots;
use self::text::TextFile;
use crate::form::{self, CallError, Files, Form, Invalid, Reading, WarnAt, limits, quoted};
use crate::markup;

/// Reading stops after this many problems.
const MOST_ERRORS: usize = 50;

/// Reads a call and the files that it names. Relative paths start at the project.
pub fn read_call(call: &str, warn_at: WarnAt, project: &Path) -> Result<Reading, Invalid> {
    read_call_from(project, call, warn_at, project)
}

/// The same for an agent that has moved to another folder, such as a worktree. Relative paths start there.
pub fn read_call_from(folder: &Path, call: &str, warn_at: WarnAt, project: &Path) -> Result<Reading, Invalid> {
    let reading = form::read(call, warn_at)?;
    Ok(Reading { files: load_from(folder, &reading.form, project)?, ..reading })
}

pub fn load(form: &Form, project: &Path) -> Result<Files, Invalid> {
    load_from(project, form, project)
}

fn load_from(folder: &Path, form: &Form, project: &Path) -> Result<Files, Invalid> {
    let mentions = mentions(form);
    if mentions.is_empty() {
        Ok(Files::default())
    } else {
        load_under(&Roots::of(project).starting_at(folder), mentions)
    }
}

/// Whether the form shows a file or a local image.
pub fn are_named_in(form: &Form) -> bool {
    !mentions(form).is_empty()
}

/// A place in the call that names a file or an image.
struct Mention {
    place: String,
    name: String,
    is_image: bool,
}

fn mentions(form: &Form) -> Vec<Mention> {
    let mut all = Vec::new();
    let mut add = |owner: std::fmt::Arguments, key: &str, names: Vec<String>| {
        let is_image = key != "file";
        all.extend(names.into_iter().map(|name| Mention { place: format!("{owner}{key}"), name, is_image }));
    };
    let file = |name: &String| if name.is_empty() { Vec::new() } else { vec![name.clone()] };
    add(format_args!(""), "context", markup::images(&form.context));
    for (at, question) in form.questions.iter().enumerate() {
        add(format_args!("questions[{at}]."), "question", markup::images(&question.text));
        add(format_args!("questions[{at}]."), "description", markup::images(&question.description));
        add(format_args!("questions[{at}]."), "file", file(&question.file));
        let options = question.options().into_iter().flat_map(|options| options.iter().enumerate());
        let options = options.map(|(position, it)| ("options", position, &it.description, &it.preview, &it.file));
        let rows = question.table().into_iter().flat_map(|table| table.rows.iter().enumerate());
        let rows = rows.map(|(position, it)| ("rows", position, &it.description, &it.preview, &it.file));
        for (list, position, description, preview, name) in options.chain(rows) {
            let owner = format_args!("questions[{at}].{list}[{position}].");
            add(owner, "description", markup::images(description));
            add(owner, "preview", markup::preview_images(preview));
            add(owner, "file", file(name));
        }
    }
    all
}

/// Why a file is not shown, in words that follow its name.
#[derive(Debug, thiserror::Error)]
enum FileError {
    #[error(transparent)]
    Guard(#[from] guard::PathError),
    #[error(transparent)]
    Text(#[from] text::TextError),
    #[error("is larger than the limit of {} MiB; put the part that matters in a smaller file", limits::FILE_BYTES / limits::MIB)]
    LargeText,
    #[error(
        "takes the call's files past the limit of {} MiB or {} lines; show fewer, or ranges of lines",
        limits::ALL_FILES_BYTES / limits::MIB,
        limits::ALL_FILES_LINES
    )]
    TooMuchText,
    #[error("takes the call's images past the limit of {} MiB; show fewer or smaller ones", limits::IMAGE_BYTES / limits::MIB)]
    TooManyImages,
    #[error("takes the call past the limit of {} files and images; show fewer", limits::FILES)]
    TooManyFiles,
    #[error("is not a PNG, JPEG, GIF, WebP or SVG image; show a text file with file")]
    NoImage,
}

struct Loader<'a> {
    roots: &'a Roots,
    files: Files,
    /// By path, so that many ranges of one file read it once.
    read: HashMap<String, TextFile>,
    read_bytes: usize,
    /// A text counts each time that it is shown.
    shown_bytes: usize,
    shown_lines: usize,
    image_bytes: usize,
}

fn load_under(roots: &Roots, mentions: Vec<Mention>) -> Result<Files, Invalid> {
    let mut loader = Loader {
        roots,
        files: Files::default(),
        read: HashMap::new(),
        read_bytes: 0,
        shown_bytes: 0,
        shown_lines: 0,
        image_bytes: 0,
    };
    let (mut errors, mut refused) = (Vec::new(), HashSet::new());
    for Mention { place, name, is_image } in mentions {
        if refused.contains(&name) {
            continue;
        }
        let Err(why) = (if is_image { loader.add_image(&name) } else { loader.add_text(&name) }) else { continue };
        let is_missing_image = is_image && matches!(why, FileError::Guard(guard::PathError::NotFound { .. }));
        let hint = if is_missing_image { ", or put the Markdown in backticks to show it as text" } else { "" };
        errors.push(CallError { path: place, message: format!("{} {why}{hint}", quoted(&name)) });
        refused.insert(name);
        if errors.len() == MOST_ERRORS
            || matches!(why, FileError::TooMuchText | FileError::TooManyImages | FileError::TooManyFiles)
        {
            break;
        }
    }
    if errors.is_empty() { Ok(loader.files) } else { Err(Invalid(errors)) }
}

impl Loader<'_> {
    fn check_count(&self) -> Result<(), FileError> {
        if self.read.len() + self.files.images.len() < limits::FILES { Ok(()) } else { Err(FileError::TooManyFiles) }
    }

    fn add_text(&mut self, name: &str) -> Result<(), FileError> {
        if !self.files.texts.contains_key(name) {
            let (path, range) = text::split_range(name);
            if !self.read.contains_key(path) {
                self.check_count()?;
                let bytes = self.roots.read(Path::new(path), limits::FILE_BYTES)?.ok_or(FileError::LargeText)?;
                self.read_bytes += bytes.len();
                self.read.insert(path.to_owned(), TextFile::decode(&bytes)?);
            }
            self.files.texts.insert(name.to_owned(), Arc::new(self.read[path].excerpt(path, range)?));
        }
        let shown = &self.files.texts[name].text;
        self.shown_bytes += shown.len();
        self.shown_lines += shown.lines().count();
        let has_too_many_bytes = self.read_bytes.max(self.shown_bytes) > limits::ALL_FILES_BYTES;
        if has_too_many_bytes || self.shown_lines > limits::ALL_FILES_LINES {
            Err(FileError::TooMuchText)
        } else {
            Ok(())
        }
    }

    fn add_image(&mut self, address: &str) -> Result<(), FileError> {
        if self.files.images.contains_key(address) {
            return Ok(());
        }
        self.check_count()?;
        let read = |path: &Path| self.roots.read(path, limits::IMAGE_BYTES - self.image_bytes);
        let bytes = match (read(Path::new(address)), image::path_in(address)) {
            (Err(guard::PathError::NotFound { .. }), Some(decoded)) => read(&decoded),
            (result, _) => result,
        };
        let image = image::recognise(bytes?.ok_or(FileError::TooManyImages)?).ok_or(FileError::NoImage)?;
        self.image_bytes += image.bytes.len();
        self.files.images.insert(address.to_owned(), image);
        Ok(())
    }
}
