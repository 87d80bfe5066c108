//! Puts a finished temporary file in another's place.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::Os;

/// The waits add up to about half a second.
const RETRIES: u32 = 9;
const SHARING_VIOLATION: i32 = 32;

/// On Windows a virus scanner or an indexer holds a new file for a moment, during which it cannot be replaced.
pub fn replace_file(new: NamedTempFile, path: &Path) -> io::Result<()> {
    while_held(Os::CURRENT, new, |new| new.persist(path).map(drop).map_err(|failed| (failed.file, failed.error)))
}

fn while_held<T>(os: Os, mut file: T, mut attempt: impl FnMut(T) -> Result<(), (T, io::Error)>) -> io::Result<()> {
    let mut pauses = (0..RETRIES).map(|count| Duration::from_millis(1 << count));
    loop {
        let Err((returned, error)) = attempt(file) else { return Ok(()) };
        let is_held = error.kind() == ErrorKind::PermissionDenied || error.raw_os_error() == Some(SHARING_VIOLATION);
        std::thread::sleep(pauses.next().filter(|_| os == Os::Windows && is_held).ok_or(error)?);
        file = returned;
    }
}

#[test]
fn only_a_held_file_on_windows_is_tried_again() {
    let succeeds = |os, kind: ErrorKind| {
        while_held(os, 0, |failures| if failures < 3 { Err((failures + 1, kind.into())) } else { Ok(()) }).is_ok()
    };
    assert!(succeeds(Os::Windows, ErrorKind::PermissionDenied));
    assert!(!succeeds(Os::Windows, ErrorKind::StorageFull));
    assert!(!succeeds(Os::Linux, ErrorKind::PermissionDenied));
}
