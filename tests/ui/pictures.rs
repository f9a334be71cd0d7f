//! Pictures on the puzzle's tiles.

use std::fs::File;
use std::rc::Rc;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage};
use parlour::internals::gui::ui::Puzzle;
use parlour::internals::rules::Game;
use slint::ComponentHandle;

use crate::rig::{App, on_board, playing};

pub fn is_pictured(app: &App) -> bool {
    app.finish_artwork();
    app.ui().global::<Puzzle>().get_image().size().width > 0
}

pub fn deal_the_last_move(app: &App) {
    app.keys("alt+g d");
    app.type_text("123456708\n");
    app.wait(500);
}

/// A kept photo is a JPEG file, whose colours may be a shade out.
fn is_near(found: [u8; 3], wanted: [u8; 3]) -> bool {
    (0..3).all(|at| found[at].abs_diff(wanted[at]) < 6)
}

fn open_photo(app: &App, name: &str) {
    app.fill("path", &format!("{}\n", app.path(name).display()));
}

#[test]
fn a_drawing_replaces_the_numbers_and_gives_way_to_them_again() {
    let app = App::start(on_board("123456708"));
    let middle_tile = |app: &App| app.picture().get_pixel(170, 290).0;
    let plain = middle_tile(&app);
    app.click("pictures picture-fish");
    app.until(is_pictured);
    assert_ne!(app.cells(), "1234567.8");
    deal_the_last_move(&app);
    assert_ne!(middle_tile(&app), plain);
    app.click("pictures picture-numbers");
    deal_the_last_move(&app);
    assert_eq!(middle_tile(&app), plain);
}

#[test]
fn a_photo_is_cropped_square_and_turned_as_its_exif_says() {
    let app = App::start(on_board("123456708"));
    // Green margins that the crop removes, round a square that is red on its left and blue on its right.
    let colour = |x| Rgb([[0, 255, 0], [255, 0, 0], [0, 0, 255], [0, 255, 0]][x as usize / 32]);
    let mut encoder = JpegEncoder::new(File::create(app.path("photo.JPG")).unwrap());
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
    encoder.encode_image(&RgbImage::from_fn(128, 64, |x, _| colour(x))).unwrap();
    drop(encoder);
    app.click("pictures picture-photo");
    app.says("dialog", "No file picker");
    open_photo(&app, "photo.JPG");
    app.until(is_pictured);
    deal_the_last_move(&app);
    let (picture, middle) = (app.picture(), |id| app.control(id).area.center().to_u32());
    let [top, bottom] = ["cell-3", "cell-7"].map(|id| picture.get_pixel(middle(id).x, middle(id).y).0);
    assert!(top[0] > 200 && bottom[2] > 200, "{top:?} over {bottom:?}");
}

#[test]
fn what_is_no_picture_or_too_large_is_refused() {
    let app = App::start(on_board("123456708"));
    let mut huge = b"\x89PNG\r\n\x1a\n".to_vec();
    for chunk in [&b"IHDR\0\0\x4e\x20\0\0\x4e\x20\x08\x02\0\0\0"[..], b"IDAT"] {
        huge.extend([&(chunk.len() as u32 - 4).to_be_bytes(), chunk, &crc32fast::hash(chunk).to_be_bytes()].concat());
    }
    std::fs::write(app.path("huge.png"), huge).unwrap();
    std::fs::write(app.path("notes.png"), "only words").unwrap();
    std::fs::write(app.path("phone.jpg"), b"\0\0\0\x18ftypheic\0\0\0\0mif1heic").unwrap();
    app.click("pictures picture-photo");
    for (name, why) in [
        ("huge.png", "200 megapixels"),
        ("phone.jpg", "HEIC"),
        ("notes.png", "not a PNG"),
        ("gone.png", "no such file"),
    ] {
        open_photo(&app, name);
        app.until(|app| app.has("path"));
        app.says("dialog-error", why);
    }
    assert!(!is_pictured(&app));
}

fn showing(picture: &RgbaImage) -> App {
    let app = App::start(on_board("123456708"));
    picture.save(app.path("photo.png")).unwrap();
    app.click("pictures picture-photo");
    open_photo(&app, "photo.png");
    app.until(is_pictured);
    deal_the_last_move(&app);
    app
}

fn middle_of(app: &App, id: &str) -> [u8; 3] {
    let middle = app.control(id).area.center().to_u32();
    app.picture().get_pixel(middle.x, middle.y).0
}

#[test]
fn a_transparent_picture_gets_a_backdrop_that_shows_it() {
    for ink in [0, 255] {
        let app = showing(&RgbaImage::from_fn(90, 90, |x, _| Rgba([ink, ink, ink, if x < 30 { 255 } else { 0 }])));
        let [drawn, clear, gap] = ["cell-1", "cell-3", "cell-8"].map(|id| middle_of(&app, id));
        assert!(is_near(drawn, [ink; 3]) && clear[0].abs_diff(ink) > 100 && clear != gap, "{drawn:?} {clear:?}");
    }
}

#[test]
fn a_photo_is_moved_within_its_square_and_is_still_there_when_its_file_has_gone() {
    let app = showing(&RgbaImage::from_fn(30, 90, |_, y| Rgba([if y < 30 { 255 } else { 0 }, 0, 0, 255])));
    assert!(is_near(middle_of(&app, "cell-5"), [0; 3]));
    app.click("pictures photo-move");
    app.until(|app| app.has("crop"));
    app.keys(&format!("{} Enter", ["Up"; 13].join(" ")));
    app.until(|app| is_near(middle_of(app, "cell-5"), [255, 0, 0]));
    std::fs::remove_file(app.path("photo.png")).unwrap();
    app.click("pictures picture-fish");
    let app = app.restart(on_board("123456708"));
    app.click("pictures");
    app.until(|app| is_near(middle_of(app, "picture-photo"), [255, 0, 0]));
    app.click("photo-move");
    app.until(|app| app.name("dialog-error").contains("no such file"));
    app.click("picture-photo");
    deal_the_last_move(&app);
    app.until(|app| is_near(middle_of(app, "cell-5"), [255, 0, 0]));
}

#[test]
fn a_photo_that_was_stored_as_a_path_is_carried_over() {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let (photo, file) = (folder.path().join("old.png"), folder.path().join("data/parlour.db"));
    RgbImage::from_fn(90, 30, |x, _| Rgb([0, 0, if x >= 60 { 255 } else { 0 }])).save(&photo).unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::copy("tests/fixtures/parlour-3.db", &file).unwrap();
    let stored = serde_json::json!({ "picture": "photo", "photo": photo, "crop": 100 }).to_string();
    let replace = "REPLACE INTO state VALUES ('puzzle.picture', ?)";
    rusqlite::Connection::open(file).unwrap().execute(replace, [stored]).unwrap();
    let app = App::start_in(folder, playing(Game::Puzzle));
    app.until(is_pictured);
    std::fs::remove_file(photo).unwrap();
    let app = app.restart(playing(Game::Puzzle));
    app.until(is_pictured);
    assert!(is_near(middle_of(&app, "cell-1"), [0, 0, 255]));
}

#[test]
fn a_solved_picture_is_whole_with_no_gap_numbers_or_grid() {
    let app = showing(&RgbaImage::from_pixel(90, 90, Rgba([0, 200, 0, 255])));
    app.keys("alt+o m Left");
    let board = app.control("cell-1").area.union(&app.control("cell-9").area).round_in().to_u32();
    let picture = app.picture();
    assert!(board.x_range().all(|x| board.y_range().all(|y| is_near(picture.get_pixel(x, y).0, [0, 200, 0]))));
}

#[test]
fn one_players_photo_is_not_left_on_the_tiles_for_the_next() {
    let shows_the_photo = |frame: RgbImage| frame.pixels().any(|pixel| is_near(pixel.0, [0, 200, 0]));
    for (away, back) in [("", ""), ("ctrl+0", "ctrl+2")] {
        let app = showing(&RgbaImage::from_pixel(90, 90, Rgba([0, 200, 0, 255])));
        app.play_as("Ada");
        app.until(is_pictured);
        assert!(shows_the_photo(app.picture()));
        app.keys(away);
        app.play_as("Ben");
        app.keys(back);
        assert!(!shows_the_photo(app.picture_as_it_stands()), "{away}");
    }
}

#[test]
fn no_edge_of_the_picture_shows_beside_the_gap_of_the_goal() {
    let app = showing(&RgbaImage::from_pixel(90, 90, Rgba([0, 200, 0, 255])));
    for step in 0..12 {
        app.resize(800 + 13 * step, 480 + 7 * step);
        let frame = app.picture();
        let goal = app.control("goal").area.to_u32();
        let in_the_gap = goal.center() + (goal.size / 3).to_vector();
        for x in in_the_gap.x..goal.max_x() {
            let is_clear = (in_the_gap.y..goal.max_y()).all(|y| !is_near(frame.get_pixel(x, y).0, [0, 200, 0]));
            assert!(is_clear, "{:?}", frame.dimensions());
        }
    }
}
