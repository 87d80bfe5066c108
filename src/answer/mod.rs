//! The answer module.
