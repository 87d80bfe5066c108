//! Lets a coding agent ask its person structured questions and get back exactly what they said.
//!
//! A call is read into a `form`, a surface edits a draft of the `answer`, and the outcome goes back as text. Each module
//! uses only those that come before it in `docs/architecture.md`.

// napi registers no export in a test build, where all that only Node calls would look unused.
#![cfg_attr(test, allow(dead_code))]

#[macro_use]
mod language;

mod answer;
mod ask;
mod cli;
mod config;
mod files;
mod form;
mod inbox;
mod markup;
mod mcp;
mod node;
mod pi;
mod prompts;
mod round;
mod runtime;
mod session;
mod source;
mod stdio;
mod system;
mod tui;
mod web;
