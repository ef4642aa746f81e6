//! What a call tells the page as it works, and how it learns that the page has stopped listening.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::Error;
use crate::search::watch::{self, Watcher};
use crate::threads::with_threads;
use crate::words::capitalized;

const PROGRESS_MILLISECONDS: u128 = 200;

pub type Event = Result<Value, Error>;

#[derive(Clone)]
pub struct Reply(UnboundedSender<Event>);

impl Reply {
    pub fn new() -> (Reply, UnboundedReceiver<Event>) {
        let (sender, receiver) = unbounded_channel();
        (Reply(sender), receiver)
    }

    /// Runs a call on threads of its own. Their searches tell of their progress, and end once nobody listens.
    pub fn give(&self, jobs: usize, call: impl FnOnce(&Reply) -> Result<(), Error> + Send) {
        let watched = || {
            watch::attach(&self.watcher());
            call(self)
        };
        if let Err(error) = with_threads(jobs, watched).flatten() {
            _ = self.0.send(Err(error));
        }
    }

    pub fn tell(&self, kind: &str, content: Value) {
        _ = self.0.send(Ok(json!({kind: content})));
    }

    /// If so, any search may have been cut short.
    pub fn is_called_off(&self) -> bool {
        self.0.is_closed()
    }

    fn watcher(&self) -> Watcher {
        let (reply, start) = (self.clone(), Instant::now());
        let (nodes, last_tick) = (AtomicU64::new(0), AtomicU64::new(0));
        Arc::new(move |more| {
            let nodes = nodes.fetch_add(more, Ordering::Relaxed) + more;
            let tick = (start.elapsed().as_millis() / PROGRESS_MILLISECONDS) as u64;
            if last_tick.fetch_max(tick, Ordering::Relaxed) < tick {
                reply.tell("progress", nodes.into());
            }
            !reply.is_called_off()
        })
    }
}

pub fn line(event: Event) -> String {
    format!("{}\n", event.unwrap_or_else(|error| json!({"error": wording(&error)})))
}

pub fn wording(error: &Error) -> String {
    capitalized(&error.to_string())
}
