//! The ask module.
