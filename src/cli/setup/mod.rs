//! `setup`: registers the product with a host.

use super::Failure;
use crate::ask::Platform;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, _: &Platform) -> Result<(), Failure> {
    Err(Failure::new("setup is not built yet."))
}
