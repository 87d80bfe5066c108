//! Rounds in a folder of their own.
