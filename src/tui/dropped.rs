//! Reads the images that are dropped on a terminal, which pastes their paths.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::form::limits;
use crate::system::shell;

const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];
/// A longer paste is text.
const LONGEST_PASTE: usize = 16 * 1024;

/// The name and the bytes of each file, if the paste is nothing but the full paths of images.
pub fn images(pasted: &str) -> Option<Vec<(String, Vec<u8>)>> {
    // One byte past the limit is enough for a file to be refused.
    let mut room = limits::IMAGE_BYTES + 1;
    let read = |path: PathBuf| {
        let mut bytes = Vec::new();
        File::open(&path).ok()?.take(room as u64).read_to_end(&mut bytes).ok()?;
        room = room.saturating_sub(bytes.len()).max(1);
        Some((path.file_name()?.to_string_lossy().into_owned(), bytes))
    };
    paths(pasted)?.into_iter().map(read).collect()
}

/// Terminals differ: a path comes as it is, one to a line, quoted or escaped as for a shell, or as a `file:` address.
fn paths(pasted: &str) -> Option<Vec<PathBuf>> {
    let pasted = Some(pasted.trim()).filter(|pasted| !pasted.is_empty() && pasted.len() <= LONGEST_PASTE)?;
    let lines = pasted.split(['\r', '\n']).filter(|line| !line.is_empty());
    let by_line = lines.map(|line| image(line.trim().trim_matches('"'))).collect::<Option<_>>();
    // A shell would drop whatever follows a `#`.
    let words = || shell::split(&pasted.replace('#', "\0"));
    by_line.or_else(|| words()?.iter().map(|word| image(&word.replace('\0', "#"))).collect())
}

fn image(word: &str) -> Option<PathBuf> {
    let path = if word.starts_with("file:") { url::Url::parse(word).ok()?.to_file_path().ok()? } else { word.into() };
    (path.is_absolute() && has_image_extension(&path) && path.is_file()).then_some(path)
}

fn has_image_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_read_as_each_terminal_drops_it_and_other_text_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let at = folder.path().to_str().unwrap();
        for name in ["a shot.PNG", "it's.jpg", "notes.txt"] {
            std::fs::write(folder.path().join(name), name).unwrap();
        }
        let names = |pasted: String| images(&pasted).map(|all| all.into_iter().map(|it| it.0).collect::<Vec<_>>());
        for pasted in
            ["@/a shot.PNG", "'@/a shot.PNG' ", "\"@/a shot.PNG\"", "@/a\\ shot.PNG ", "file://@/a%20shot.PNG\r\n"]
        {
            assert_eq!(names(pasted.replace('@', at)).unwrap(), ["a shot.PNG"], "{pasted}");
        }
        for pasted in ["@/a shot.PNG\r@/it's.jpg", "@/a\\ shot.PNG '@/it'\\''s.jpg'"] {
            assert_eq!(names(pasted.replace('@', at)).unwrap(), ["a shot.PNG", "it's.jpg"], "{pasted}");
        }
        for pasted in ["", " ", "# x", "see @/it's.jpg", "'@/a shot.PNG' #1", "@/notes.txt", "@/gone.png", "it's.jpg"] {
            assert_eq!(names(pasted.replace('@', at)), None, "{pasted}");
        }
    }
}
