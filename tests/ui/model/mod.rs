//! Random steps in several windows on one folder, checked against plain models of the rules.

mod games;
mod seats;
mod words;
