//! Compiles the markup, its translations and its drawings, for the crate in ui/, and gives the Windows program its icon.

fn main() {
    #[cfg(feature = "markup")]
    {
        let configuration = slint_build::CompilerConfiguration::new()
            .with_style("fluent".into())
            .with_bundled_translations("translations")
            .with_default_translation_context(slint_build::DefaultTranslationContext::None);
        slint_build::compile_with_config("app.slint", configuration).expect("the markup compiles");
        println!("cargo::rerun-if-changed=translations");
        list_drawings().expect("the drawings can be listed");
    }
    #[cfg(not(feature = "markup"))]
    {
        if std::env::var_os("CARGO_CFG_WINDOWS").is_some()
            && let Err(error) = winresource::WindowsResource::new().set_icon("ui/brand/icon.ico").compile()
        {
            println!("cargo::warning=the program has no icon, since no resource compiler could be run: {error}");
        }
        println!("cargo::rerun-if-changed=build.rs");
        println!("cargo::rerun-if-changed=ui/brand/icon.ico");
    }
}

/// Writes a table of every SVG file, by its name, for `DRAWINGS` in ui/lib.rs.
#[cfg(feature = "markup")]
fn list_drawings() -> Result<(), Box<dyn std::error::Error>> {
    use std::fmt::Write;
    let mut rows = String::new();
    for file in glob::glob("**/*.svg")? {
        let file = std::path::absolute(file?)?;
        let name = file.file_stem().unwrap_or_default().display().to_string();
        writeln!(rows, "({name:?}, include_bytes!({:?})),", file.display().to_string())?;
    }
    let table = std::path::Path::new(&std::env::var("OUT_DIR")?).join("drawings.rs");
    Ok(std::fs::write(table, format!("&[{rows}]"))?)
}
