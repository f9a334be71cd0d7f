//! From Rust's values to the markup's.

use std::rc::Rc;
use std::sync::Arc;

use slint::{Model, ModelRc, ModelTracker, VecModel};

use super::ui;
use crate::rules::players::{Face, Seat};
use crate::rules::short_names::short_names;

/// A model that a binding owns. One that is read back from the form cannot be written to under live-preview.
pub struct Rows<T>(Rc<VecModel<T>>);

impl<T: Clone + PartialEq + 'static> Rows<T> {
    /// `show` sets the form's property, once and for all.
    pub fn shown_by(show: impl FnOnce(ModelRc<T>)) -> Self {
        let model = Rc::new(VecModel::default());
        show(Rc::clone(&model).into());
        Self(model)
    }

    /// Rows are changed in place where they can be, which keeps their focus and animations.
    pub fn set(&self, rows: impl IntoIterator<Item = T>) {
        let rows: Vec<T> = rows.into_iter().collect();
        if self.0.row_count() != rows.len() {
            return self.0.set_vec(rows);
        }
        for (index, row) in rows.into_iter().enumerate() {
            if self.0.row_data(index).as_ref() != Some(&row) {
                self.0.set_row_data(index, row);
            }
        }
    }
}

/// A model whose rows never change.
pub fn listed<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(rows.into_iter().collect::<VecModel<_>>())
}

/// A model of `count` rows, each of which is made only when its page is in view.
pub fn lazy<S: 'static, Row: 'static>(
    source: &Arc<S>,
    count: usize,
    row: fn(&S, usize) -> Option<Row>,
) -> ModelRc<Row> {
    ModelRc::new(Lazy { source: Arc::clone(source), count, row })
}

struct Lazy<S, Row> {
    source: Arc<S>,
    count: usize,
    row: fn(&S, usize) -> Option<Row>,
}

impl<S, Row> Model for Lazy<S, Row> {
    type Data = Row;

    fn row_count(&self) -> usize {
        self.count
    }

    fn row_data(&self, row: usize) -> Option<Row> {
        (self.row)(&self.source, row)
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        &()
    }
}

/// A count as the markup's `int`.
pub fn int(count: impl TryInto<i32>) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

/// The markup's `int` as an index. A negative one is past every end.
pub fn index(number: i32) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

pub const fn seat(number: i32) -> Seat {
    if number == 0 { Seat::First } else { Seat::Second }
}

pub fn people<'a>(looks: impl IntoIterator<Item = (&'a str, Face)>) -> Vec<ui::Person> {
    let (names, faces): (Vec<_>, Vec<_>) = looks.into_iter().unzip();
    let person = |((name, short_name), face): ((&&str, String), Face)| ui::Person {
        name: (*name).into(),
        short_name: short_name.into(),
        face: (face.0 % Face::COUNT).into(),
    };
    names.iter().zip(short_names(&names)).zip(faces).map(person).collect()
}

/// The index `by` steps on from `current`, going round among `count`.
pub fn stepped(current: usize, by: i32, count: usize) -> usize {
    index((int(current) + by).rem_euclid(int(count).max(1)))
}

pub fn clock(seconds: i64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Conversions both ways between a rule's enum and the markup's, whose variants have the same names.
macro_rules! mirror {
    (@one $from:ty, $to:ty: $($variant:ident),+ $(; $other:pat => $stand_in:ident)?) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                type Original = $from;
                match value { $(Original::$variant => Self::$variant,)+ $($other => Self::$stand_in)? }
            }
        }
    };
    ($rule:ty, $markup:ty: $($variant:ident),+) => {
        mirror!(@one $rule, $markup: $($variant),+);
        mirror!(@one $markup, $rule: $($variant),+);
    };
}
pub(super) use mirror;
