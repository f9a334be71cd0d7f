//! The system's keyboard layout.

/// The names by which xkbcommon finds a layout. For an empty one it takes the variable `XKB_DEFAULT_…`, or its default.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub model: String,
    pub name: String,
    pub variant: String,
    pub options: String,
}

impl Layout {
    /// Reads the text of `/etc/default/keyboard`.
    pub fn read(text: &str) -> Self {
        let value = |key: &str| {
            let quoted = text.lines().rev().find_map(|line| line.trim().strip_prefix(key)?.strip_prefix('='));
            quoted.unwrap_or_default().trim_matches(['"', '\'']).to_owned()
        };
        Self {
            model: value("XKBMODEL"),
            name: value("XKBLAYOUT"),
            variant: value("XKBVARIANT"),
            options: value("XKBOPTIONS"),
        }
    }
}
