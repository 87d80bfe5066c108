//! The form inside a host that owns the terminal: raw input goes in, and lines of ANSI text come out.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Position;
use tokio_util::task::AbortOnDropHandle;

use super::burst::Bursts;
use super::input::{Decoder, Input};
use super::keyboard::Keyboard;
use super::state::{App, Setup};
use super::view::View;
use super::{Arrival, Bindings, Request, Theme, Wake};
use crate::config::Settings;
use crate::round::Round;
use crate::runtime;
use crate::session::Session;
use crate::source::Transport;

pub struct HostedOptions<'a> {
    pub settings: &'a Settings,
    pub transport: Arc<dyn Transport>,
    /// Called, from another thread, when the host should call [`Hosted::tick`] and draw again.
    pub wake: Wake,
    pub arrival: Arrival,
    /// The keys that the person has changed in the host, by the names of the form's actions. They add to the defaults.
    pub keys: &'a Bindings,
    /// Whether the host can answer [`Request::Settings`].
    pub has_settings: bool,
}

/// After each input, click or tick, the host serves [`take_request`](Self::take_request) and looks at
/// [`is_done`](Self::is_done). Dropping it before then leaves the round without an outcome.
pub struct Hosted {
    app: App,
    view: View,
    theme: Theme,
    decoder: Decoder,
    /// When the bytes that the decoder holds back are to count as they are.
    settles_at: Option<Instant>,
    bursts: Bursts,
    /// When the form last finished taking input or drawing it. Input that waited meanwhile followed no silence.
    idle_since: Instant,
    has_undrawn_input: bool,
    wake: Wake,
    alarm: Option<AbortOnDropHandle<()>>,
}

impl Hosted {
    pub fn new(round: Round, options: HostedOptions) -> Self {
        let HostedOptions { settings, transport, wake, arrival, keys, has_settings } = options;
        let setup = Setup {
            settings,
            transport,
            wake: wake.clone(),
            arrival,
            host_keys: keys,
            keyboard: Keyboard::here(),
            has_settings,
            alone: false,
        };
        let (mut app, theme) = (App::new(round, setup), Theme::of_terminal());
        // While the call waits, its lead-in is the end of the host's transcript.
        if app.session.round().was_posted() {
            app.show_lead_in();
        }
        Self {
            app,
            view: View::default(),
            theme,
            decoder: Decoder::default(),
            settles_at: None,
            bursts: Bursts::default(),
            idle_since: Instant::now(),
            has_undrawn_input: false,
            wake,
            alarm: None,
        }
    }

    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
    }

    /// All that the terminal has sent at once, which is how a paste is told from typing.
    pub fn input(&mut self, data: &str) {
        let inputs = self.decoder.feed(data.as_bytes());
        self.settles_at = self.decoder.wait().map(|wait| Instant::now() + wait);
        self.take(inputs);
    }

    fn take(&mut self, inputs: Vec<Input>) {
        let now = Instant::now();
        for input in self.bursts.read(inputs, now - self.idle_since) {
            self.app.input(input, now);
        }
        (self.idle_since, self.has_undrawn_input) = (Instant::now(), true);
        self.alarm = self.settles_at.map(|deadline| {
            let wake = self.wake.clone();
            AbortOnDropHandle::new(runtime::handle().spawn(async move {
                tokio::time::sleep_until(deadline.into()).await;
                wake();
            }))
        });
    }

    /// A click on this cell of the lines last rendered, counted from 0.
    pub fn click(&mut self, x: u16, y: u16) {
        self.app.click(Position { x, y }, Instant::now());
    }

    /// Takes in what has changed outside the form.
    pub fn tick(&mut self) {
        if self.settles_at.take_if(|time| *time <= Instant::now()).is_some() {
            let inputs = self.decoder.settle();
            self.take(inputs);
        }
        self.app.tick();
    }

    /// At most `height` lines of at most `width` cells. The first call reports to the round that the form is on show.
    pub fn render(&mut self, width: u16, height: u16) -> Vec<String> {
        let frame = self.view.draw_below_message(&mut self.app, width, height);
        self.app.shown(Instant::now());
        if std::mem::take(&mut self.has_undrawn_input) {
            self.idle_since = Instant::now();
        }
        self.theme.lines(&frame.buffer, frame.caret)
    }

    /// Whether the form has a use for the page keys now.
    pub fn has_pages(&self) -> bool {
        self.app.has_pages() || self.app.pages_message()
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.app.take_request()
    }

    /// Answers [`Request::Edit`] with the file's text as it was saved, or with a sentence on why there is none.
    pub fn edited(&mut self, result: Result<String, String>) {
        self.app.edited(result);
        self.tick();
    }

    /// Whether the round is over for this surface. The round has the outcome, if there is one.
    pub fn is_done(&self) -> bool {
        self.app.is_done()
    }

    pub fn session(&self) -> &Session {
        &self.app.session
    }

    /// What was typed while the form was inert. It belongs in the host's editor once the form has closed.
    pub fn stray_typing(&self) -> &str {
        self.app.session.stray()
    }
}
