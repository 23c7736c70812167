//! Tells Cargo what else the build depends on, and how to link a debug build.

fn main() {
    // `include_dir!` embeds these folders, and Cargo would not notice a new file in them.
    println!("cargo::rerun-if-changed=starters");
    println!("cargo::rerun-if-changed=web");

    // Each move of a builtin bot starts this executable. A debug build has over 100,000 addresses to relocate
    // at each start, unless it is linked for a fixed address.
    let has = |variable, part| std::env::var(variable).is_ok_and(|value| value.contains(part));
    if has("PROFILE", "debug") && has("TARGET", "linux-gnu") && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
