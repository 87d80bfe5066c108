//! The pi module.
