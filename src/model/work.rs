//! The work of a run, summed for each depth.

use crate::text::grouped;

const MOST_TERMS: usize = 4;
/// A deeper run lists only so many depths at each end.
const DEPTHS_AT_EACH_END: usize = 16;

#[derive(Clone)]
pub(crate) struct Work {
    /// From depth 1 on.
    depths: Vec<Depth>,
}

#[derive(Clone)]
struct Depth {
    sum: u128,
    /// `4 + 4 = 8`, `8 × 1 = 8`, or only the sum.
    worked_out: String,
}

impl Work {
    /// Each depth has a term for each call. `None` if there are no depths.
    pub(crate) fn of(depths: &[Vec<u64>]) -> Option<Self> {
        (!depths.is_empty())
            .then(|| Self { depths: depths.iter().map(|terms| Depth::of(terms)).collect() })
    }

    pub(crate) fn total(&self) -> u128 {
        self.depths.iter().map(|depth| depth.sum).sum()
    }

    pub(crate) fn worked_out_at(&self, depth: u32) -> &str {
        self.depths.get(depth as usize - 1).map_or("0", |depth| &depth.worked_out)
    }

    /// Sums the work of all the other depths, if there are any.
    pub(crate) fn apart_from(&self, shown: &[Option<u32>]) -> Option<u128> {
        let others = (1..).zip(&self.depths).filter(|(depth, _)| !shown.contains(&Some(*depth)));
        others.map(|(_, depth)| depth.sum).reduce(|sum, more| sum + more)
    }

    /// `Work at each depth: 8 + 8 + 8 + 0 = 24.`
    pub(crate) fn sentence(&self) -> String {
        let mut sums: Vec<String> = self.depths.iter().map(|depth| grouped(depth.sum)).collect();
        if sums.len() > 2 * DEPTHS_AT_EACH_END {
            let middle = DEPTHS_AT_EACH_END..sums.len() - DEPTHS_AT_EACH_END;
            let sum: u128 = self.depths[middle.clone()].iter().map(|depth| depth.sum).sum();
            sums.splice(
                middle.clone(),
                [format!("{} at {} more depths", grouped(sum), grouped(middle.len() as u64))],
            );
        }
        format!("Work at each depth: {} = {}.", sums.join(" + "), grouped(self.total()))
    }
}

impl Depth {
    fn of(terms: &[u64]) -> Self {
        let sum: u128 = terms.iter().copied().map(u128::from).sum();
        let terms: Vec<u64> = terms.iter().copied().filter(|&term| term > 0).collect();
        let steps = match terms[..] {
            [] | [_] => String::new(),
            [first, _, _, ..] if terms.iter().all(|&term| term == first) => {
                format!("{} × {} = ", grouped(terms.len() as u64), grouped(first))
            }
            _ if terms.len() > MOST_TERMS => String::new(),
            _ => terms.into_iter().map(grouped).collect::<Vec<_>>().join(" + ") + " = ",
        };
        Self { sum, worked_out: steps + &grouped(sum) }
    }
}
