//! Programs that draw, with `turtle` or through a recording of their own.

mod recordings;
mod turtles;
mod views;

use serde_json::Value;

/// The number of the call that drew each shape, where 0 stands for none.
fn drawers(stack: &Value) -> Vec<u64> {
    shapes(stack).iter().map(|shape| shape["call"].as_u64().unwrap_or(0)).collect()
}

fn shapes(stack: &Value) -> &[Value] {
    stack["drawing"].as_array().unwrap()
}
