//! The numbers of moves and calls, as people type them.

pub(crate) fn of_call(text: &str) -> Result<u128, &'static str> {
    of_move(text)
        .map_err(|_| "a call's number is a whole number from 1, written like 5, 1,000 or 2^10")
}

/// `5`, `#5`, `1,000,000`, `1_000_000`, `2^63` or `2^64-1`; and `2**63`, since cmd.exe drops a `^`.
pub(crate) fn of_move(text: &str) -> Result<u128, &'static str> {
    let text = text.trim().trim_start_matches('#');
    let Some((base, rest)) = text.split_once('^').or(text.split_once("**")) else {
        return whole(text);
    };
    let (exponent, offset) = rest.split_at(rest.find(['+', '-', '−']).unwrap_or(rest.len()));
    let exponent = u32::try_from(whole(exponent)?).map_err(|_| TOO_LARGE)?;
    let power = whole(base)?.checked_pow(exponent).ok_or(TOO_LARGE)?;
    let mut offset = offset.chars();
    match offset.next() {
        None => Ok(power),
        Some('+') => power.checked_add(whole(offset.as_str())?).ok_or(TOO_LARGE),
        Some(_) => power
            .checked_sub(whole(offset.as_str())?)
            .ok_or("that is below 0; moves are numbered from 1"),
    }
}

const TOO_LARGE: &str = "no run is that long; the last move of 64 disks is 2^64-1";

fn whole(text: &str) -> Result<u128, &'static str> {
    let text = text.trim();
    let digits = text.replace([',', '_'], "");
    // `1,5` is more likely two numbers, or a decimal, than fifteen.
    let commas_mark_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    if digits.is_empty()
        || !digits.bytes().all(|byte| byte.is_ascii_digit())
        || !commas_mark_thousands
    {
        return Err(
            "a move number is a whole number from 1, written like 5, 1,000,000, 2^63 or 2^64-1",
        );
    }
    digits.parse().map_err(|_| TOO_LARGE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn move_numbers_are_read_as_printed_or_said() {
        for text in [
            "1048576",
            "#1048576",
            "1,048,576",
            "1_048_576",
            "2^20",
            "4^10",
            "2**20",
            "2^21 - 1,048,576",
            "2^0+1048575",
        ] {
            assert_eq!(of_move(text), Ok(1 << 20), "{text}");
        }
        assert_eq!(of_move("2^64−1"), Ok(u64::MAX.into()));
    }

    #[test]
    fn other_text_is_refused() {
        for text in [
            "",
            "-1",
            "+1",
            "1,5",
            "1.5",
            "1e3",
            "2^",
            "^2",
            "2^3^4",
            "2^2-5",
            "5-7",
            "2^128",
            "2^99999999999",
        ] {
            assert!(of_move(text).is_err(), "{text}");
        }
    }
}
