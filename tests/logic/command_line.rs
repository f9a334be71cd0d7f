//! The real program, without a window.

use std::fs;

use crate::support::parlour;

#[test]
fn a_bad_argument_names_its_cause_and_exits_2() {
    let home = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        (&["chess"][..], "chess"),
        (&["guess", "--seed", "x"], "--seed"),
        (&["puzzle", "--board", "113456780"], "tile 1 appears twice"),
        (&["puzzle", "--board", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"], "unsolvable"),
        (&["puzzle", "--board", "726548103", "--size", "4"], "--size is 4"),
        (&["puzzle", "--level", "hard"], "beginner, advance"),
        (&["hangman", "--word", "123"], "no letters"),
        (&["hangman", "--words", "missing.txt"], "missing.txt"),
        (&["guess", "--games", "puzzle,hangman"], "leaves out guess"),
        (&["--idle-reset", "5"], "needs --kiosk"),
        (&["--rotate", "45"], "90, 180, 270"),
        (&["--language", "xx"], "en, de, es, fr"),
        (&["words", "remove", "Nothing"], "no list is called"),
    ] {
        let run = parlour(home.path(), arguments, b"");
        assert!(run.status == 2 && run.errors.contains(cause), "{arguments:?}: {} {}", run.status, run.errors);
    }
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "kms")))]
fn with_no_display_it_says_so_and_exits_1() {
    let run = parlour(tempfile::tempdir().unwrap().path(), &["--seed", "1", "puzzle"], b"");
    assert!(run.status == 1 && run.errors.contains("no display"), "{}", run.errors);
}

#[test]
fn solve_answers_in_order_and_numbers_the_bad_lines() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(parlour(home.path(), &["solve", "123456078"], b"").output, "2 7 8\n");
    let input = b"\xef\xbb\xbf123456780\r\n\n\xff\n103824765\n1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15";
    let run = parlour(home.path(), &["solve", "-"], input);
    assert_eq!((run.status, run.output.as_str()), (2, "0\n1 2\n1 15\n"));
    assert!(run.errors.contains("line 3: "), "{}", run.errors);
}

#[test]
fn solve_reads_boards_in_brackets_and_over_several_lines() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(parlour(home.path(), &["solve", "[[1,2,3],[4,5,6],[7,0,8]]"], b"").output, "1 8\n");
    let input = b"1\t2\t3\r4\t5\t6\r0\t7\t8\r\n\n[\n[1, 2, 3],\n[4, 5, 6],\n[7, 0, 8]\n]\n1 2 3\n4 5 6\n\n123456780\n";
    let run = parlour(home.path(), &["solve", "-"], input);
    assert_eq!((run.status, run.output.as_str()), (2, "2 7 8\n1 8\n0\n"));
    assert!(run.errors.contains("line 10: a board has 9, 16 or 25 places, and this one has 6"), "{}", run.errors);
}

#[test]
fn a_word_list_is_checked_added_listed_and_removed() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("Week 1.CSV"), "Word,Clue\ncat,It purrs\n42\ndog\n").unwrap();
    fs::write(home.path().join("empty.txt"), "").unwrap();
    let words = |arguments: &[&str]| parlour(home.path(), &[&["--data-dir", "data", "words"], arguments].concat(), b"");
    let checked = words(&["check", "Week 1.CSV"]);
    assert_eq!((checked.status, checked.output.as_str()), (0, "cat\tIt purrs\ndog\t\n"));
    assert!(checked.errors.contains("line 3 left out, the word has no letters: 42"));
    assert_eq!((words(&["check", "empty.txt"]).status, words(&["list"]).output.as_str()), (2, ""));
    assert!(!home.path().join("data").exists(), "looking creates nothing");
    assert_eq!([words(&["add", "Week 1.CSV"]).status, words(&["add", "Week 1.CSV"]).status], [0, 2]);
    assert_eq!(words(&["list"]).output, "Week 1\t2\ten\n");
    assert_eq!((words(&["remove", "Week 1"]).status, words(&["list"]).output.as_str()), (0, ""));
}

#[test]
fn the_windows_flags_are_accepted_everywhere_and_shown_only_where_a_window_opens() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| parlour(folder.path(), &arguments.split(' ').collect::<Vec<_>>(), b"");
    for command in ["puzzle", "words", "words list", "records", "class sync", "config", "solve"] {
        let help = run(&format!("{command} --help")).output;
        let shown = ["--kiosk", "--rotate", "--idle-reset"].map(|flag| help.contains(flag));
        assert!(shown == [command == "puzzle"; 3] && help.contains("--data-dir"), "{help}");
    }
    assert_eq!(run("--kiosk words --rotate 90 list --idle-reset 5").status, 0);
}
