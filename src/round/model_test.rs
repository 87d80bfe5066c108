//! Posts, answers, corrects, withdraws, restarts and crashes at random, and checks what each conversation gets.

use serde_json::json;

use super::*;
use crate::form::{QuestionIndex, WarnAt, read_value};

const SEEDS: u64 = 20;
const STEPS: usize = 120;
/// Few, so that the person often goes back to an earlier answer.
const ANSWERS: [&str; 3] = ["keep", "delete", "move"];
/// The last is not named by its host, cannot be woken, and has tickets with secrets.
const CONVERSATIONS: usize = 3;

/// What the test knows, apart from the code under test.
#[derive(Default)]
struct Decision {
    id: String,
    conversation: usize,
    secret: String,
    /// The text of the latest outcome, or "cancelled".
    latest: Option<String>,
    is_withdrawn: bool,
    is_off_branch: bool,
    /// The host's own record, which outlives a crash.
    received: Vec<(Handover, String)>,
}

struct World {
    random: u64,
    store: RoundStore,
    decisions: Vec<Decision>,
    /// These go with the processes.
    mailboxes: Vec<Mailbox>,
    in_flight: Vec<Claim>,
    restarts: usize,
}

fn text_of(outcome: &Outcome) -> String {
    outcome.answers.first().and_then(|answer| answer.text.clone()).unwrap_or_else(|| "cancelled".into())
}

fn is_named(conversation: usize) -> bool {
    conversation < CONVERSATIONS - 1
}

fn saying(round: &Round, text: &str) -> Outcome {
    let mut draft = round.draft();
    draft.set_text(QuestionIndex::FIRST, text).unwrap();
    draft.preview()
}

impl World {
    fn below(&mut self, limit: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.random >> 33) as usize % limit
    }

    /// A conversation without a name has another after each restart.
    fn origin(&self, conversation: usize) -> Origin {
        let run = if is_named(conversation) { 0 } else { self.restarts };
        Origin { conversation: format!("{conversation}-{run}"), ..Origin::default() }
    }

    fn route(&self, conversation: usize) -> LateRoute {
        LateRoute {
            mailbox: mailbox_name(&[&self.origin(conversation).conversation]),
            by_message: is_named(conversation),
        }
    }

    fn restart(&mut self) {
        self.in_flight.clear();
        self.restarts += 1;
        self.mailboxes = (0..CONVERSATIONS).map(|at| self.store.mailbox(self.route(at).mailbox)).collect();
    }

    fn post(&mut self, conversation: usize) {
        let secret = (!is_named(conversation)).then(random_name);
        let record = Record {
            origin: self.origin(conversation),
            late_route: Some(self.route(conversation)),
            asker: Some(Asker { secret: secret.clone(), ..Asker::default() }),
            ..Record::default()
        };
        let form = read_value(json!({ "question": "What now?" }), WarnAt::default()).unwrap().form;
        let (round, ..) = self.store.add(form, record);
        assert!(round.post());
        let (id, secret) = (round.id().to_owned(), secret.unwrap_or_default());
        self.decisions.push(Decision { id, conversation, secret, ..Decision::default() });
    }

    /// Answers the round, or corrects its answer.
    fn say(&mut self, at: usize, text: Option<&str>) {
        let decision = &mut self.decisions[at];
        let first = self.store.open(&decision.id).unwrap();
        let round = match decision.latest.as_deref() {
            _ if decision.is_withdrawn => return,
            Some("cancelled") => return,
            Some(_) => first.correction(),
            None => first,
        };
        let delivery = round.finish(text.map_or_else(|| Outcome::cancelled(""), |text| saying(&round, text)));
        let is_news = decision.latest.is_none() || text.is_some_and(|text| decision.latest.as_deref() != Some(text));
        assert_eq!(delivery == Delivery::Unchanged, !is_news);
        if is_news {
            decision.latest = Some(text.unwrap_or("cancelled").into());
        }
    }

    /// Another conversation knows the id, and never the secret.
    fn redeem(&self, at: usize, conversation: usize) -> Option<Round> {
        let decision = &self.decisions[at];
        let is_own = decision.conversation == conversation;
        let round = self.store.open(&decision.id).unwrap();
        assert_eq!(round.belongs_to(&self.origin(conversation), if is_own { &decision.secret } else { "" }), is_own);
        is_own.then_some(round)
    }

    fn claim_by_ticket(&mut self, at: usize, conversation: usize) {
        let has = witness(&self.decisions);
        let claim = self.redeem(at, conversation).and_then(|it| it.claim_for(Carrier::Result { call: None }, &has));
        drop(has);
        self.begin(claim, conversation);
    }

    fn claim_messages(&mut self, conversation: usize) {
        let claims: Vec<_> = self.mailboxes[conversation].claims(|_| true, &witness(&self.decisions)).collect();
        for claim in claims {
            assert!(!self.decision_of(&claim).is_off_branch);
            self.begin(Some(claim), conversation);
        }
    }

    fn decision_of(&mut self, claim: &Claim) -> &mut Decision {
        self.decisions.iter_mut().find(|it| it.id == claim.round().first().id()).unwrap()
    }

    fn begin(&mut self, claim: Option<Claim>, conversation: usize) {
        let Some(claim) = claim else { return };
        let decision = self.decision_of(&claim);
        assert_eq!((decision.conversation, decision.is_withdrawn), (conversation, false));
        assert_eq!(Some(text_of(claim.outcome())), decision.latest, "only the latest answer is handed over");
        let last = decision.received.last().map(|(_, text)| text.clone());
        assert_eq!(claim.earlier().map(text_of), last, "a correction names what was last delivered");
        assert_ne!(last, decision.latest, "the agent has that already");
        self.in_flight.push(claim);
    }

    /// The host takes the outcome or not, and its carrier lives to record that or not.
    fn end(&mut self, claim: Claim, arrives: bool, lives: bool) {
        if arrives {
            let received = &mut self.decision_of(&claim).received;
            assert!(received.iter().all(|(it, _)| it.round != claim.handover().round), "delivered twice");
            received.push((claim.handover().clone(), text_of(claim.outcome())));
        }
        if arrives && lives {
            claim.confirm();
        }
    }

    fn step(&mut self) {
        let (conversation, at, choice) = (self.below(CONVERSATIONS), self.below(self.decisions.len()), self.below(12));
        match self.below(20) {
            0 => self.post(conversation),
            1..=6 => self.say(at, (choice > 0).then_some(ANSWERS[choice % ANSWERS.len()])),
            7 if choice < 4 => {
                let is_withdrawn = self.redeem(at, conversation).is_some_and(|round| round.withdraw("not needed"));
                let decision = &mut self.decisions[at];
                let is_open = decision.latest.is_none() && !decision.is_withdrawn;
                assert_eq!(is_withdrawn, is_open && decision.conversation == conversation);
                decision.is_withdrawn |= is_withdrawn;
            }
            7 if choice == 4 => {
                self.store.open(&self.decisions[at].id).unwrap().disown("rewound");
                self.decisions[at].is_withdrawn = true;
            }
            7 => self.move_branch(at, choice % 2 == 0),
            8 => self.restart(),
            9..=10 => self.claim_by_ticket(at, conversation),
            11..=14 => self.claim_messages(conversation),
            _ if self.in_flight.is_empty() => {}
            _ => {
                let claim = self.in_flight.swap_remove(choice % self.in_flight.len());
                let (arrives, lives) = (self.below(4) > 0, self.below(3) > 0);
                self.end(claim, arrives, lives);
            }
        }
    }

    fn move_branch(&mut self, at: usize, is_off: bool) {
        let conversation = self.decisions[at].conversation;
        if is_named(conversation) {
            self.store.set_off_branch(&self.decisions[at].id, &self.route(conversation), is_off);
            self.decisions[at].is_off_branch = is_off;
        }
    }

    /// Every conversation is resumed, and the one that cannot be woken uses its tickets.
    fn settle(&mut self) {
        self.restart();
        for at in 0..self.decisions.len() {
            self.move_branch(at, false);
            match self.decisions[at].conversation {
                conversation if is_named(conversation) => self.claim_messages(conversation),
                conversation => self.claim_by_ticket(at, conversation),
            }
            while let Some(claim) = self.in_flight.pop() {
                self.end(claim, true, true);
            }
        }
    }
}

fn witness(decisions: &[Decision]) -> impl Fn(&Handover) -> bool {
    |handover| decisions.iter().flat_map(|it| &it.received).any(|(received, _)| received == handover)
}

#[test]
fn each_decisions_latest_answer_is_delivered_once_to_its_own_conversation() {
    let mut corrections = 0;
    for random in 0..SEEDS {
        println!("seed {random}");
        let folder = tempfile::tempdir().unwrap();
        let (store, decisions, mailboxes, in_flight) = (RoundStore::at(folder.path()), vec![], vec![], vec![]);
        let mut world = World { random, store, decisions, mailboxes, in_flight, restarts: 0 };
        world.restart();
        (0..CONVERSATIONS).for_each(|conversation| world.post(conversation));
        (0..STEPS).for_each(|_| world.step());
        world.settle();
        for decision in world.decisions.iter().filter(|decision| !decision.is_withdrawn) {
            let round = world.store.open(&decision.id).unwrap();
            assert_eq!(decision.received.last().map(|(_, text)| text), decision.latest.as_ref());
            assert_eq!(round.latest().delivery() == Delivery::Received, decision.latest.is_some());
            assert!(round.claim().is_none());
            corrections += decision.received.len().saturating_sub(1);
        }
    }
    assert!(corrections > 50, "the steps reach corrections of delivered answers: {corrections}");
}
