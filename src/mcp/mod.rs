//! The mcp module.
