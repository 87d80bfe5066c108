//! Images that the person attaches to a round.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Round;
use crate::answer::{Draft, Image, Outcome};
use crate::form::{bitmap_type, limits};

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("{}", t!("images-too-large", size = limits::IMAGE_BYTES / limits::MIB))]
    TooLarge,
    #[error("{}", t!("only-png-jpeg-gif-and-webp"))]
    Unsupported,
    #[error("{}", t!("image-could-not-be-saved-error", error = .0))]
    Storage(#[from] io::Error),
}

/// The type and the Base64 data of each of the outcome's images that is still on the disk, as hosts take them.
pub fn encoded_images(outcome: &Outcome) -> impl Iterator<Item = (&str, String)> {
    let images = outcome.images.iter();
    images.filter_map(|image| Some((&*image.mime_type, BASE64_STANDARD.encode(std::fs::read(&image.path).ok()?))))
}

impl Round {
    /// Stores an image for the draft to take. Its type is told from its bytes.
    pub fn attach_image(&self, draft: &Draft, bytes: &[u8]) -> Result<Image, ImageError> {
        let size = |image: &Image| std::fs::metadata(&image.path).map_or(0, |file| file.len());
        if draft.images().iter().map(size).sum::<u64>() + bytes.len() as u64 > limits::IMAGE_BYTES as u64 {
            return Err(ImageError::TooLarge);
        }
        let kind = bitmap_type(bytes).ok_or(ImageError::Unsupported)?;
        let folder = self.folder().ok_or_else(|| io::Error::other(self.storage_problem().unwrap_or_default()))?;
        let path = folder.write_image(kind, bytes)?;
        Ok(Image { path: path.to_string_lossy().into_owned(), mime_type: format!("image/{kind}") })
    }

    /// Gives the draft its own copy of each image of another round, which may be removed before this one.
    pub fn copy_images(&self, from: &Draft, to: &mut Draft) -> Vec<ImageError> {
        let mut errors = Vec::new();
        for image in from.images() {
            match std::fs::read(&image.path).map_err(ImageError::from).and_then(|bytes| self.attach_image(to, &bytes)) {
                Ok(copy) => to.add_image(copy),
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    /// Deletes an image of this round, so that an agent cannot find it beside those that it is sent.
    pub fn delete_image(&self, path: &str) {
        if self.folder().is_some_and(|folder| std::path::Path::new(path).parent() == Some(folder.path())) {
            let _ = std::fs::remove_file(path);
        }
    }
}
