//! Shortens the names of functions, so that no two look the same.

use std::rc::Rc;

use crate::text::shortened;

/// So much of a name stays before the place where it differs from another.
const LEAD: usize = 4;

/// Keeps the name's start, and also the part in which it differs if others have the same start.
pub(crate) fn shortened_name(name: &str, others: &[Rc<str>], columns: usize, dots: &str) -> String {
    let plain = shortened(name, columns, dots);
    let lookalikes =
        others.iter().filter(|it| ***it != *name && shortened(it, columns, dots) == plain);
    let shared =
        |other: &Rc<str>| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let (Some(first), Some(last)) =
        (lookalikes.clone().map(shared).min(), lookalikes.map(shared).max())
    else {
        return plain.into();
    };
    // The whole name is better than a short one that misleads.
    if last - first + LEAD + dots.len() >= columns / 2 {
        return name.into();
    }
    let rest: String = name.chars().skip(first.saturating_sub(LEAD)).collect();
    shortened(name, columns / 2, dots).into_owned() + &shortened(&rest, columns / 2, dots)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_the_part_in_which_they_differ() {
        let names =
            ["left", "right"].map(|end| format!("calculate_height_of_binary_tree_{end}").into());
        let short = names.each_ref().map(|name: &Rc<str>| shortened_name(name, &names, 28, "…"));
        assert_eq!(short, ["calculate_hei…ree_left", "calculate_hei…ree_right"]);
        assert_eq!(shortened_name(&names[0], &names[..1], 28, "…"), "calculate_height_of_binary_…");
    }
}
