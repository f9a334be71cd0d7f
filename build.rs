//! Compiles the markup and its translations, for the crate in ui/, and gives the Windows program its icon.

fn main() {
    #[cfg(feature = "markup")]
    {
        let configuration = slint_build::CompilerConfiguration::new()
            .with_style("fluent".into())
            .with_bundled_translations("translations")
            .with_default_translation_context(slint_build::DefaultTranslationContext::None);
        slint_build::compile_with_config("app.slint", configuration).expect("the markup compiles");
        println!("cargo::rerun-if-changed=translations");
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
