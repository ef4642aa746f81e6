//! The inner loops of each game, on the last level of its sample pack.

use criterion::{Criterion, Throughput};
use levelaudit::benching::Specimen;

const LEVELS: [(&str, &str); 2] = [
    ("sort", include_str!("../packs/sort/chapter-10/s-300.json")),
    ("block", include_str!("../packs/block/chapter-10/b-300.json")),
];
const PLAYOUTS: u32 = 30;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for (game, text) in LEVELS {
        let level = Specimen::new(text);
        let mut group = criterion.benchmark_group(game);
        group.bench_function("read", |bencher| bencher.iter(|| Specimen::read(text)));
        group.bench_function("replay", |bencher| bencher.iter(|| level.replay()));
        group.bench_function("traps", |bencher| bencher.iter(|| level.find_traps()));
        group.throughput(Throughput::Elements(level.solve()));
        group.bench_function("nodes", |bencher| bencher.iter(|| level.solve()));
        group.throughput(Throughput::Elements(PLAYOUTS.into()));
        group.bench_function("playouts", |bencher| bencher.iter(|| level.play(PLAYOUTS)));
    }
    criterion.final_summary();
}
