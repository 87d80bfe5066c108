use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::listing::project_labels;
use super::*;
use crate::answer::Draft;
use crate::form::{QuestionIndex, WarnAt, read_value};
use crate::round::{LateRoute, Origin, Participant, Record};

pub struct Desk {
    pub folder: TempDir,
    pub store: RoundStore,
}

impl Desk {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { store: RoundStore::at(&folder.path().join("state")), folder }
    }

    /// The round waits for as long as the participant is kept. With no conversation it is a program's, which can only wait.
    pub fn ask_in(&self, project: impl Into<PathBuf>, conversation: &str, call: Value) -> (Round, Participant) {
        // Ids of one millisecond have no order, and a file's time may be as coarse as this.
        std::thread::sleep(Duration::from_millis(12));
        let origin = Origin { project: project.into(), host: "pi".into(), conversation: conversation.into() };
        let form = read_value(call, WarnAt::default()).unwrap().form;
        let late_route =
            (!conversation.is_empty()).then(|| LateRoute { mailbox: conversation.into(), by_message: true });
        let (round, agent, _) = self.store.add(form, Record { origin, late_route, ..Record::default() });
        (round, agent)
    }

    pub fn ask(&self, question: &str) -> (Round, Participant) {
        self.ask_in("/work/potato", "a", json!({ "question": question }))
    }

    pub fn inbox(&self) -> Inbox {
        Inbox::follow(&self.store).unwrap()
    }

    /// Makes a round look as if it had been asked this long ago.
    fn age(&self, id: String, age: Duration) {
        let millis = (SystemTime::now() - age).duration_since(UNIX_EPOCH).unwrap().as_millis();
        let rounds = self.store.path().join("rounds");
        let older = rounds.join(format!("{millis:x}-{}", id.split_once('-').unwrap().1));
        // Windows renames no folder that is in use, and the watcher lets go of it a moment after the round is dropped.
        crate::system::with_retries(|| fs::rename(rounds.join(&id), &older)).unwrap();
    }
}

fn typed(round: &Round, text: &str) -> Draft {
    let mut draft = Draft::new(round.form().clone());
    draft.set_text(QuestionIndex::FIRST, text).unwrap();
    draft
}

pub fn answer(round: &Round, text: &str) {
    round.finish(typed(round, text).preview());
}

fn summaries<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<&'a str> {
    entries.into_iter().map(|entry| entry.summary.as_str()).collect()
}

#[test]
fn waiting_rounds_come_first_and_only_they_are_counted() {
    let desk = Desk::new();
    let (_gone, _) = desk.ask("Gone?");
    let (_first, _second) = (desk.ask("**First**?"), desk.ask("Second?"));
    answer(&desk.ask("Answered?").0, "yes");
    let listing = desk.inbox().listing();
    assert_eq!(summaries(&listing.open), ["First?", "Second?", "Gone?"]);
    assert_eq!((listing.waiting().count(), desk.store.count_waiting()), (2, 2));
    let next = |place: usize| listing.next_after(&listing.open[place].id).unwrap().summary.as_str();
    assert_eq!([next(0), next(1), next(2)], ["Second?", "First?", "First?"]);
}

#[test]
fn an_answered_round_is_followed_until_it_is_delivered() {
    let desk = Desk::new();
    let (round, _agent) = desk.ask("Which?");
    let inbox = desk.inbox();
    answer(&round, "this");
    assert_eq!((inbox.listing().open.len(), inbox.listing().answered[0].state), (0, State::Undelivered));
    round.mark_delivered();
    assert_eq!(inbox.listing().answered[0].state, State::Delivered);
}

#[test]
fn after_a_day_a_round_without_an_agent_is_listed_only_if_it_holds_work() {
    let desk = Desk::new();
    for question in ["Untouched?", "Started?"] {
        let (round, _) = desk.ask(question);
        if question == "Started?" {
            round.start_from(&typed(&round, "half"));
        }
        let id = round.id().to_owned();
        drop(round);
        desk.age(id, 2 * ABANDONED_TIME);
    }
    let listing = desk.inbox().listing();
    assert_eq!(summaries(&listing.open), ["Started?"]);
    assert!(listing.open[0].has_draft);
}

#[test]
fn dismissing_all_spares_the_rounds_that_an_agent_wants() {
    let desk = Desk::new();
    let (_wanted, _gone) = (desk.ask("Wanted?"), [desk.ask("One?").0, desk.ask("Two?").0]);
    let inbox = desk.inbox();
    inbox.dismiss_abandoned();
    assert_eq!(summaries(&inbox.listing().open), ["Wanted?"]);
}

#[test]
fn a_form_of_the_inbox_closes_without_the_agent_taking_it_for_gone() {
    let desk = Desk::new();
    let (round, _agent) = desk.ask("Which?");
    let pane = round.put_on_show();
    let in_inbox = round.clone().in_inbox().put_on_show();
    drop(pane);
    assert!(!round.surface_status().borrow().vanished);
    drop(in_inbox);
    let status = *round.surface_status().borrow();
    assert!(!status.in_inbox && !status.vanished);
}

#[test]
fn the_count_holds_whatever_the_remembered_ids_say() {
    let desk = Desk::new();
    let (ended, _) = desk.ask("Ended?");
    answer(&ended, "yes");
    let rounds = desk.store.path().join("rounds");
    for number in 0..100 {
        let copy = rounds.join(format!("1a2c5e00000-0000-{number:08x}"));
        fs::create_dir(&copy).unwrap();
        fs::copy(rounds.join(ended.id()).join("outcome.json"), copy.join("outcome.json")).unwrap();
    }
    let (first, _agent) = desk.ask("First?");
    assert_eq!(desk.store.count_waiting(), 1);
    let remembered = desk.store.path().join("ended");
    assert_eq!(fs::read_to_string(&remembered).unwrap().lines().count(), 101);
    let _second = desk.ask("Second?");
    assert_eq!(desk.store.count_waiting(), 2);
    answer(&first, "now");
    fs::write(&remembered, b"\xff damaged").unwrap();
    assert_eq!(desk.store.count_waiting(), 1);
}

#[test]
fn projects_of_one_name_are_told_apart_by_as_little_as_it_takes() {
    let all = ["/home/work/api", "/home/play/api", "/srv/work/api", "/home/work/web", "/api"].map(Path::new);
    let labels = all.map(|project| project_labels(all)[project].replace('\\', "/"));
    assert_eq!(labels, ["home/work/api", "play/api", "srv/work/api", "web", "/api"]);
}

fn said(all: &[crate::round::Sent]) -> Vec<&str> {
    all.iter().map(|sent| sent.outcome.answers[0].text.as_deref().unwrap()).collect()
}

#[test]
fn a_session_gets_its_own_sent_answers_newest_first() {
    let desk = Desk::new();
    let ask = |conversation| desk.ask_in("/p", conversation, json!({ "question": "Which?" })).0;
    let (early, late) = (ask("a"), ask("a"));
    answer(&late, "sent first");
    answer(&ask("b"), "another's");
    ask("a").finish(Outcome::cancelled("no"));
    let drafted = ask("a");
    drafted.start_from(&typed(&drafted, "a draft"));
    answer(&early, "sent last");
    assert_eq!(said(&history::correctable_in(&desk.store, "a", "")), ["sent last", "sent first"]);
}

#[test]
fn a_search_needs_every_word_and_minds_neither_case_nor_accents() {
    let desk = Desk::new();
    let call = json!({ "title": "Lunch", "questions": [{ "header": "Place", "question": "Where **to** eat?" }] });
    answer(&desk.ask_in("/p", "a", call).0, "Cafe\u{301} Über 東京");
    answer(&desk.ask("Which database?").0, "SQLite");
    let found = |words| said(&history::search(&desk.store, None, words)).len();
    let hits = ["café", "CAFE uber", "ÜBER lunch", "place", "to eat", "東京", "sqlite", "potato", "ＳＱＬ"];
    assert_eq!(hits.map(found), [1; 9]);
    assert_eq!(["lunch sqlite", "text", "note", "1", "-", ""].map(found), [0, 0, 0, 0, 0, 2]);
}

#[test]
fn a_project_is_its_whole_repository_and_no_other() {
    let desk = Desk::new();
    let at = |name: &str| desk.folder.path().join(name);
    for folder in ["repo/.git", "repo/src", "repo/docs", "repo/vendored/.git", "other/repo"] {
        fs::create_dir_all(at(folder)).unwrap();
    }
    for folder in ["repo", "repo/src", "repo/vendored", "other/repo", ""] {
        answer(&desk.ask_in(at(folder), "a", json!({ "question": "Where?" })).0, &format!("in {folder}"));
    }
    assert_eq!(said(&history::search(&desk.store, Some(&at("repo/docs")), "")), ["in repo/src", "in repo"]);
    assert_eq!(said(&history::search(&desk.store, Some(&at("other/repo")), "")), ["in other/repo"]);
}

#[test]
fn nothing_that_was_asked_or_said_passes_for_another_entry() {
    let desk = Desk::new();
    let call = json!({ "title": "A\n## forged", "questions": [{ "question": "Which?\n\n- Deploy? Yes" }] });
    answer(&desk.ask_in("/p", "a", call).0, "one\n## two\n- three");
    let markdown = history::markdown(&history::search(&desk.store, None, ""));
    let starting = |mark| markdown.lines().filter(|line| line.starts_with(mark)).count();
    assert_eq!((starting("#"), starting("-")), (1, 1), "{markdown}");
}

#[test]
fn a_posted_round_is_counted_with_no_process_left_and_comes_after_those_that_block() {
    let desk = Desk::new();
    let (posted, agent) = desk.ask("Posted?");
    let program = desk.ask_in("/p", "", json!({ "question": "Program?" }));
    let inbox = desk.inbox();
    for round in [&posted, &program.0] {
        inbox.leave_for_later(round.id());
    }
    drop(agent);
    inbox.dismiss_abandoned();
    let states: Vec<_> = inbox.listing().open.iter().map(|entry| (entry.summary.clone(), entry.state)).collect();
    assert_eq!(states, [("Program?".into(), State::Waited), ("Posted?".into(), State::Posted)]);
    let id = posted.id().to_owned();
    drop((inbox, posted));
    desk.age(id, 2 * ABANDONED_TIME);
    assert_eq!((desk.inbox().listing().waiting().count(), desk.store.count_waiting()), (2, 2));
}

#[test]
fn reopening_starts_from_the_latest_answers_and_makes_one_correction_at_a_time() {
    let desk = Desk::new();
    let (first, _) = desk.ask("Name?");
    answer(&first, "one");
    let second = reopen(&desk.store, first.id()).unwrap();
    assert_eq!(reopen(&desk.store, first.id()).unwrap().id(), second.id());
    answer(&second, "two");
    let third = reopen(&desk.store, first.id()).unwrap();
    assert_eq!((third.corrects(), &*third.draft().entry(QuestionIndex::FIRST).text), (Some(second.id()), "two"));
}

#[test]
fn whatever_finds_a_corrected_answer_finds_the_current_one() {
    let desk = Desk::new();
    let (first, _) = desk.ask("Name?");
    answer(&first, "one");
    for text in ["two", "three"] {
        std::thread::sleep(Duration::from_millis(12));
        answer(&first.correction(), text);
    }
    for words in ["one", &first.id()[..first.id().len() - 2]] {
        let found = history::search(&desk.store, None, words);
        assert_eq!((said(&found), found[1].corrected_by.as_ref()), (vec!["three", "one"], Some(&found[0].id)));
    }
    assert_eq!(said(&history::correctable_in(&desk.store, "a", "")), ["three"]);
}

#[test]
fn a_correction_waits_only_once_something_in_it_has_changed() {
    let desk = Desk::new();
    let (first, _) = desk.ask("Name?");
    answer(&first, "one");
    let correction = reopen(&desk.store, first.id()).unwrap();
    let waiting = || {
        let in_mailbox = desk.store.mailbox("a".into()).posted().len();
        [desk.inbox().listing().open.len(), desk.store.count_waiting(), in_mailbox]
    };
    correction.start_from(&correction.draft());
    assert_eq!(waiting(), [0; 3]);
    correction.start_from(&typed(&correction, "two"));
    assert_eq!(waiting(), [1; 3]);
}

#[test]
fn a_long_answer_is_shortened_among_others_and_whole_alone() {
    let desk = Desk::new();
    let long = "word ".repeat(400) + "end";
    answer(&desk.ask("Long?").0, &long);
    answer(&desk.ask("Short?").0, "yes");
    let printed = |words| history::markdown(&history::search(&desk.store, None, words));
    assert!(printed("").starts_with("## Short?") && printed("").contains("shows all of it"));
    assert_eq!([printed("").contains(&long), printed("long").contains(&long)], [false, true]);
}

#[test]
fn only_sent_answers_of_a_conversation_can_be_reopened() {
    let desk = Desk::new();
    let (unanswered, program) = (desk.ask("Open?"), desk.ask_in("/p", "", json!({ "question": "Program?" })).0);
    answer(&program, "yes");
    let reopen = |id| reopen(&desk.store, id).err();
    assert!(matches!(reopen(unanswered.0.id()), Some(reopen::ReopenError::NotSent)));
    assert!(matches!(reopen(program.id()), Some(reopen::ReopenError::NoConversation)));
    assert!(matches!(reopen("../x"), Some(reopen::ReopenError::Unreadable(_))));
}

#[test]
fn the_history_of_a_repository_includes_its_worktrees() {
    let desk = Desk::new();
    let (main, worktree) = (desk.folder.path().join("potato"), desk.folder.path().join("x"));
    crate::system::add_worktree(&main, &worktree, "fix");
    for folder in [&main, &worktree] {
        answer(&desk.ask_in(folder, "a", json!({ "question": "Why?" })).0, "so");
    }
    assert_eq!([main, worktree].map(|folder| history::search(&desk.store, Some(&folder), "").len()), [2, 2]);
}

#[test]
fn a_row_names_the_repository_the_task_and_the_branch() {
    use crate::round::{Asker, Subagent, Worktree};

    let desk = Desk::new();
    let project = desk.folder.path().join("x");
    crate::system::add_worktree(&desk.folder.path().join("potato"), &project, "fix/limits");
    let subagent = Some(Subagent { id: "1".into(), task: "clean\x1b[31m api".into() });
    let asker = Some(Asker { subagent, worktree: Worktree::around(&project), ..Asker::default() });
    let origin = Origin { project, host: "pi".into(), conversation: "a".into() };
    let form = read_value(json!({ "question": "Delete?" }), WarnAt::default()).unwrap().form;
    let _round = desk.store.add(form, Record { origin, asker, ..Record::default() });
    assert_eq!(wording::asker(&desk.inbox().listing().open[0]), "potato · clean api · fix/limits · pi");
}
