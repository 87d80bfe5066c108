//! The round module.
