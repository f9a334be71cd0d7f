//! How much of a wide, seeded sweep is run. With `PARLOUR_SWEEP=1` it is all, as in CI, and with 10 ten times that.

/// Unless the variable is set, it is the first fifth.
pub fn of(whole: usize) -> usize {
    std::env::var("PARLOUR_SWEEP").map_or(whole.div_ceil(5), |times| whole * times.parse::<usize>().unwrap())
}
