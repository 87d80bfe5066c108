//! The one async runtime.
