//! Stock files are embedded, so adding or removing one must rebuild the crate.

fn main() {
    for folder in ["components", "lsi", "rovers", "scenarios", "textures"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
