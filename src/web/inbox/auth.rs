//! Which browsers are in: the one that followed this server's link, and the paired devices.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, header};
use tokio::sync::watch;

use super::address::BASE;
use super::devices::Devices;
use crate::round::{RoundStore, Watch, create_private, lock};
use crate::web::server::auth::{Address, cookies, same_secret, secret};
use crate::web::server::listener::WaitingRoom;

/// Browsers keep no cookie for longer.
const DEVICE_SECONDS: u32 = 400 * 24 * 60 * 60;
/// After this many wrong codes within [`GUESS_TIME`], no code is looked at.
const MOST_GUESSES: usize = 10;
const GUESS_TIME: Duration = Duration::from_secs(60);
/// A tab that is open asks again sooner than this, also while it goes from one page to the next.
const TAB_GAP: Duration = Duration::from_secs(3);
/// A browser sends its cookies to every port of a host, so those of two inboxes need different names.
const COOKIE: &str = "ask-user-more-";

pub struct Browsers {
    devices: Devices,
    /// Says that a device may have been revoked.
    devices_changed: watch::Receiver<()>,
    port: u16,
    local: Mutex<Local>,
    wrong_guesses: Mutex<VecDeque<Instant>>,
    waiting_rooms: Mutex<HashMap<String, WaitingRoom>>,
    _watch: Watch,
}

#[derive(Default)]
struct Local {
    /// In the link, until it has been used.
    code: Option<String>,
    /// In the cookies of the browsers that used a link.
    keys: Vec<String>,
    /// How many requests wait for news, and when one last did.
    listeners: usize,
    last_listened: Option<Instant>,
}

/// A browser that is in, by the secret in its cookie.
#[derive(Clone)]
pub enum Browser {
    Local(String),
    Device(String),
}

pub enum AdmissionError {
    WrongCode,
    TooManyGuesses,
    Failed(io::Error),
}

/// A browser has been let in.
pub struct Admission {
    pub cookie: String,
    /// Its name, if it is a device that was paired.
    pub device: Option<String>,
}

/// A request that waits for news, until dropped.
pub struct Listener<'a>(&'a Browsers);

impl Browsers {
    pub fn new(store: &RoundStore, port: u16) -> io::Result<Self> {
        let devices = Devices::of(store);
        create_private(devices.folder())?;
        let (changed, devices_changed) = watch::channel(());
        Ok(Self {
            _watch: Watch::new(devices.folder(), move || changed.send_replace(())),
            devices,
            devices_changed,
            port,
            local: Mutex::default(),
            wrong_guesses: Mutex::default(),
            waiting_rooms: Mutex::default(),
        })
    }

    pub fn new_local_code(&self) -> io::Result<String> {
        Ok(lock(&self.local).code.insert(secret()?).clone())
    }

    /// What the link gives cannot be revoked, so it is worth nothing at the public address.
    pub fn identify(&self, headers: &HeaderMap, address: &Address) -> Option<Browser> {
        let keys: Vec<_> = cookies(headers).filter(|(name, _)| name.starts_with(COOKIE)).map(|(_, key)| key).collect();
        let is_local = |key: &&String| lock(&self.local).keys.iter().any(|local| same_secret(local, key));
        let device = keys.iter().find(|key| self.devices.is_paired(key)).cloned().map(Browser::Device);
        device.or_else(|| keys.iter().find(is_local).filter(|_| address.is_loopback).cloned().map(Browser::Local))
    }

    pub fn is_in(&self, browser: &Browser) -> bool {
        match browser {
            Browser::Local(_) => true,
            Browser::Device(key) => self.devices.is_paired(key),
        }
    }

    pub async fn revoked(&self, browser: &Browser) {
        let _ = self.devices_changed.clone().wait_for(|()| !self.is_in(browser)).await;
    }

    /// Trades a code for a cookie.
    pub fn admit(&self, code: &str, headers: &HeaderMap, address: &Address) -> Result<Admission, AdmissionError> {
        let mut wrong_guesses = lock(&self.wrong_guesses);
        wrong_guesses.retain(|time| time.elapsed() < GUESS_TIME);
        if wrong_guesses.len() >= MOST_GUESSES {
            return Err(AdmissionError::TooManyGuesses);
        }
        let attributes =
            format!("Path={BASE}; HttpOnly; SameSite=Lax{}", if address.is_https { "; Secure" } else { "" });
        if lock(&self.local).code.take_if(|local| address.is_loopback && same_secret(local, code)).is_some() {
            let key = secret().map_err(AdmissionError::Failed)?;
            let cookie = format!("{COOKIE}{}={key}; {attributes}", self.port);
            let mut local = lock(&self.local);
            local.keys.push(key);
            local.last_listened = Some(Instant::now());
            return Ok(Admission { cookie, device: None });
        }
        let Some(name) = self.devices.take_code(code) else {
            wrong_guesses.push_back(Instant::now());
            return Err(AdmissionError::WrongCode);
        };
        // A browser that is paired again must not keep a second way in, under its old name.
        if let Some(Browser::Device(key)) = self.identify(headers, address) {
            self.devices.remove(&key);
        }
        let user_agent = headers.get(header::USER_AGENT).and_then(|it| it.to_str().ok()).unwrap_or_default();
        let (device, key) = self.devices.add(&name, user_agent).map_err(AdmissionError::Failed)?;
        let cookie = format!("{COOKIE}device-{}={key}; Max-Age={DEVICE_SECONDS}; {attributes}", self.port);
        Ok(Admission { cookie, device: Some(device.name) })
    }

    pub fn waiting_room(&self, browser: &Browser) -> WaitingRoom {
        let (Browser::Local(key) | Browser::Device(key)) = browser;
        lock(&self.waiting_rooms).entry(key.clone()).or_default().clone()
    }

    pub fn listen(&self) -> Listener<'_> {
        lock(&self.local).listeners += 1;
        Listener(self)
    }

    pub fn have_all_left(&self) -> bool {
        let local = lock(&self.local);
        local.code.is_none() && local.listeners == 0 && local.last_listened.is_some_and(|last| last.elapsed() > TAB_GAP)
    }
}

impl Drop for Listener<'_> {
    fn drop(&mut self) {
        let mut local = lock(&self.0.local);
        (local.listeners, local.last_listened) = (local.listeners - 1, Some(Instant::now()));
    }
}
