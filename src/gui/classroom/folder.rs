//! Binds the class folder. Each exchange has a thread of its own, so a slow folder holds up nothing.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use slint::{ComponentHandle, Timer};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::files;
use crate::gui::models::{Rows, int, mirror};
use crate::gui::tasks::Task;
use crate::gui::ui::{self, AppWindow, ClassFolder, ClassRole, DialogName, Problem, Problems};
use crate::platform::{self, Purpose};
use crate::rules::permissions::Role;
use crate::store::class_folder::{Computer, Exchanged, Step, Trouble};
use crate::store::{Access, Concern, Database, Fault, Membership};

const LONGEST_WAIT_ON_CLOSING: Duration = Duration::from_secs(2);
/// From the start of one exchange to that of the next, with nothing to send and with something.
const AT_REST: Duration = Duration::from_secs(55);
const AFTER_NEWS: Duration = Duration::from_secs(5);
const OVERDUE_MINUTES: i32 = 7 * 24 * 60;

mirror!(@one Concern, ui::Concern: Unreadable, HasMore);

pub struct FolderForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    computer: Computer,
    membership: Option<Membership>,
    exchange: Option<Task>,
    timer: Timer,
    /// There is news that no exchange has set out with yet.
    is_due: bool,
    trouble: Option<Trouble>,
    /// A folder that was to be shared, and the host name of the teacher that it has already.
    taken: Option<(PathBuf, String)>,
    computers: Rows<ui::Computer>,
    troubled: Rows<ui::Computer>,
}

impl FolderForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<ClassFolder>();
        global.on_share(action!(handle, |form| form.choose_folder(|folder| Step::Share { folder, take_over: false })));
        global.on_join(action!(handle, |form| form.choose_folder(Step::Join)));
        global.on_take_over(action!(handle, |form| if let Some((folder, _)) = form.taken.take() {
            form.context.shell().invoke_show(DialogName::ClassFolder);
            form.take(Step::Share { folder, take_over: true });
        }));
        global.on_go_on_renamed(action!(handle, |form| if let Some(membership) = &form.membership {
            form.take(Step::Share { folder: membership.folder.clone(), take_over: true });
        }));
        global.on_exchange(action!(handle, |form| form.take(Step::Sync)));
        global.on_leave(action!(handle, |form| form.leave()));
        Self {
            computer: Computer { host: platform::host_name(), data_folder: context.launch.data_folder.clone() },
            membership: None,
            exchange: None,
            timer: Timer::default(),
            is_due: false,
            trouble: None,
            taken: None,
            computers: Rows::shown_by(|rows| global.set_computers(rows)),
            troubled: Rows::shown_by(|rows| global.set_troubled(rows)),
            context,
            handle: handle.clone(),
        }
    }

    fn start(&mut self) {
        self.follow_file();
        if self.membership.is_some() {
            self.change_file(|database| database.end_old_offers());
            self.take(Step::Start);
        }
    }

    fn follow_file(&mut self) {
        let stored = self.context.storage.membership();
        let standing = |membership: &Membership| (membership.role, membership.edition());
        if stored.as_ref().map(standing) != self.membership.as_ref().map(standing) {
            self.context.post(Event::Class(stored.as_ref().map(|membership| membership.role)));
        }
        self.membership = stored;
    }

    /// Does nothing outside a class, as in a kiosk, or while the last exchange goes on.
    fn exchange(&mut self) {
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
            if let Ok(Err(trouble)) = is_done.recv_timeout(LONGEST_WAIT_ON_CLOSING) {
                platform::log(trouble.to_string());
            }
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
        self.is_due = false;
        self.timer.stop();
        let saved = self.context.storage.once_saved();
        let computer = self.computer.clone();
        let asked = step.clone();
        let work = move || {
            saved.recv_blocking().unwrap_or(Ok(()))?;
            computer.exchange(&step, platform::now())
        };
        self.exchange = Some(self.handle.compute(work, move |form, outcome| form.finish(&asked, outcome)));
    }

    fn finish(&mut self, step: &Step, outcome: Result<Exchanged, Trouble>) {
        self.exchange = None;
        // An exchange that could not write may still have taken something in.
        if matches!(outcome, Ok(Exchanged { has_news: true, .. }) | Err(Trouble::Unwritable(_) | Trouble::NoClass)) {
            self.context.post(Event::FileChanged);
        }
        match (step, outcome.err()) {
            (Step::Share { folder, .. }, Some(Trouble::HasTeacher(host))) => {
                self.taken = Some((folder.clone(), host));
                self.context.replace_dialog(DialogName::ClassFolder, DialogName::TakeOver);
            }
            // A step that is refused leaves the computer as it was.
            (Step::Share { .. } | Step::Join(_), Some(refusal)) if self.is_open() => self.context.show_error(refusal),
            (_, trouble) => self.set_trouble(trouble.filter(|trouble| *trouble != Trouble::NoClass)),
        }
    }

    fn is_open(&self) -> bool {
        self.context.shell().get_dialog() == DialogName::ClassFolder
    }

    /// Trouble that lasts gives one notice, which goes when it does. A notice about anything else stays.
    fn set_trouble(&mut self, trouble: Option<Trouble>) {
        let problem = trouble.clone().map(Problem::from).unwrap_or_default();
        let notice = self.context.ui.global::<Problems>().get_notice().trouble;
        if notice == ui::Trouble::NoExchange || notice == ui::Trouble::None && self.trouble.is_none() {
            let about = if trouble.is_some() { ui::Trouble::NoExchange } else { ui::Trouble::None };
            self.context.show_notice(about, problem.clone());
        }
        if self.is_open() {
            self.context.show_error(problem);
        }
        self.trouble = trouble;
    }

    fn leave(&mut self) {
        self.exchange = None;
        self.set_trouble(None);
        self.change_file(|database| database.leave_class());
        self.context.post(Event::FileChanged);
    }

    fn change_file(&self, change: fn(&mut Database) -> Result<(), Fault>) {
        self.handle.try_asking(Access::Write, change, |form, changed| {
            if let Err(fault) = changed {
                form.set_trouble(Some(fault.into()));
            }
        });
    }
}

impl Form for FolderForm {
    fn hear(&mut self, event: &Event) {
        match event {
            Event::Loaded => self.start(),
            Event::FileRead => self.follow_file(),
            Event::ClassViewOpened => self.exchange(),
            Event::NewsForClass if !self.is_due => {
                self.is_due = true;
                self.timer.stop();
            }
            _ => {}
        }
    }

    fn follow_up(&mut self) {
        let period = if self.is_due { AFTER_NEWS } else { AT_REST };
        self.handle.repeat(&self.timer, self.membership.is_some(), period, Self::exchange);
    }

    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<ClassFolder>();
        let membership = self.membership.as_ref().filter(|_| self.trouble != Some(Trouble::Outside));
        form.set_role(match membership.map(|membership| membership.role) {
            None => ClassRole::None,
            Some(Role::Teacher) => ClassRole::Teacher,
            Some(Role::Pupils) => ClassRole::Pupils,
        });
        form.set_folder(membership.map(|it| it.folder.display().to_string().into()).unwrap_or_default());
        form.set_problem(self.trouble.clone().map(Problem::from).unwrap_or_default());
        form.set_teacher(self.taken.as_ref().map(|(_, host)| host.into()).unwrap_or_default());
        let home = self.computer.home();
        let others = membership.iter().flat_map(|it| it.heard.iter().filter(|(id, _)| **id != it.id_at(home)));
        let mut heard: Vec<_> = others.map(|(_, heard)| heard).collect();
        heard.sort_by_key(|heard| heard.time);
        let now = platform::now() / 1000;
        let computers = heard.iter().map(|other| ui::Computer {
            host: (&other.host).into(),
            minutes_ago: int((now - other.time).max(0) / 60),
            concern: other.concern.map_or(ui::Concern::None, Into::into),
        });
        self.computers.set(computers.clone());
        self.troubled.set(computers.filter(|it| it.concern != ui::Concern::None || it.minutes_ago >= OVERDUE_MINUTES));
    }
}
