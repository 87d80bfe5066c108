//! Tells an error that passes by itself, such as a lack of file descriptors, from one that stays.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

/// How long to leave a passing error before the next try.
pub const RETRY_AFTER: Duration = Duration::from_millis(50);
const GIVE_UP_AFTER: Duration = Duration::from_secs(2);

pub fn is_temporary(error: &io::Error) -> bool {
    #[cfg(unix)]
    const OUT_OF_FILES: [i32; 2] = [libc::EMFILE, libc::ENFILE];
    // ERROR_TOO_MANY_OPEN_FILES and ERROR_SHARING_VIOLATION.
    #[cfg(windows)]
    const OUT_OF_FILES: [i32; 2] = [4, 32];
    // A library that adds a path to an error hides its number, but keeps its text.
    let is = |code: &i32| error.to_string().contains(&io::Error::from_raw_os_error(*code).to_string());
    matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Interrupted) || OUT_OF_FILES.iter().any(is)
}

/// Repeats the work for a short while, as long as its error is a passing one.
pub fn with_retries<T>(mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match work() {
            Err(error) if is_temporary(&error) && start.elapsed() < GIVE_UP_AFTER => std::thread::sleep(RETRY_AFTER),
            result => return result,
        }
    }
}
