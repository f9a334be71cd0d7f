//! The languages that the system's user wants.

/// Best first, as tags such as `de-AT`.
pub fn locales() -> Vec<String> {
    until_untranslated(sys_locale::get_locales())
}

/// The library goes on past `LC_ALL=C`, which asks for no translation, to `LANG`.
pub fn until_untranslated(locales: impl Iterator<Item = String>) -> Vec<String> {
    locales.take_while(|locale| locale != "C" && locale != "POSIX").collect()
}
