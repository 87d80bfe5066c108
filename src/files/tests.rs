use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::*;
use crate::form::read_value;

const SECRET: &str = "hunter2-outside";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0";

/// A machine in a folder: `home/project`, `home/secret.txt`, `temp` and `elsewhere/secret.txt`.
struct Machine {
    top: tempfile::TempDir,
    project: PathBuf,
}

impl Machine {
    fn new() -> Self {
        let top = tempfile::tempdir().unwrap();
        let machine = Self { project: top.path().join("home/project"), top };
        machine.write("home/secret.txt", SECRET).write("elsewhere/secret.txt", SECRET);
        machine.write("temp/change.diff", "+new\n").write("home/project/src/db.ts", "one\ntwo\nthree\nfour\n");
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.top.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn roots(&self) -> Roots {
        Roots::new(&self.project, std::iter::once(self.path("temp")), &self.path("home"))
    }

    fn load(&self, call: Value) -> Result<Files, String> {
        let form = read_value(call, WarnAt::default()).unwrap().form;
        let result = load_under(&self.roots(), mentions(&form)).map_err(|invalid| invalid.to_string());
        assert!(!format!("{result:?}").contains(SECRET));
        result
    }

    fn text(&self, name: impl AsRef<Path>) -> Result<String, String> {
        let name = name.as_ref().to_str().unwrap();
        self.load(json!({ "question": "?", "file": name })).map(|files| files.texts[name].text.clone())
    }

    fn image_type(&self, address: &str) -> Result<String, String> {
        let files = self.load(json!({ "question": "?", "description": format!("![now]({address})") }))?;
        Ok(files.images.into_values().next().unwrap().mime_type)
    }

    #[track_caller]
    fn refuses(&self, name: impl AsRef<Path>, why: &str) {
        let error = self.text(name).unwrap_err();
        assert!(error.contains("questions[0].file: ") && error.contains(why), "{error}");
    }
}

#[test]
fn a_file_under_the_project_or_the_temporary_folder_is_shown() {
    let machine = Machine::new();
    for name in [
        "src/db.ts".into(),
        "./src/../src/db.ts".into(),
        "~/project/src/db.ts".into(),
        machine.path("home/project/src/db.ts"),
    ] {
        assert_eq!(machine.text(name).unwrap(), "one\ntwo\nthree\nfour\n");
    }
    assert_eq!(machine.text(machine.path("temp/change.diff")).unwrap(), "+new\n");
}

#[test]
fn a_range_is_read_in_the_ways_that_tools_write_it() {
    let machine = Machine::new();
    for (range, lines) in [
        (":2-3", "two\nthree\n"),
        ("#L2-L3", "two\nthree\n"),
        (":2", "two\n"),
        (":2:7", "two\n"),
        (":4-", "four\n"),
        (":4-99999999999999999999999", "four\n"),
    ] {
        assert_eq!(machine.text(format!("src/db.ts{range}")).unwrap(), lines);
    }
    for range in [":0", ":5", ":3-2"] {
        machine.refuses(format!("src/db.ts{range}"), "names no lines");
    }
}

#[test]
fn a_path_that_leads_out_is_refused_as_a_missing_one_is() {
    let machine = Machine::new();
    machine.write("home/project-two/secret.txt", SECRET);
    let outside = machine.path("elsewhere/secret.txt");
    for name in [
        "../secret.txt",
        "src/../../secret.txt",
        "~/secret.txt",
        "../project-two/secret.txt",
        "../none.txt",
        "none.txt",
        "..",
        outside.to_str().unwrap(),
    ] {
        machine.refuses(name, "was not found under");
    }
}

#[test]
fn a_project_that_is_the_home_folder_or_above_it_shows_only_temporary_files() {
    let mut machine = Machine::new();
    let root = machine.top.path().ancestors().last().unwrap().to_owned();
    for project in [machine.path("home"), machine.path(""), root] {
        machine.project = project;
        machine.refuses(machine.path("home/secret.txt"), "was not found under");
        for name in ["secret.txt", "none.txt"] {
            machine.refuses(name, "because the project is the home folder");
        }
        machine.refuses(machine.path("elsewhere/secret.txt"), "was not found under");
        assert!(machine.text(machine.path("temp/change.diff")).is_ok());
    }
}

#[test]
fn a_temporary_folder_that_holds_the_home_folder_does_not_open_it() {
    let machine = Machine::new();
    for temporary in ["", "home"] {
        let roots = Roots::new(&machine.project, std::iter::once(machine.path(temporary)), &machine.path("home"));
        assert!(roots.read(&machine.path("home/secret.txt"), 99).is_err());
        assert!(roots.read(Path::new("src/db.ts"), 99).is_ok());
    }
}

#[test]
fn what_is_no_text_of_a_readable_size_is_refused_with_its_cause() {
    let machine = Machine::new();
    machine.refuses("src", "is a folder");
    for (content, why) in [
        (vec![b'x'; limits::FILE_BYTES + 1], "larger than the limit of 1 MiB"),
        ([SECRET.as_bytes(), b"\0\x01"].concat(), "is not a text file"),
        (b"\xff\xfd\0".to_vec(), "is not a text file"),
        ([SECRET.as_bytes(), b"caf\xe9"].concat(), "neither UTF-8 nor UTF-16"),
        (PNG.to_vec(), "is an image"),
        (Vec::new(), "is empty"),
    ] {
        machine.write("home/project/it.txt", content).refuses("it.txt", why);
    }
    fs::File::create(machine.path("home/project/huge.log")).unwrap().set_len(1 << 32).unwrap();
    machine.refuses("huge.log:1-2", "larger than the limit");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let machine = Machine::new();
    let utf16 = "\u{feff}é\r\ntwo\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in ["\u{feff}é\ntwo\n".into(), "é\r\ntwo\r\n".into(), "é\rtwo\r".into(), utf16] {
        assert_eq!(machine.write("home/project/it", Vec::<u8>::clone(&content)).text("it").unwrap(), "é\ntwo\n");
    }
}

#[test]
fn another_encoding_matters_only_in_the_lines_that_are_shown() {
    let machine = Machine::new();
    assert_eq!(machine.write("home/project/it", b"caf\xe9\ntwo\n").text("it:2").unwrap(), "two\n");
    machine.refuses("it:1-2", "UTF-8");
}

#[test]
fn hidden_characters_in_a_file_are_spelt_out() {
    let machine = Machine::new();
    machine.write("home/project/it", "a\u{202e}b\x1b[2Kc\rd\u{2028}👨‍👩‍👧\n");
    assert_eq!(machine.text("it").unwrap(), "a<U+202E>b<U+001B>[2Kc<U+000D>d<U+2028>👨‍👩‍👧\n");
}

#[test]
fn a_few_tokens_cannot_show_one_large_file_hundreds_of_times() {
    let machine = Machine::new();
    machine.write("home/project/big", format!("{}\n", "x".repeat(99)).repeat(10_000));
    machine.write("home/project/blank", "\n".repeat(limits::FILE_BYTES)).refuses("blank", "250000 lines");
    let table = |file: &dyn Fn(usize) -> String| json!({ "question": "?", "type": "confirm", "rows": Vec::from_iter((1..=500).map(|at| json!({ "file": file(at) }))) });
    assert!(
        machine
            .load(table(&|_| "big".into()))
            .unwrap_err()
            .contains("rows[8].file: \"big\" takes the call's files past")
    );
    assert_eq!(machine.load(table(&|at| format!("big:{at}-{}", at + 20))).unwrap().texts.len(), 500);
}

#[test]
fn an_images_bytes_decide_its_type() {
    let machine = Machine::new();
    machine.write("home/project/my shot.jpg", PNG).write("home/project/notes.png", SECRET);
    machine
        .write("home/project/a.svg", "\u{feff}<?xml version='1.0'?>\n<!-- a > b --><!DOCTYPE svg><svg><script/></svg>");
    machine.write("home/project/page.svg", "<html><svg/></html>").write("elsewhere/shot.png", PNG);
    let address = url::Url::from_file_path(machine.path("home/project/my shot.jpg")).unwrap().to_string();
    for address in ["my shot.jpg", "<my shot.jpg>", "my%20shot.jpg?raw=true", &address] {
        assert_eq!(machine.image_type(address).unwrap(), "image/png");
    }
    let shot = "Screenshot (2) at 9.41\u{202f}AM.png";
    assert_eq!(machine.write(&format!("home/project/{shot}"), PNG).image_type(shot).unwrap(), "image/png");
    assert!(machine.image_type("no such shot.png").unwrap_err().contains("was not found under"));
    assert_eq!(machine.image_type("a.svg").unwrap(), "image/svg+xml");
    for name in ["notes.png", "page.svg"] {
        assert!(machine.image_type(name).unwrap_err().contains("is not a PNG"));
    }
    for name in ["../../elsewhere/shot.png", "%2e%2e/%2e%2e/elsewhere/shot.png"] {
        assert!(machine.image_type(name).unwrap_err().contains("was not found under"));
    }
}

#[test]
fn every_text_that_shows_an_image_has_it_checked_and_no_other_does() {
    let (machine, image) = (Machine::new(), |name: &str| format!("> - ![x]({name}.png)"));
    let item = |name: &str| json!([{ "label": "a", "description": image(name), "preview": image(&name.repeat(2)) }]);
    let question =
        json!({ "question": image("q"), "description": image("d"), "options": item("o"), "rows": item("r") });
    let errors = machine.load(json!({ "context": image("c"), "questions": [question] })).unwrap_err();
    assert_eq!(errors.matches("was not found").count(), 7, "{errors}");
    let harmless = "![a](https://example.com/a.png) ![a](//example.com/a.png) `![a](b.png)` [a](b.png) vec![a](b.c)";
    assert_eq!(machine.load(json!({ "question": harmless })), Ok(Files::default()));
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::symlink;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn a_link_in_any_part_of_the_path_may_lead_only_to_where_files_may_be() {
        let machine = Machine::new();
        for (link, target) in [
            ("home/project/out.txt", "home/secret.txt"),
            ("home/project/src/out", "elsewhere"),
            ("temp/out.txt", "home/secret.txt"),
            ("home/project/circle", "home/project/circle"),
            ("home/project/in", "home/project/src"),
        ] {
            symlink(machine.path(target), machine.path(link)).unwrap();
        }
        for name in [
            "out.txt",
            "src/out/secret.txt",
            "in/out/secret.txt",
            "src/out/../home/secret.txt",
            "../../temp/out.txt",
            "circle",
        ] {
            machine.refuses(name, "was not found under");
        }
        assert_eq!(machine.text("in/db.ts:1").unwrap(), "one\n");
    }

    #[test]
    fn a_pipe_a_socket_or_a_device_is_refused_without_waiting() {
        let machine = Machine::new();
        assert!(
            std::process::Command::new("mkfifo").arg(machine.path("home/project/pipe")).status().unwrap().success()
        );
        let _socket = std::os::unix::net::UnixListener::bind(machine.path("temp/s")).unwrap();
        machine.refuses("pipe", "is not a regular file");
        machine.refuses(machine.path("temp/s"), "is not a regular file");
        symlink("/dev/null", machine.path("home/project/null")).unwrap();
        machine.refuses("null", "was not found under");
        let in_devices = Roots::new(Path::new("/dev"), std::iter::empty(), &machine.path("home"));
        assert!(matches!(in_devices.read(Path::new("null"), 99), Err(guard::PathError::Special)));
    }

    #[test]
    fn a_file_or_a_folder_that_is_swapped_for_a_link_never_gives_what_lies_outside() {
        let (machine, done) = (Machine::new(), AtomicBool::new(false));
        machine.write("home/project/folder/secret.txt", "inside").write("home/project/file", "inside");
        symlink(machine.path("elsewhere"), machine.path("home/project/folder-link")).unwrap();
        symlink(machine.path("elsewhere/secret.txt"), machine.path("home/project/file-link")).unwrap();
        let swap = |name: &str| {
            let [it, link, aside] = ["", "-link", "-aside"].map(|end| machine.project.join(format!("{name}{end}")));
            for (from, to) in [(&it, &aside), (&link, &it), (&aside, &link)] {
                fs::rename(from, to).unwrap();
            }
        };
        let roots = machine.roots();
        let read: HashSet<_> = std::thread::scope(|scope| {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    for name in ["folder", "folder", "file", "file"] {
                        swap(name);
                    }
                }
            });
            let names = ["folder/secret.txt", "file"].into_iter().cycle();
            let read = names.filter_map(|name| roots.read(Path::new(name), 99).ok().flatten()).take(5000).collect();
            done.store(true, Ordering::Relaxed);
            read
        });
        assert_eq!(read, HashSet::from([b"inside".to_vec()]));
    }
}

impl Machine {
    /// Adds the worktree `elsewhere/fix`, with a `src/db.ts` of its own.
    fn with_worktree() -> Self {
        let machine = Self::new();
        crate::system::add_worktree(&machine.project, &machine.path("elsewhere/fix"), "fix");
        machine.write("elsewhere/fix/src/db.ts", "fixed").write("elsewhere/fix/top.txt", "top");
        machine
    }

    fn read_from(&self, folder: &str, name: &str) -> Option<String> {
        let bytes = self.roots().starting_at(&self.path(folder)).read(Path::new(name), 100).ok()??;
        String::from_utf8(bytes).ok()
    }
}

#[test]
fn a_relative_path_starts_in_the_agents_worktree() {
    assert_eq!(Machine::with_worktree().read_from("elsewhere/fix", "src/db.ts").unwrap(), "fixed");
}

#[test]
fn the_agents_folder_makes_no_further_file_readable() {
    let machine = Machine::with_worktree();
    assert_eq!(machine.read_from("elsewhere", "secret.txt"), None);
    assert_eq!(machine.read_from("elsewhere/fix", "../secret.txt"), None);
}

#[test]
fn a_listed_folder_that_does_not_point_back_is_no_worktree() {
    let machine = Machine::new();
    machine.write("home/project/.git/worktrees/x/gitdir", machine.path("elsewhere/.git").to_str().unwrap());
    assert_eq!(machine.read_from("elsewhere", "secret.txt"), None);
    machine.write("elsewhere/.git/HEAD", "ref: refs/heads/main");
    assert_eq!(machine.read_from("elsewhere", "secret.txt"), None);
}

#[test]
fn a_part_of_a_repository_is_the_same_part_of_its_worktrees() {
    let machine = Machine::with_worktree();
    let machine = Machine { project: machine.path("home/project/src"), ..machine };
    assert_eq!(machine.read_from("elsewhere/fix", "src/db.ts").unwrap(), "fixed");
    assert_eq!(machine.read_from("elsewhere/fix", "top.txt"), None);
}

#[cfg(unix)]
#[test]
fn a_path_through_a_folder_outside_does_not_tell_whether_that_exists() {
    let machine = Machine::new();
    for (link, folder) in [("one", "elsewhere"), ("two", "missing")] {
        let through = machine.path(&format!("{folder}/../home/project/src/db.ts"));
        std::os::unix::fs::symlink(&through, machine.project.join(link)).unwrap();
        machine.refuses(format!("{}:99", through.display()), "was not found under");
        machine.refuses(format!("../../{folder}/../home/project/src/db.ts"), "was not found under");
        machine.refuses(link, "was not found under");
    }
    for name in ["src/../src/db.ts", "../project/src/db.ts", "../../temp/change.diff"] {
        assert!(machine.text(name).is_ok(), "{name}");
    }
}
