//! Which surfaces to try, and in which order.

use std::sync::Arc;

use super::HostSurface;
use crate::form::{Form, Renderer};

#[derive(Clone)]
pub enum Surface {
    /// A running `answer --watch`. With `in_browser`, only one with `--web` will do.
    Inbox {
        in_browser: bool,
    },
    /// This process's controlling terminal. Unless `named`, only if stdin or stderr is a terminal: an agent's shell has
    /// the agent's as its controlling one.
    Own {
        named: bool,
    },
    /// A pane or a window that we open.
    Terminal,
    Host(Arc<dyn HostSurface>),
    /// `named`: the person or the call asked for the page, so it is served even where no browser can be started.
    Web {
        named: bool,
        open_browser: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    /// The library or the command line.
    Local,
    TerminalHost,
    GuiHost,
    /// It is reported to take a form and never draw it, so the page comes first.
    GuiHostWithUntriedForm,
    /// A host whose own form comes first, as in a GUI, but which surely runs in a multiplexer's pane.
    FormHostInPane,
}

/// A round that would take more screens in a host's form is better off in ours.
const MOST_SCREENS: usize = 6;

/// The named renderer first, and then those of `auto`. `host` is the client's own form, if it has one.
pub fn plan(form: &Form, setting: Renderer, caller: Caller, host: Option<Arc<dyn HostSurface>>) -> Vec<Surface> {
    let named = form.renderer.filter(|named| *named != Renderer::Auto).unwrap_or(setting);
    let host = host.map(Surface::Host);
    let web = Surface::Web { named: named == Renderer::Web, open_browser: true };
    let mut surfaces: Vec<_> = match caller {
        Caller::Local => [Some(Surface::Own { named: false }), Some(Surface::Terminal), Some(web)],
        Caller::TerminalHost => [Some(Surface::Terminal), host, Some(web)],
        Caller::GuiHost | Caller::GuiHostWithUntriedForm => {
            [(named == Renderer::Terminal).then_some(Surface::Terminal), host, Some(web)]
        }
        Caller::FormHostInPane => [host, Some(Surface::Terminal), Some(web)],
    }
    .into_iter()
    .flatten()
    .collect();

    let has_source = form.choices().any(|choice| choice.source.is_some());
    surfaces.sort_by_key(|surface| match (surface, named) {
        (Surface::Host(_), _) if has_source => 2,
        (Surface::Host(_), Renderer::Elicitation)
        | (Surface::Terminal, Renderer::Terminal)
        | (Surface::Web { .. }, Renderer::Web) => 0,
        (Surface::Host(host), _) if !suits(&**host, form, caller) => 2,
        _ => 1,
    });
    // An inbox lists every round, and stands in for whatever would open somewhere else or could not be taken back.
    let is_replaced = |surface: &Surface| match surface {
        Surface::Terminal => named != Renderer::Terminal,
        Surface::Web { named, .. } => !named,
        Surface::Host(host) => named != Renderer::Elicitation && host.stays_on_show(),
        Surface::Own { .. } | Surface::Inbox { .. } => false,
    };
    let place = surfaces.iter().position(is_replaced).unwrap_or(surfaces.len());
    surfaces.insert(place, Surface::Inbox { in_browser: false });
    if named == Renderer::Web {
        surfaces.insert(0, Surface::Inbox { in_browser: true });
    }
    surfaces
}

fn suits(host: &dyn HostSurface, form: &Form, caller: Caller) -> bool {
    caller != Caller::GuiHostWithUntriedForm
        && host.screens(form) <= MOST_SCREENS
        && !form.choices().any(|choice| choice.options.is_tree())
        && !host.would_cut(form)
}

impl Surface {
    /// Whether it takes the keyboard, so that an agent may have only one form on it at a time.
    pub fn takes_turns(&self) -> bool {
        match self {
            Self::Inbox { .. } => false,
            // Its host may give the form up without a word, and the turn would never end.
            Self::Host(host) => host.can_take_down(),
            Self::Web { open_browser, .. } => *open_browser,
            Self::Own { .. } | Self::Terminal => true,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Inbox { in_browser: true } => "web inbox",
            Self::Inbox { .. } => "inbox",
            Self::Own { .. } => "this terminal",
            Self::Terminal => "terminal",
            Self::Host(_) => "elicitation",
            Self::Web { .. } => "web",
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::BoxFuture;
    use serde_json::{Value, json};
    use tokio_util::sync::CancellationToken;

    use super::*;
    use crate::form::{WarnAt, read_value};
    use crate::round::Round;

    struct Unused;

    impl HostSurface for Unused {
        fn show(&self, _: Round, _: CancellationToken) -> BoxFuture<'_, Result<(), String>> {
            unreachable!("a plan shows nothing")
        }

        fn would_cut(&self, form: &Form) -> bool {
            form.choices().any(|choice| choice.options.iter().any(|option| !option.preview.is_empty()))
        }

        fn screens(&self, form: &Form) -> usize {
            form.questions.len() + 1
        }
    }

    fn order(call: Value, setting: Renderer, caller: Caller) -> String {
        let form = read_value(call, WarnAt::default()).unwrap().form;
        plan(&form, setting, caller, Some(Arc::new(Unused))).iter().map(Surface::name).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn auto_depends_on_the_caller() {
        let auto = |caller| order(json!({ "question": "Why?" }), Renderer::Auto, caller);
        assert_eq!(auto(Caller::Local), "this terminal, inbox, terminal, web");
        assert_eq!(auto(Caller::TerminalHost), "inbox, terminal, elicitation, web");
        assert_eq!(auto(Caller::GuiHost), "elicitation, inbox, web");
        assert_eq!(auto(Caller::GuiHostWithUntriedForm), "inbox, web, elicitation");
    }

    #[test]
    fn a_round_of_more_than_six_screens_goes_to_our_own_form() {
        let auto = |count, caller| {
            let questions: Vec<_> = (0..count).map(|n| json!({ "question": format!("Why {n}?") })).collect();
            order(json!({ "questions": questions }), Renderer::Auto, caller)
        };
        assert_eq!(auto(5, Caller::GuiHost), "elicitation, inbox, web");
        assert_eq!(auto(6, Caller::GuiHost), "inbox, web, elicitation");
        assert_eq!(auto(5, Caller::FormHostInPane), "elicitation, inbox, terminal, web");
        assert_eq!(auto(6, Caller::FormHostInPane), "inbox, terminal, web, elicitation");
        assert_eq!(auto(6, Caller::TerminalHost), "inbox, terminal, web, elicitation");
    }

    #[test]
    fn the_call_names_a_renderer_over_the_setting_and_the_rest_follow() {
        let call = json!({ "question": "Why?", "renderer": "web" });
        assert_eq!(
            order(call, Renderer::Elicitation, Caller::TerminalHost),
            "web inbox, web, inbox, terminal, elicitation"
        );
    }

    #[test]
    fn elicitation_comes_last_for_a_preview_unless_named_and_for_a_source_always() {
        let preview = json!({ "question": "Which?", "options": [{ "label": "A", "preview": "code" }] });
        assert_eq!(order(preview.clone(), Renderer::Auto, Caller::GuiHost), "inbox, web, elicitation");
        assert_eq!(order(preview, Renderer::Elicitation, Caller::GuiHost), "elicitation, inbox, web");
        let source = json!({ "question": "Which?", "source": "https://example.com/list" });
        assert_eq!(order(source, Renderer::Elicitation, Caller::GuiHost), "inbox, web, elicitation");
    }
}
