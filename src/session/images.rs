//! Attaching images, and what the person is told of one that was refused.

use super::{Problem, Session, wording};

#[derive(Default)]
pub(super) struct RefusedImages {
    /// Each names a file, and says why.
    pub reasons: Vec<String>,
    has_stopped_sending: bool,
}

impl RefusedImages {
    /// The person may not have noticed that a file was not attached, so that stops the form once.
    pub fn stop_once(&mut self) -> Result<(), Problem> {
        let has_stopped = self.reasons.is_empty() || std::mem::replace(&mut self.has_stopped_sending, true);
        if has_stopped { Ok(()) } else { Err(Problem::RefusedImage) }
    }
}

impl Session {
    pub fn refused_images(&self) -> &[String] {
        &self.refused_images.reasons
    }

    pub(super) fn attach(&mut self, name: &str, bytes: &[u8]) {
        let about = wording::not_attached(name, &"");
        let refused = &mut self.refused_images;
        let has_stopped = std::mem::take(&mut refused.has_stopped_sending);
        refused.reasons.retain(|reason| !has_stopped && !reason.starts_with(&about));
        match self.round.attach_image(&self.draft, bytes) {
            Ok(image) => self.draft.add_image(image),
            Err(why) => refused.reasons.push(wording::not_attached(name, &why)),
        }
    }

    pub(super) fn detach(&mut self, path: &str) {
        self.draft.remove_image(path);
        self.round.delete_image(path);
    }
}
