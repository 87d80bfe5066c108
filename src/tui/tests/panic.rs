//! A panic while the form has a real terminal. The test runs itself again, in a process whose terminal is a new one.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{FromRawFd, OwnedFd};
use std::process::{Command, Stdio};
use std::ptr::null_mut;

use rustix::termios::tcgetattr;

use super::*;
use crate::runtime;
use crate::tui::{self, Error, Options};

const INSIDE: &str = "IN_A_NEW_TERMINAL";
const COLLAPSE: &[u8] = b"\x14";

struct BreaksOnCollapse;

impl tui::Pane for BreaksOnCollapse {
    fn fit(&self, space: tui::Space) {
        assert!(space != tui::Space::Rows(1), "broken");
    }

    fn take_focus(&self) {}

    fn has_inherited_focus(&self, _: bool) -> bool {
        false
    }
}

#[test]
fn a_panic_is_an_error_and_leaves_the_terminal_restored_and_the_text_saved() {
    if std::env::var_os(INSIDE).is_some() {
        return panic_in_the_form();
    }
    let (mut keyboard, terminal) = new_terminal();
    let this_test = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new(std::env::current_exe().unwrap());
    let child = command.args(["--exact", &this_test]).env(INSIDE, "1").env("TERM", "xterm");
    let child = child.stdin(terminal).stdout(Stdio::piped()).spawn().unwrap();
    // Reading ends with the child only if nothing else holds its terminal open.
    drop(command);
    let mut output = Vec::new();
    let mut read_to = |mut screen: &File, wanted: &str| {
        while !output.ends_with(wanted.as_bytes()) {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap_or_else(|_| panic!("no {wanted:?} in {}", output.escape_ascii()));
            output.extend(byte);
        }
    };
    read_to(&keyboard, "Postgres");
    keyboard.write_all(&[b"half done", COLLAPSE].concat()).unwrap();
    for restored in ["\x1b[<u", "\x1b[?2004l", "\x1b[?25h", "state=clear\x1b\\"] {
        read_to(&keyboard, restored);
    }
    let report = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.contains("1 passed"), "{report}");
}

fn new_terminal() -> (File, OwnedFd) {
    let (mut outside, mut inside) = (0, 0);
    // SAFETY: the null arguments are optional, and the two new descriptors are nobody else's.
    unsafe {
        assert_eq!(libc::openpty(&mut outside, &mut inside, null_mut(), null_mut(), null_mut()), 0);
        (File::from_raw_fd(outside), OwnedFd::from_raw_fd(inside))
    }
}

fn panic_in_the_form() {
    rustix::process::setsid().unwrap();
    rustix::process::ioctl_tiocsctty(io::stdin()).unwrap();
    let modes = || tcgetattr(io::stdin()).unwrap().local_modes;
    let (before, round) = (modes(), Round::transient(form(database())));
    let options = Options {
        is_borrowed: false,
        settings: Settings::default(),
        transport: Arc::<Api>::default(),
        arrival: crate::tui::Arrival::Asked,
        fill: false,
        caption: None,
        stop: Default::default(),
        pane: Some(Arc::new(BreaksOnCollapse)),
    };
    let result = runtime::handle().block_on(tui::run(round.clone(), options));
    assert!(matches!(&result, Err(Error::Failed(why)) if why == "broken"), "{result:?}");
    assert_eq!((modes(), round.draft().entry(Q1).text.as_str()), (before, "half done"));
}
