//! The napi exports: the only module that knows of Node.

mod fetch;
mod pi;
