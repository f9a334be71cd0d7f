//! Binds the dialogs that add a whole class at once.

use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::{Rows, index, int};
use crate::gui::ui::{AppWindow, DialogName, Players, RegisterColumn};
use crate::words::register::{MOST_NAMES, Places, Register};

/// A message names so many, and so much of each.
const MOST_NAMED: usize = 4;
const LONGEST_NAMED: usize = 24;

pub struct RegisterForm {
    context: Rc<Context>,
    /// The one whose columns are being chosen.
    register: Option<Register>,
    columns: Rows<RegisterColumn>,
}

impl RegisterForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<Players>();
        global.on_add(action!(handle, |form, text: SharedString| form.read(&text)));
        global.on_toggle_column(action!(handle, |form, column| form.toggle(index(column))));
        global.on_take_each_cell(action!(handle, |form| if let Some(register) = &mut form.register {
            register.places = Places::EachCell;
        }));
        global.on_add_chosen(action!(handle, |form| if let Some(register) = form.register.take() {
            form.add(&register);
        }));
        Self { columns: Rows::shown_by(|rows| global.set_columns(rows)), context, register: None }
    }

    fn read(&mut self, text: &str) {
        match Register::read(text) {
            Ok(register) if register.is_unclear => {
                self.register = Some(register);
                self.context.shell().invoke_show(DialogName::Register);
            }
            Ok(register) => self.add(&register),
            Err(_) => self.context.ui.global::<Players>().invoke_refuse_register(int(MOST_NAMES)),
        }
    }

    /// A name has its parts in the order in which their columns were pressed.
    fn toggle(&mut self, column: usize) {
        let Some(Register { places, .. }) = &mut self.register else { return };
        match places {
            Places::Columns(columns) if columns.contains(&column) => columns.retain(|&other| other != column),
            Places::Columns(columns) => columns.push(column),
            Places::EachCell => *places = Places::Columns(vec![column]),
        }
    }

    fn add(&self, register: &Register) {
        let names = register.names();
        let count = || self.context.room().roster().people.len();
        let before = count();
        let [known, mut left_out] = self.context.room_mut().add_all(&names, Context::new_player_id);
        left_out.extend(register.left_out());
        self.context.post(Event::Seats);
        self.context.ui.global::<Players>().invoke_added(
            int(count() - before),
            first_few(&known),
            first_few(&left_out),
        );
    }
}

fn first_few(names: &[impl AsRef<str>]) -> SharedString {
    let few: Vec<String> =
        names.iter().take(MOST_NAMED).map(|name| name.as_ref().chars().take(LONGEST_NAMED).collect()).collect();
    slint::format!("{}{}", few.join(", "), if names.len() > MOST_NAMED { " …" } else { "" })
}

impl Form for RegisterForm {
    fn show(&self, ui: &AppWindow) {
        let Some(register) = &self.register else { return };
        let form = ui.global::<Players>();
        let is_chosen = |column| matches!(&register.places, Places::Columns(columns) if columns.contains(&column));
        let shown = |(column, cells): (usize, Vec<&str>)| RegisterColumn {
            column: int(column),
            example: first_few(&cells),
            is_chosen: is_chosen(column),
        };
        self.columns.set(register.columns().into_iter().map(shown));
        form.set_takes_each_cell(register.places == Places::EachCell);
        form.set_first_names(first_few(&register.names()));
    }
}
