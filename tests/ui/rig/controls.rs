//! What a screen reader would find in the window.

use std::ops::ControlFlow;

use i_slint_core::accessibility::{AccessibilityAction, AccessibleStringProperty as Property};
use i_slint_core::item_tree::{ItemRc, ParentItemTraversalMode};
use i_slint_core::items::{AccessibleRole, Flickable};
use i_slint_core::lengths::LogicalRect;
use i_slint_core::window::WindowInner;

use super::App;

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "they are the accessible states")]
pub struct Control {
    pub id: String,
    pub name: String,
    pub description: String,
    pub value: String,
    pub enabled: bool,
    pub checked: bool,
    pub expandable: bool,
    /// A text box that can be typed in.
    pub editable: bool,
    /// A button, a text box or a slider.
    pub interactive: bool,
    pub area: LogicalRect,
    /// The part of it that is not scrolled out of view.
    pub in_view: LogicalRect,
}

fn text(item: &ItemRc, property: Property) -> String {
    item.accessible_string_property(property).unwrap_or_default().into()
}

fn id(item: &ItemRc) -> Option<String> {
    item.is_accessible().then(|| text(item, Property::Id)).filter(|id| !id.is_empty())
}

pub(super) fn area(item: &ItemRc) -> LogicalRect {
    LogicalRect::new(item.map_to_window(item.geometry().origin), item.geometry().size)
}

fn in_view(item: &ItemRc) -> LogicalRect {
    let views = ancestors(Some(item.clone())).filter(|parent| parent.downcast::<Flickable>().is_some());
    views.fold(area(item), |part, view| part.intersection(&area(&view)).unwrap_or_default())
}

fn describe(item: &ItemRc, id: String) -> Control {
    Control {
        id,
        name: text(item, Property::Label),
        description: text(item, Property::Description),
        value: text(item, Property::Value),
        enabled: text(item, Property::Enabled) != "false",
        checked: text(item, Property::Checked) == "true",
        expandable: text(item, Property::Expandable) == "true",
        editable: item.accessible_role() == AccessibleRole::TextInput
            && text(item, Property::ReadOnly) != "true"
            && text(item, Property::Enabled) != "false",
        interactive: matches!(
            item.accessible_role(),
            AccessibleRole::Button | AccessibleRole::TextInput | AccessibleRole::Slider
        ),
        area: area(item),
        in_view: in_view(item),
    }
}

/// The item itself, and then its parents.
pub(super) fn ancestors(item: Option<ItemRc>) -> impl Iterator<Item = ItemRc> {
    std::iter::successors(item, |item| item.parent_item(ParentItemTraversalMode::StopAtPopups))
}

fn is_live(item: &ItemRc) -> bool {
    matches!(text(item, Property::LiveRegion).as_str(), "polite" | "assertive")
}

impl App {
    pub(super) fn gather<T>(&self, pick: impl Fn(&ItemRc) -> Option<T>) -> Vec<T> {
        let window = WindowInner::from_pub(self.window());
        window.ensure_tree_instantiated();
        let mut found = Vec::new();
        ItemRc::new_root(window.component()).visit_descendants(|item| {
            found.extend(pick(item));
            ControlFlow::<()>::Continue(())
        });
        found
    }

    fn find(&self, wanted: impl Fn(&str) -> bool) -> Vec<Control> {
        self.gather(|item| id(item).filter(|id| wanted(id) && item.is_visible()).map(|id| describe(item, id)))
    }

    /// The ids of all that is announced when it appears or changes: the live regions, and whatever is inside one.
    pub fn speakers(&self) -> Vec<String> {
        self.gather(|item| {
            (item.is_accessible() && ancestors(Some(item.clone())).any(|it| it.is_accessible() && is_live(&it)))
                .then(|| text(item, Property::Id))
        })
    }

    /// The names of things that reach a screen reader with no role, as stray copies of a control's text do.
    pub fn strays(&self) -> Vec<String> {
        self.gather(|item| {
            (item.is_accessible() && item.accessible_role() == AccessibleRole::None)
                .then(|| text(item, Property::Label))
        })
    }

    /// Does what a screen reader asks.
    pub fn act(&self, wanted: &str, action: &AccessibilityAction) {
        self.gather(|item| (id(item)? == wanted).then(|| item.clone()))[0].accessible_action(action);
        self.wait(0);
    }

    pub fn controls(&self) -> Vec<Control> {
        self.find(|_| true)
    }

    pub fn has(&self, id: &str) -> bool {
        !self.names(id).is_empty()
    }

    /// The names of all the controls with this id.
    pub fn names(&self, id: &str) -> Vec<String> {
        self.find(|other| other == id).into_iter().map(|control| control.name).collect()
    }

    #[track_caller]
    pub fn control(&self, id: &str) -> Control {
        let Some(control) = self.find(|other| other == id).pop() else {
            panic!(
                "there is no `{id}`; the focus is on `{}`, and the dialogs are {:?}",
                self.focused(),
                self.names("dialog")
            )
        };
        control
    }

    #[track_caller]
    pub fn name(&self, id: &str) -> String {
        self.control(id).name
    }

    #[track_caller]
    pub fn value(&self, id: &str) -> String {
        self.control(id).value
    }

    /// The figure that ends the control's name.
    #[track_caller]
    pub fn number(&self, id: &str) -> u32 {
        self.name(id).rsplit(' ').next().unwrap().parse().unwrap()
    }

    #[track_caller]
    pub fn says(&self, id: &str, words: &str) {
        let name = self.name(id);
        assert!(name.contains(words), "`{id}` says {name:?}, not {words:?}");
    }

    /// Those of `ids` that are enabled.
    pub fn enabled<'a>(&self, ids: &[&'a str]) -> Vec<&'a str> {
        ids.iter().copied().filter(|id| self.control(id).enabled).collect()
    }

    /// The first letter of each of the nine cells' names, with a dot for "Empty".
    pub fn cells(&self) -> String {
        (1..=9).map(|place| self.name(&format!("cell-{place}"))[..1].replace('E', ".")).collect()
    }

    /// The id of the control with the focus; empty if the focus is on nothing.
    pub fn focused(&self) -> String {
        let window = WindowInner::from_pub(self.window());
        window.ensure_tree_instantiated();
        let item = window.focus_item.borrow().upgrade().filter(ItemRc::is_visible);
        ancestors(item).find_map(|item| id(&item)).unwrap_or_default()
    }

    /// The ids that Tab visits, from the focused control until it comes round again.
    pub fn tab_order(&self) -> Vec<String> {
        let first = self.focused();
        let tab = || {
            self.keys("Tab");
            self.focused()
        };
        let rest = std::iter::repeat_with(tab).take(80).take_while(|id| *id != first);
        std::iter::once(first.clone()).chain(rest).collect()
    }
}
