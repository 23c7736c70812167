//! Has Cargo notice a file that is added to a folder which `include_dir!` embeds.

fn main() {
    println!("cargo::rerun-if-changed=starters");
    println!("cargo::rerun-if-changed=web");
}
