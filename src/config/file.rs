//! Reads and writes the files that people keep by hand.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

pub type JsonObject = Map<String, Value>;

/// A file that could not be read or written, with its place.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl FileError {
    pub fn at<E: Into<io::Error>>(path: &Path) -> impl FnOnce(E) -> Self {
        |cause| Self { path: path.to_owned(), cause: cause.into() }
    }

    pub fn invalid(path: &Path, why: impl ToString) -> Self {
        Self::at(path)(io::Error::new(ErrorKind::InvalidData, why.to_string()))
    }
}

pub fn home() -> PathBuf {
    std::env::home_dir().unwrap_or_default()
}

/// A variable's value. An empty one is not set.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// UTF-8, or whatever a byte order mark says.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err(io::Error::new(ErrorKind::InvalidData, "not UTF-8 text; save it as UTF-8")),
    }
}

/// A missing file is an empty one.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    match fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(String::new()),
        bytes => bytes.and_then(|bytes| decode(&bytes)).map_err(FileError::at(path)),
    }
}

pub fn read_json(path: &Path) -> Result<JsonObject, FileError> {
    match read_text(path)?.trim() {
        "" => Ok(JsonObject::new()),
        text => {
            serde_json::from_str(text).map_err(|why| FileError::invalid(path, format!("not a JSON object ({why})")))
        }
    }
}

/// Fails for a file that the person has made read-only, and for a link to a missing one. Replacing either would work,
/// and would undo what they have arranged.
pub fn check_replaceable(path: &Path) -> Result<(), FileError> {
    let refuse = |why: String| Err(FileError::at(path)(io::Error::new(ErrorKind::PermissionDenied, why)));
    if let Ok(existing) = fs::metadata(path) {
        let is_writable = !existing.permissions().readonly() && fs::File::options().write(true).open(path).is_ok();
        return if is_writable { Ok(()) } else { refuse("it is read-only".into()) };
    }
    match path.ancestors().filter(|place| !place.exists()).find_map(|place| fs::read_link(place).ok()) {
        Some(target) => refuse(format!("it links to {}, which does not exist", target.display())),
        None => Ok(()),
    }
}

/// Replaces a file in one step. A link stays a link, and the file keeps its permissions.
pub fn write_text(path: &Path, text: &str) -> Result<(), FileError> {
    check_replaceable(path)?;
    let write = || {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        if let Ok(existing) = fs::metadata(&target) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(io::Error::from)
    };
    write().map_err(FileError::at(path))
}

pub fn write_json(path: &Path, object: JsonObject) -> Result<(), FileError> {
    write_text(path, &format!("{:#}\n", Value::Object(object)))
}
