//! The words for calls, values and changes, which trees and steps share.

mod brackets;
pub(super) mod call_summary;
pub(super) mod call_text;
pub(super) mod changes;
mod curves;
mod floats;
mod function_names;
pub(super) mod piece;
pub(super) mod remarks;
pub(super) mod shared_inputs;
pub(super) mod values;
pub(super) mod vocabulary;
pub(super) mod wording;
