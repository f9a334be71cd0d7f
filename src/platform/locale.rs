//! The languages that the system's user wants.

/// Best first, as tags such as `de-AT` or `de_AT.UTF-8`.
#[cfg(any(windows, target_os = "macos"))]
pub fn locales() -> Vec<String> {
    sys_locale::get_locales().collect()
}

/// As POSIX and gettext have it: only the first of three variables counts, and `LANGUAGE` goes before it unless it is C.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn locales() -> Vec<String> {
    locales_in(|name| std::env::var(name).ok())
}

#[cfg(not(any(windows, target_os = "macos")))]
pub fn locales_in(environment: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let variable = |name| environment(name).filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable);
    if matches!(locale.as_deref(), Some("C" | "POSIX")) {
        return Vec::new();
    }
    variable("LANGUAGE").iter().flat_map(|list| list.split(':')).map(String::from).chain(locale).collect()
}
