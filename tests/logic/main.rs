//! The rules, the word readers, the store and the command line: all that needs no window.

mod alphabets;
mod class;
mod class_folder;
mod class_model;
mod coach;
mod command_line;
mod config;
mod faults;
mod guess;
mod hangman;
mod hangman_play;
mod import;
mod layout;
mod migrations;
mod platform;
mod published_lists;
mod puzzle;
mod readers;
mod records;
mod room;
mod salvage;
mod solver;
mod support;
mod tictactoe;
mod workbooks;
