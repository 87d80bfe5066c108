//! Keeps the copies of a form's files and images in its round's folder.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Round;
use super::folder::{Folder, read, replace, staged};
use crate::form::{Excerpt, Files, ShownImage};

/// Apart from the round's own file, which is read whenever rounds are listed.
const FILES: &str = "files.json";

#[derive(Serialize, Deserialize)]
struct StoredFiles {
    texts: BTreeMap<String, Arc<Excerpt>>,
    /// Each address with its type. The bytes are in `shown-0`, `shown-1` and so on.
    images: Vec<(String, String)>,
}

impl Folder {
    pub fn write_files(&self, files: &Files) -> io::Result<()> {
        if files.is_empty() {
            return Ok(());
        }
        for (number, image) in files.images.values().enumerate() {
            staged(self.path(), &image.bytes)?.persist(self.path().join(format!("shown-{number}")))?;
        }
        let images = files.images.iter().map(|(address, image)| (address.clone(), image.mime_type.clone())).collect();
        replace(&self.path().join(FILES), &StoredFiles { texts: files.texts.clone(), images })
    }

    /// A copy that cannot be read is left out, and the form says so in its place.
    pub fn files(&self) -> Files {
        let Ok(StoredFiles { texts, images }) = read(&self.path().join(FILES)) else { return Files::default() };
        let image = |(number, (address, mime_type))| {
            let bytes = std::fs::read(self.path().join(format!("shown-{number}"))).ok()?.into();
            Some((address, ShownImage { mime_type, bytes }))
        };
        Files { texts, images: images.into_iter().enumerate().filter_map(image).collect() }
    }
}

impl Round {
    /// The files and images that the form shows, as they were when it was asked.
    pub fn files(&self) -> &Files {
        match self.folder() {
            Some(folder) if self.0.record.files.is_empty() => self.0.stored_files.get_or_init(|| folder.files()),
            _ => &self.0.record.files,
        }
    }
}
