//! Drafts and their text.
