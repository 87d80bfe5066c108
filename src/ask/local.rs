//! Asking from the library or the command line, where the caller simply waits for the outcome.

use std::sync::{Arc, LazyLock};

use tokio_util::sync::CancellationToken;

use super::{Asking, Caller, Context, OnLink, Place, Platform, Surface, launch, plan, turned_off};
use crate::answer::Outcome;
use crate::config::Settings;
use crate::form::{Reading, Renderer};
use crate::round::{Origin, random_name};

/// Whatever asks from one pane of a multiplexer is one agent. Elsewhere each process is.
static AGENT: LazyLock<String> = LazyLock::new(|| launch::own_pane().unwrap_or_else(random_name));

/// Which surfaces the caller wants.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// The best one, by the settings.
    Best,
    OwnTerminal,
    Page {
        open_browser: bool,
    },
}

pub struct Local {
    /// The caller's name, for the person.
    pub host: &'static str,
    pub way: Way,
    /// Comes before the call's own, and the setting.
    pub renderer: Option<Renderer>,
    pub settings: Settings,
    pub platform: Platform,
    pub on_link: OnLink,
}

pub fn link_to_stderr(link: &str) {
    crate::stdio::complain(format_args!("answer at {link}"));
}

impl Local {
    /// Nothing, if `abort` fires first.
    pub async fn ask(self, mut reading: Reading, abort: &CancellationToken) -> Option<Outcome> {
        let Self { host, way, renderer, mut settings, platform, on_link } = self;
        if let Some(renderer) = renderer {
            (settings.renderer, reading.form.renderer) = (renderer, None);
        }
        let surfaces = match way {
            Way::Best if settings.enabled == Some(false) => return Some(turned_off()),
            Way::Best => plan(&reading.form, settings.renderer, Caller::Local, None),
            Way::OwnTerminal => vec![Surface::Own { named: true }],
            Way::Page { open_browser } => vec![Surface::Web { named: true, open_browser }],
        };
        let project = std::env::current_dir().unwrap_or_default();
        let origin = Origin { project, host: host.into(), session: AGENT.clone() };
        let context = Context {
            settings: Arc::new(settings),
            origin,
            platform,
            surfaces,
            on_link: Some(on_link),
            can_wait_unseen: false,
            asks_consent: false,
        };
        let (asking, _call) = Asking::start(reading, context);
        let mut place = asking.place();
        crate::runtime::handle().spawn(async move {
            if place.wait_for(|place| *place == Place::INBOX).await.is_ok() {
                crate::stdio::complain("the question waits in the inbox");
            }
        });
        asking.finish(abort).await
    }
}
