//! The sizes past which something is refused.

use std::time::Duration;

pub const MIB: usize = 1024 * 1024;

pub const CALL_BYTES: usize = 8 * MIB;
pub const QUESTIONS: usize = 200;
/// In one question, over all levels of a tree.
pub const OPTIONS: usize = 20_000;
/// In one table.
pub const ROWS: usize = 500;
pub const TABLE_OPTIONS: usize = 20;
/// Each row of a table offers every option. This is for all the tables of a call.
pub const TABLE_CELLS: usize = 20_000;
pub const TREE_DEPTH: usize = 32;
/// A node of a tree is shown and answered by its path, which repeats the labels of its parents. This is how much of them
/// may be repeated in a call or a remote list. A large call may repeat four times its size.
pub const PATH_BYTES: usize = 5 * MIB;
/// The `extraFields` of a source, each of which is looked up in every item.
pub const EXTRA_FIELDS: usize = 100;
/// Typed text in one field.
pub const TEXT_BYTES: usize = MIB;
/// All the images that the person attaches to a round, and apart from those, all that its form shows.
pub const IMAGE_BYTES: usize = 20 * MIB;
/// The different files and images that a form shows.
pub const FILES: usize = 1000;
/// One text file that a form shows.
pub const FILE_BYTES: usize = MIB;
/// All the text files of a form, and all that it shows of them.
pub const ALL_FILES_BYTES: usize = 8 * MIB;
/// Each line that is shown costs memory, however short it is.
pub const ALL_FILES_LINES: usize = 250_000;
/// One page of remote options.
pub const PAGE_BYTES: usize = 8 * MIB;
pub const PAGE_TIME: Duration = Duration::from_secs(15);
