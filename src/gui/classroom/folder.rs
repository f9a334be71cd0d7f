//! Binds the class folder. Each exchange has a thread of its own, so a slow folder holds up nothing.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use slint::ComponentHandle;

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::files;
use crate::gui::models::{Rows, int};
use crate::gui::tasks::Task;
use crate::gui::ui::{self, AppWindow, ClassFolder, ClassRole, ClassView, Problem, ShellDialog};
use crate::platform::{self, Purpose};
use crate::store::class_folder::{Computer, Exchanged, Step, Trouble};
use crate::store::{Access, Database, Fault, MEMBERSHIP_KEY, Membership, Role, State};

const LONGEST_WAIT_ON_CLOSING: Duration = Duration::from_secs(2);

pub struct FolderForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    computer: Computer,
    /// Is called when the teacher's pupils, lists or work have come, or this computer has joined or left.
    on_news: Box<dyn Fn()>,
    membership: Option<Membership>,
    exchange: Option<Task>,
    trouble: Option<Trouble>,
    /// A folder that was to be shared, and the host name of the teacher that it has already.
    taken: Option<(PathBuf, String)>,
    computers: Rows<ui::Computer>,
}

impl FolderForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>, on_news: impl Fn() + 'static) -> Self {
        let global = context.ui.global::<ClassFolder>();
        global.on_share(action!(handle, |form| form.choose_folder(|folder| Step::Share { folder, take_over: false })));
        global.on_join(action!(handle, |form| form.choose_folder(Step::Join)));
        global.on_take_over(action!(handle, |form| if let Some((folder, _)) = form.taken.take() {
            form.context.shell().invoke_show(ShellDialog::ClassFolder);
            form.take(Step::Share { folder, take_over: true });
        }));
        global.on_exchange(action!(handle, |form| form.take(Step::Sync)));
        global.on_leave(action!(handle, |form| form.leave()));
        let membership = context.storage.membership();
        context.has_teacher.set(has_teacher(membership.as_ref()));
        Self {
            computer: Computer { host: platform::host_name(), data_folder: context.launch.data_folder.clone() },
            on_news: Box::new(on_news),
            membership,
            exchange: None,
            trouble: None,
            taken: None,
            computers: Rows::shown_by(|rows| global.set_computers(rows)),
            context,
            handle,
        }
    }

    pub fn start(&mut self) {
        if self.membership.is_some() {
            self.context.storage.ask(Access::Write, |database| database.end_old_offers(), drop);
        }
        self.exchange();
    }

    /// Does nothing outside a class, as in a kiosk, or while the last exchange goes on.
    pub fn exchange(&mut self) {
        if self.membership.is_some() && self.exchange.is_none() {
            self.take(Step::Sync);
        }
    }

    /// All has been saved by now.
    pub fn exchange_on_closing(&self) {
        if self.membership.is_some() {
            let (done, is_done) = mpsc::channel();
            let computer = self.computer.clone();
            std::thread::spawn(move || done.send(computer.exchange(&Step::Sync, platform::now())));
            drop(is_done.recv_timeout(LONGEST_WAIT_ON_CLOSING));
        }
    }

    #[cfg(feature = "internals")]
    pub const fn is_exchanging(&self) -> bool {
        self.exchange.is_some()
    }

    fn choose_folder(&self, step: fn(PathBuf) -> Step) {
        files::choose(&self.context, Purpose::Folder, action!(self.handle, |form, folder| form.take(step(folder))));
    }

    fn take(&mut self, step: Step) {
        let saved = self.context.storage.once_saved();
        let computer = self.computer.clone();
        let asked = step.clone();
        let work = move || {
            drop(saved.recv_blocking());
            computer.exchange(&step, platform::now())
        };
        self.exchange = Some(Task::compute(work, action!(self.handle, |form, outcome| form.finish(&asked, outcome))));
    }

    fn finish(&mut self, step: &Step, outcome: Result<Exchanged, Trouble>) {
        self.exchange = None;
        // An exchange that could not write may still have taken something in.
        let has_news = outcome.as_ref().map_or_else(|it| matches!(it, Trouble::Unwritable(_)), |it| it.has_news);
        let trouble = outcome.map_or_else(Some, |exchanged| exchanged.passed_over.into_iter().next());
        match (step, trouble) {
            (Step::Share { folder, .. }, Some(Trouble::HasTeacher(host))) => {
                self.taken = Some((folder.clone(), host));
                self.context.replace_dialog(ShellDialog::ClassFolder, ShellDialog::TakeOver);
            }
            (_, trouble) => {
                if self.context.shell().get_dialog() == ShellDialog::ClassFolder {
                    self.context.show_error(trouble.clone().map(Problem::from).unwrap_or_default());
                }
                self.trouble = trouble.filter(|_| *step == Step::Sync);
            }
        }
        self.read_membership(Access::Read, |_| Ok(()), has_news);
    }

    fn leave(&mut self) {
        self.trouble = None;
        self.read_membership(Access::Write, Database::leave_class, true);
    }

    fn read_membership(&self, access: Access, first: fn(&Database) -> Result<(), Fault>, has_news: bool) {
        let on_answer = action!(self.handle, |form, state: Result<State, Fault>| match state {
            Ok(mut state) => {
                let context = &form.context;
                context.storage.learn(MEMBERSHIP_KEY, state.remove(MEMBERSHIP_KEY).unwrap_or_default());
                form.membership = context.storage.membership();
                context.has_teacher.set(has_teacher(form.membership.as_ref()));
                if has_news {
                    (form.on_news)();
                }
                context.ui.global::<ClassView>().invoke_read_again();
            }
            Err(fault) => form.trouble = Some(fault.into()),
        });
        self.context.storage.ask(access, move |database| first(database).and_then(|()| database.state()), on_answer);
    }
}

fn has_teacher(membership: Option<&Membership>) -> bool {
    membership.is_some_and(|membership| membership.role == Role::Pupils)
}

impl Form for FolderForm {
    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<ClassFolder>();
        let membership = self.membership.as_ref().filter(|_| self.trouble != Some(Trouble::Outside));
        self.context.shell().set_has_teacher(self.context.has_teacher.get());
        form.set_role(match membership.map(|membership| membership.role) {
            None => ClassRole::None,
            Some(Role::Teacher) => ClassRole::Teacher,
            Some(Role::Pupils) => ClassRole::Pupils,
        });
        form.set_folder(membership.map(|it| it.folder.display().to_string().into()).unwrap_or_default());
        form.set_problem(self.trouble.clone().map(Problem::from).unwrap_or_default());
        form.set_teacher(self.taken.as_ref().map(|(_, host)| host.into()).unwrap_or_default());
        let others = membership.iter().flat_map(|it| it.heard.iter().filter(|(id, _)| **id != it.computer));
        let mut heard: Vec<_> = others.map(|(_, heard)| heard).collect();
        heard.sort_by_key(|heard| heard.time);
        let now = platform::now() / 1000;
        let minutes_ago = |time: i64| int((now - time).max(0) / 60);
        self.computers
            .set(heard.iter().map(|it| ui::Computer { host: (&it.host).into(), minutes_ago: minutes_ago(it.time) }));
    }
}
