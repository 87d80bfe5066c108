//! The exports that the pi extension uses.
