pub mod edit;
pub mod html;
mod listing;
pub mod session;
#[cfg(test)]
mod tests;
pub mod view;

pub use self::assets::ASSETS;
use super::Options;
mod assets;
