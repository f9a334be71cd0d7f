//! Compiles the markup and its translations, for the crate in ui/, and sets how the program is linked.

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
        if loader_reads_packed_relocations() {
            println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
        }
        if orders_code() {
            let script = std::path::absolute("packaging/hot-code.ld").expect("the package's folder has a path");
            println!("cargo::rustc-link-arg-bins=-T{}", script.display());
        }
        if std::env::var_os("CARGO_CFG_WINDOWS").is_some()
            && let Err(error) = winresource::WindowsResource::new().set_icon("ui/brand/icon.ico").compile()
        {
            println!("cargo::warning=the program has no icon, since no resource compiler could be run: {error}");
        }
        println!("cargo::rerun-if-changed=build.rs");
        println!("cargo::rerun-if-changed=packaging/hot-code.ld");
        println!("cargo::rerun-if-changed=ui/brand/icon.ico");
    }
}

/// They make the program smaller and quicker to load, but need glibc 2.36.
#[cfg(not(feature = "markup"))]
fn loader_reads_packed_relocations() -> bool {
    use std::env;
    use std::process::Command;

    let glibc_minor = || {
        let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?;
        String::from_utf8_lossy(&answer.stdout).trim().strip_prefix("glibc 2.")?.parse::<u32>().ok()
    };
    env::var("TARGET") == env::var("HOST") && glibc_minor() >= Some(36)
}

/// The script suits Rust's usual linkers for Linux, GNU ld and LLD. Others, such as mold and gold, refuse it.
#[cfg(not(feature = "markup"))]
fn orders_code() -> bool {
    let setting = |name: &str| std::env::var(name).unwrap_or_default();
    let names_linker = ["RUSTC_LINKER", "MOLD_PATH"].iter().any(|name| !setting(name).is_empty())
        || setting("CARGO_ENCODED_RUSTFLAGS").contains("link");
    setting("PROFILE") == "release" && setting("CARGO_CFG_TARGET_OS") == "linux" && !names_linker
}
