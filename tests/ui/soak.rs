//! A short soak. `cargo bench --features ui-tests --bench forms -- soak` is the long one.

use parlour::internals::launch::Launch;
use parlour::internals::rules::Random;
use rand::SeedableRng;

use crate::rig::App;
use crate::sweep;

#[test]
fn random_input_never_panics_or_loses_the_focus() {
    for (seed, kiosk) in [(1, false), (2, true)] {
        let (app, mut random) =
            (App::start(Launch { seed: Some(seed), kiosk, ..Launch::default() }), Random::seed_from_u64(seed));
        let mut actions = Vec::new();
        for step in 0..sweep::of(2000) {
            actions.push(app.poke(&mut random));
            assert_ne!(app.focused(), "", "step {step}, after {:?}", &actions[usize::saturating_sub(step, 8)..]);
            if step % 20 == 0 {
                app.draw();
            }
        }
    }
}
