//! Carries requests for remote options through Node's `fetch`.
