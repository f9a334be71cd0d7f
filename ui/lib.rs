//! The types that Slint generates from the markup. It is not a stable interface.

slint::include_modules!();
