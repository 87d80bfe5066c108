//! Orders for the mod, which it fetches with a request that waits, and its reports on them.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;
use tokio::sync::{Notify, oneshot};
use tokio_util::sync::CancellationToken;

use crate::round::lock;

/// A mod that has not come for orders for this long has been turned off.
const ABSENCE: Duration = Duration::from_secs(10);

/// Claude Code gives a request up after 30 seconds.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Serialize)]
#[serde(tag = "do", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Order {
    /// Runs a command on Claude Code's terminal, with `if_typing` added if the person is typing. Gives the exit code.
    Run { argv: Vec<String>, if_typing: Vec<String>, env: HashMap<&'static str, String> },
    /// Sends a message as the user, to this conversation only. Gives true. While the agent is busy, the mod holds it until
    /// the next step, and then asks whether that round's outcome is still owed.
    Submit { text: String, conversation: String, round: String },
    /// Sets the line under the prompt.
    Status { text: Option<String> },
    /// Adds a line to the transcript, which the model does not get.
    Log { text: String },
    /// Adds text to the prompt.
    Fill { text: String },
}

#[derive(Serialize)]
pub struct NumberedOrder {
    /// To report the result by. `None`, if no result is wanted.
    id: Option<u64>,
    #[serde(flatten)]
    order: Order,
}

#[derive(Default)]
pub struct Link {
    state: Mutex<State>,
    ordered: Notify,
}

#[derive(Default)]
struct State {
    last_id: u64,
    queue: Vec<NumberedOrder>,
    awaited: HashMap<u64, oneshot::Sender<Value>>,
    /// Ends the request that waits for orders, when another takes its place. It is cancelled once that is over.
    waiting: Option<CancellationToken>,
    last_seen: Option<Instant>,
}

impl Link {
    pub fn reset(&self) {
        let mut state = lock(&self.state);
        state.queue.clear();
        state.awaited.clear();
        state.last_seen = Some(Instant::now());
    }

    pub fn is_up(&self) -> bool {
        let state = lock(&self.state);
        state.waiting.as_ref().is_some_and(|it| !it.is_cancelled())
            || state.last_seen.is_some_and(|seen| seen.elapsed() < ABSENCE)
    }

    pub fn tell(&self, order: Order) {
        self.push(order, None);
    }

    fn push(&self, order: Order, awaited: Option<oneshot::Sender<Value>>) {
        let mut state = lock(&self.state);
        state.last_id += 1;
        let id = state.last_id;
        state.queue.push(NumberedOrder { id: awaited.is_some().then_some(id), order });
        state.awaited.extend(awaited.map(|sender| (id, sender)));
        self.ordered.notify_waiters();
    }

    /// What came of the order. Null, if it failed or the mod has gone.
    pub async fn order(&self, order: Order) -> Value {
        let (sender, mut result) = oneshot::channel();
        self.push(order, Some(sender));
        loop {
            match tokio::time::timeout(ABSENCE, &mut result).await {
                Ok(result) => break result.unwrap_or_default(),
                Err(_) if self.is_up() => {}
                Err(_) => break Value::Null,
            }
        }
    }

    pub fn settle(&self, id: u64, result: Value) {
        if let Some(sender) = lock(&self.state).awaited.remove(&id) {
            let _ = sender.send(result);
        }
    }

    /// Waits for orders, and gives none when the time for a request is nearly up.
    pub async fn next_orders(&self) -> Vec<NumberedOrder> {
        let own = CancellationToken::new();
        let _over = own.clone().drop_guard();
        if let Some(earlier) = lock(&self.state).waiting.replace(own.clone()) {
            earlier.cancel();
        }
        let orders = async {
            loop {
                let ordered = self.ordered.notified();
                let orders = std::mem::take(&mut lock(&self.state).queue);
                if !orders.is_empty() {
                    return orders;
                }
                ordered.await;
            }
        };
        let orders = tokio::select! {
            biased;
            () = own.cancelled() => Vec::new(),
            orders = orders => orders,
            () = tokio::time::sleep(LONGEST_WAIT) => Vec::new(),
        };
        lock(&self.state).last_seen = Some(Instant::now());
        orders
    }
}
