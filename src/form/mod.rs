//! The form module.
