//! What a lock, a kiosk and a class allow, in every combination.

use parlour::internals::rules::permissions::{HouseRules, Lock, Permissions, Role};

#[test]
fn no_pupil_or_visitor_may_change_anything_and_only_the_teacher_sets_the_work() {
    for bits in 0..8 {
        let house = HouseRules { is_kiosk: bits & 1 != 0, has_free_text: bits & 2 != 0, is_locked: bits & 4 != 0 };
        for lock in [Lock::Open, Lock::Pin, Lock::Fixed, Lock::Unknown] {
            for role in [None, Some(Role::Teacher), Some(Role::Pupils)] {
                let may = Permissions::of(house, lock, role);
                let is_open = lock == Lock::Open;
                assert_eq!(may.change_records, is_open && bits == 2);
                assert_eq!(may.set_work, is_open && role != Some(Role::Pupils));
                assert_eq!(may.start_new_year, may.change_records && may.set_work);
                assert!(is_open || !(may.type_names || may.see_records || may.use_files || may.play_any_topic));
                assert!(!house.is_kiosk || !(may.see_records || may.use_files || may.pick_players));
                assert!(may.play_nameless || may.pick_players, "whoever needs a name can pick one");
            }
        }
    }
}
