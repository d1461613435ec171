//! Reading and writing files and pipes.

pub(super) mod input;
pub(super) mod output;
pub(super) mod page_folder;
pub(super) mod read_files;
