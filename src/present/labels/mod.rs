//! The words for calls, values and changes, which trees and steps share.

pub(super) mod brackets;
pub(super) mod call_summary;
pub(super) mod call_text;
pub(super) mod changes;
pub(super) mod floats;
pub(super) mod function_names;
pub(super) mod remarks;
pub(super) mod shared_inputs;
pub(super) mod wording;
