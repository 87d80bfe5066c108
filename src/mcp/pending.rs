//! Things that are kept for a step that should follow at once, and let go if it does not.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::round::lock;

/// A claim on an outcome must not outlast a reply that its client has given up.
pub const KEPT_FOR: Duration = Duration::from_secs(30);

pub struct Pending<T>(Arc<Mutex<HashMap<String, T>>>);

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Send + 'static> Pending<T> {
    pub fn put(&self, key: String, value: T) {
        lock(&self.0).insert(key.clone(), value);
        let all = self.0.clone();
        crate::runtime::handle().spawn(async move {
            tokio::time::sleep(KEPT_FOR).await;
            let _expired = lock(&all).remove(&key);
        });
    }

    pub fn take(&self, key: &str) -> Option<T> {
        lock(&self.0).remove(key)
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }
}
