//! The console's input on Windows, as the bytes that a terminal would send.
//!
//! termina's reader is not used: after Alt+] or Alt+Shift+P it holds every key back, waiting for a sequence to end.

use std::fs::File;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::sync::Arc;
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{WAIT_FAILED, WAIT_OBJECT_0};
use windows_sys::Win32::System::Console::{INPUT_RECORD, KEY_EVENT, ReadConsoleInputW};
use windows_sys::Win32::System::Threading::{CreateEventW, INFINITE, SetEvent, WaitForMultipleObjects};

use crate::tui::Wake;

/// The console hands a paste over key by key. Keys that come less than this far apart arrive together.
const TOGETHER: Duration = Duration::from_millis(2);

pub struct ConsoleInput {
    file: File,
    wake_event: Arc<OwnedHandle>,
}

impl ConsoleInput {
    pub fn open() -> io::Result<Self> {
        let file = File::options().read(true).write(true).open("CONIN$")?;
        // SAFETY: the call takes no pointer that it reads.
        let event = unsafe { CreateEventW(ptr::null(), 0, 0, ptr::null()) };
        if event.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open, and nothing else owns it.
        Ok(Self { file, wake_event: Arc::new(unsafe { OwnedHandle::from_raw_handle(event) }) })
    }

    pub fn waker(&self) -> Wake {
        let event = self.wake_event.clone();
        // SAFETY: the closure keeps the handle open.
        Arc::new(move || _ = unsafe { SetEvent(event.as_raw_handle()) })
    }

    /// Waits for input, a resize, the waker or the timeout, and says whether there is something to read.
    pub fn wait(&self, timeout: Option<Duration>) -> io::Result<bool> {
        let handles = [self.file.as_raw_handle(), self.wake_event.as_raw_handle()];
        let millis = timeout.map_or(INFINITE, |it| it.as_micros().div_ceil(1000).try_into().unwrap_or(INFINITE));
        // SAFETY: both handles stay open for as long as `self` lives.
        match unsafe { WaitForMultipleObjects(2, handles.as_ptr(), 0, millis) } {
            WAIT_FAILED => Err(io::Error::last_os_error()),
            result => Ok(result == WAIT_OBJECT_0),
        }
    }

    /// A resize or a released key gives no bytes.
    pub fn read_together(&self) -> io::Result<Vec<u8>> {
        let (mut units, mut records) = (Vec::new(), [INPUT_RECORD::default(); 256]);
        loop {
            let (room, mut count) = (records.len() as u32, 0);
            // SAFETY: the call writes at most `room` records.
            if unsafe { ReadConsoleInputW(self.file.as_raw_handle(), records.as_mut_ptr(), room, &mut count) } == 0 {
                return Err(io::Error::last_os_error());
            }
            units.extend(records[..count as usize].iter().filter_map(typed_unit));
            if !self.wait(Some(TOGETHER))? {
                return Ok(String::from_utf16_lossy(&units).into_bytes());
            }
        }
    }
}

fn typed_unit(record: &INPUT_RECORD) -> Option<u16> {
    // SAFETY: the record's type says which field it holds, and the wide call fills the wide character.
    let key = (u32::from(record.EventType) == KEY_EVENT).then(|| unsafe { record.Event.KeyEvent })?;
    Some(unsafe { key.uChar.UnicodeChar }).filter(|unit| key.bKeyDown != 0 && *unit != 0)
}
