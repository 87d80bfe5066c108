//! Reads an image from the system's clipboard, through the system's own program, without holding up the keys.

use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::Command;
use tokio_util::task::AbortOnDropHandle;

use super::Wake;
use crate::form::limits;
use crate::runtime;
use crate::system::{Desktop, Os, find_program};

/// A program that owns the clipboard may never hand it over.
const PATIENCE: Duration = Duration::from_secs(10);

/// A command that writes the clipboard's image as PNG, and what to install to have it.
struct Reader {
    words: &'static [&'static str],
    package: &'static str,
}

const WAYLAND: Reader = Reader { words: &["wl-paste", "--type", "image/png"], package: "wl-clipboard" };
const X11: Reader = Reader { words: &["xclip", "-selection", "clipboard", "-t", "image/png", "-o"], package: "xclip" };
const MAC: Reader = Reader {
    words: &[
        "osascript",
        "-l",
        "JavaScript",
        "-e",
        "ObjC.import('AppKit'); \
         const tiff = $.NSImage.alloc.initWithPasteboard($.NSPasteboard.generalPasteboard).TIFFRepresentation; \
         const png = $.NSBitmapImageRep.imageRepWithData(tiff).representationUsingTypeProperties(4, $()); \
         $.NSFileHandle.fileHandleWithStandardOutput.writeData(png);",
    ],
    package: "osascript",
};
const WINDOWS: Reader = Reader {
    words: &[
        "powershell.exe",
        "-NoProfile",
        "-NonInteractive",
        "-STA",
        "-Command",
        "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; $png = New-Object IO.MemoryStream; \
         [Windows.Forms.Clipboard]::GetImage().Save($png, [Drawing.Imaging.ImageFormat]::Png); \
         $png.WriteTo([Console]::OpenStandardOutput())",
    ],
    package: "Windows PowerShell",
};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoImage {
    #[error("{}", t!("clipboard-holds-no-image"))]
    Empty,
    #[error("{}", t!("your-clipboard-cannot-be-reached-from-here"))]
    OutOfReach,
    #[error("{}", t!("pasting-image-needs-program", program = .0))]
    Needs(&'static str),
    #[error("{}", t!("clipboard-did-not-answer"))]
    Silent,
}

type Read = Result<Vec<u8>, NoImage>;

pub struct Clipboard {
    /// Looked up only when it is needed, since that may take a process.
    pub desktop: fn() -> &'static Desktop,
    wake: Wake,
    reading: Option<(mpsc::Receiver<Read>, AbortOnDropHandle<()>)>,
}

impl Clipboard {
    pub fn new(wake: Wake) -> Self {
        Self { desktop: Desktop::current, wake, reading: None }
    }

    /// `wake` is called when there is something to [`take`](Self::take).
    pub fn start_reading(&mut self) {
        self.reading.get_or_insert_with(|| {
            let ((tx, rx), wake, desktop) = (mpsc::channel(), self.wake.clone(), self.desktop);
            let task = runtime::handle().spawn(async move {
                let read = tokio::time::timeout(PATIENCE, read(desktop())).await;
                let _ = tx.send(read.unwrap_or(Err(NoImage::Silent)));
                wake();
            });
            (rx, AbortOnDropHandle::new(task))
        });
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub fn take(&mut self) -> Option<Read> {
        let read = self.reading.as_ref()?.0.try_recv().ok()?;
        self.reading = None;
        Some(read)
    }
}

/// Those that reach the clipboard in front of the person, the best first.
fn readers(desktop: &Desktop) -> Vec<&'static Reader> {
    let has = |variable| desktop.has_display() && desktop.get(variable).is_some();
    let readers = [
        (&MAC, desktop.os == Os::Mac && desktop.has_native_windows()),
        (&WINDOWS, (desktop.os == Os::Windows && desktop.has_native_windows()) || desktop.wsl_distribution().is_some()),
        (&WAYLAND, has("WAYLAND_DISPLAY")),
        (&X11, has("DISPLAY")),
    ];
    readers.into_iter().filter_map(|(reader, reaches)| reaches.then_some(reader)).collect()
}

async fn read(desktop: &Desktop) -> Read {
    let readers = readers(desktop);
    let missing = NoImage::Needs(readers.first().ok_or(NoImage::OutOfReach)?.package);
    let (reader, program) = readers.iter().find_map(|it| Some((it, find_program(it.words[0])?))).ok_or(missing)?;
    let mut command = Command::new(program);
    command.args(&reader.words[1..]).envs(desktop.variables()).kill_on_drop(true);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|_| NoImage::Silent)?;
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the image to be refused.
    let mut output = child.stdout.take().ok_or(NoImage::Silent)?.take(limits::IMAGE_BYTES as u64 + 1);
    output.read_to_end(&mut bytes).await.map_err(|_| NoImage::Silent)?;
    // Some owners of the clipboard give their text whatever is asked for.
    if bytes.starts_with(b"\x89PNG") { Ok(bytes) } else { Err(NoImage::Empty) }
}

#[test]
fn only_the_clipboard_in_front_of_the_person_is_read() {
    let programs = |os, variables: &str| {
        let desktop = Desktop::named_by(os, crate::system::Environment::parse(variables.split(' ')));
        readers(&desktop).iter().map(|reader| reader.words[0]).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(programs(Os::Mac, ""), "osascript");
    assert_eq!(programs(Os::Windows, ""), "powershell.exe");
    assert_eq!(programs(Os::Linux, "WSL_DISTRO_NAME=Debian"), "powershell.exe");
    assert_eq!(programs(Os::Linux, "WAYLAND_DISPLAY=w DISPLAY=:0"), "wl-paste xclip");
    assert_eq!(programs(Os::Linux, "SSH_TTY=a DISPLAY=localhost:10"), "xclip");
    for os in [Os::Linux, Os::Mac, Os::Windows] {
        assert_eq!(programs(os, "SSH_TTY=a DISPLAY=:0"), "");
    }
}
