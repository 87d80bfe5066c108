//! The markup module.
