fn main() {
    println!("cargo::rustc-check-cfg=cfg(in_checkout)");
    if std::path::Path::new("../src/bin/backsolve").exists() {
        println!("cargo::rustc-cfg=in_checkout");
    }
}
