//! backsolve against its peers. Every ratio comes from one run, with both sides' answers compared.

#[path = "../../tests/live/browser.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod browser;
mod cells;
#[path = "../../tests/live/client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod client;
mod equilibria;
mod grids;
mod heaps;
#[path = "../../tests/library/proofs/known.rs"]
mod known;
mod launcher;
mod measure;
mod octal;
mod peers;
mod pig;
mod playground;
mod plots;
#[path = "../../tests/live/processes.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod processes;
mod proofs;
mod scale;
mod shapes;
mod text;
mod waits;

const GROUPS: [(&str, fn()); 14] = [
    ("heaps", heaps::run),
    ("shapes", shapes::run),
    ("grids", grids::run),
    ("scale", scale::run),
    ("plots", plots::run),
    ("pig", pig::run),
    ("equilibria", equilibria::run),
    ("octal", octal::run),
    ("text", text::run),
    ("proofs", proofs::run),
    ("playground", playground::run),
    ("peers", peers::run),
    ("cells", cells::run),
    ("waits", waits::run),
];

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, case, size] = &chosen[..]
        && flag == scale::FLAG
    {
        return scale::child(case, size.parse().expect("a size"));
    }
    let names = GROUPS.map(|(name, _)| name);
    assert!(
        chosen.iter().all(|name| names.contains(&name.as_str())),
        "Choose from {names:?}, or none for all."
    );
    for (name, run) in
        GROUPS.into_iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|chosen| chosen == name))
    {
        println!("\n{name}");
        run();
    }
}
