//! What lies round the games: players and seats, the settings, pupil mode and the kiosk.

pub mod branding;
pub mod data_file;
pub mod kiosk;
pub mod players;
pub mod pupil_mode;
pub mod register;
pub mod settings;
pub mod window_size;
