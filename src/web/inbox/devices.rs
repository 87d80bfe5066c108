//! The paired devices, and the codes that pair one. Each is a file named by the hash of its secret, which is not stored.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::form::{clean, one_line, shortened};
use crate::round::{RoundStore, create_private, files_in, read, replace};
use crate::web::server::auth::secret;

pub const CODE_TIME: Duration = Duration::from_secs(5 * 60);
const NAME_CHARACTERS: usize = 40;

/// What a browser's user agent holds, and the name that a device gets if the person gives it none.
const KINDS: [(&str, &str); 7] = [
    ("iPhone", "iphone"),
    ("iPad", "ipad"),
    ("Android", "android"),
    ("Macintosh", "mac"),
    ("Windows", "windows"),
    ("CrOS", "chromebook"),
    ("Linux", "linux"),
];

pub struct Devices {
    paired: PathBuf,
    codes: PathBuf,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Device {
    pub name: String,
    /// In seconds since 1970.
    pub paired_at: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Code {
    name: String,
    made_at: u64,
}

fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// The secrets are long and random, so a plain hash cannot be reversed.
fn file(folder: &Path, secret: &str) -> PathBuf {
    folder.join(Sha256::digest(secret).iter().map(|byte| format!("{byte:02x}")).collect::<String>())
}

fn tidy(name: &str) -> String {
    shortened(&one_line(&clean(name)), NAME_CHARACTERS)
}

impl Code {
    fn is_valid(&self) -> bool {
        now().checked_sub(self.made_at).is_some_and(|age| age < CODE_TIME.as_secs())
    }
}

impl Device {
    fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == tidy(name).to_lowercase()
    }
}

impl Devices {
    pub fn of(store: &RoundStore) -> Self {
        Self { paired: store.path().join("devices"), codes: store.path().join("pairing") }
    }

    /// It changes when a device is paired or revoked.
    pub fn folder(&self) -> &Path {
        &self.paired
    }

    /// A code that pairs one device. The name may be empty.
    pub fn new_code(&self, name: &str) -> io::Result<String> {
        create_private(&self.codes)?;
        for (_, path) in files_in(&self.codes).filter(|(_, path)| read::<Code>(path).is_ok_and(|it| !it.is_valid())) {
            let _ = fs::remove_file(path);
        }
        let code = secret()?;
        replace(&file(&self.codes, &code), &Code { name: tidy(name), made_at: now() })?;
        Ok(code)
    }

    /// Uses a code up, and gives the name that came with it. Of several that try at once, one succeeds.
    pub fn take_code(&self, code: &str) -> Option<String> {
        let path = file(&self.codes, code);
        let code: Code = read(&path).ok()?;
        (fs::remove_file(path).is_ok() && code.is_valid()).then_some(code.name)
    }

    /// Gives the new device, and the secret with which it proves itself.
    pub fn add(&self, name: &str, user_agent: &str) -> io::Result<(Device, String)> {
        let kind = KINDS.iter().find(|(sign, _)| user_agent.contains(sign)).map_or("device", |(_, kind)| kind);
        let (wanted, all) = (if name.is_empty() { kind } else { name }, self.list());
        let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted}-{number}")));
        let name = names.find(|name| all.iter().all(|other| other.name.to_lowercase() != name.to_lowercase()));
        let (device, key) = (Device { name: name.unwrap_or_default(), paired_at: now() }, secret()?);
        create_private(&self.paired)?;
        replace(&file(&self.paired, &key), &device)?;
        Ok((device, key))
    }

    pub fn is_paired(&self, key: &str) -> bool {
        read::<Device>(&file(&self.paired, key)).is_ok()
    }

    /// Forgets the device that has this secret.
    pub fn remove(&self, key: &str) {
        let _ = fs::remove_file(file(&self.paired, key));
    }

    fn files(&self) -> impl Iterator<Item = (PathBuf, Device)> {
        files_in(&self.paired).filter_map(|(_, path)| read(&path).ok().map(|device| (path, device)))
    }

    /// Oldest first.
    pub fn list(&self) -> Vec<Device> {
        let mut all: Vec<_> = self.files().map(|(_, device)| device).collect();
        all.sort_by(|a, b| (a.paired_at, &a.name).cmp(&(b.paired_at, &b.name)));
        all
    }

    /// Says whether there was a device of that name.
    pub fn revoke(&self, name: &str) -> io::Result<bool> {
        let named: Vec<_> =
            self.files().filter(|(_, device)| device.name == name.trim() || device.is_named(name)).collect();
        named.iter().try_for_each(|(path, _)| fs::remove_file(path))?;
        Ok(!named.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn devices() -> (tempfile::TempDir, Devices) {
        let folder = tempfile::tempdir().unwrap();
        let devices = Devices::of(&RoundStore::at(folder.path()));
        (folder, devices)
    }

    #[test]
    fn a_code_works_once_and_only_in_its_five_minutes() {
        let (_folder, devices) = devices();
        let code = devices.new_code(" my\x1b[2J  phone ").unwrap();
        assert_eq!([devices.take_code(&code), devices.take_code(&code)], [Some("my phone".into()), None]);
        for (made_at, works) in [(now() - 280, true), (now() - 300, false), (now() + 3600, false)] {
            replace(&file(&devices.codes, "code"), &Code { name: String::new(), made_at }).unwrap();
            assert_eq!(devices.take_code("code").is_some(), works);
        }
    }

    #[test]
    fn neither_a_code_nor_a_stored_hash_passes_for_a_device() {
        let (_folder, devices) = devices();
        let (_, key) = devices.add("", "").unwrap();
        let (hash, path) = files_in(devices.folder()).next().unwrap();
        assert!(devices.is_paired(&key) && !fs::read_to_string(path).unwrap().contains(&key));
        for other in [hash, devices.new_code("").unwrap(), String::new(), "../devices".into()] {
            assert!(!devices.is_paired(&other), "{other}");
        }
        assert_eq!(devices.take_code(&key), None);
    }

    #[test]
    fn each_device_has_a_name_of_its_own_to_be_revoked_by() {
        let (_folder, devices) = devices();
        let android = "Mozilla/5.0 (Linux; Android 14)";
        let [first, second] = ["", "Android"].map(|name| devices.add(name, android).unwrap());
        assert_eq!([first.0.name, second.0.name], ["android", "Android-2"]);
        assert!(devices.revoke(" ANDROID ").unwrap() && !devices.revoke("android").unwrap());
        assert!(!devices.is_paired(&first.1) && devices.is_paired(&second.1));
    }
}
