//! Random pipelines, as flags of `toy-opt`.

use fastrand::Rng;

/// Some optimizing passes in any order.
pub(crate) fn optimizations(random: &mut Rng) -> Vec<String> {
    // Most other passes leave less to fuse.
    let fusion = random.bool().then(|| "--affine-loop-fusion".into());
    let others = (0..random.u32(2..=7)).map(|_| optimization(random));
    fusion.into_iter().chain(others).collect()
}

fn optimization(random: &mut Rng) -> String {
    match random.u32(..53) {
        20..=29 => dataflow(random),
        // Reductions stay, since floats would round differently.
        30 => "--affine-parallelize".into(),
        31 => format!("--affine-parallelize=max-nested={}", random.u32(1..=2)),
        32 | 33 => "--fold-memref-alias-ops".into(),
        34 | 35 => "--affine-fold-memref-alias-ops".into(),
        36 | 37 => "--normalize-memrefs".into(),
        38 | 39 => format!(
            "--affine-loop-normalize=promote-single-iter={}",
            random.bool()
        ),
        40 => "--affine-expand-index-ops".into(),
        41 => "--scf-for-to-while".into(),
        42 => "--scf-parallel-for-to-nested-fors".into(),
        43 | 44 => "--optimize-loops=vector-bits=64".into(),
        45.. => loop_passes(random)[random.usize(..8)].clone(),
        0..=2 => canonicalize(random),
        3 => "--cse".into(),
        4 => "--inline".into(),
        5 => "--inline=default-pipeline=cse".into(),
        6 => "--symbol-dce".into(),
        7 => "--loop-invariant-code-motion".into(),
        8 | 9 => "--affine-loop-invariant-code-motion".into(),
        10..=12 => "--affine-loop-fusion".into(),
        13 => format!(
            "--affine-loop-fusion=max-ops={} whole-nests={}",
            random.u32(10..60),
            random.bool()
        ),
        14..=16 => "--affine-scalrep".into(),
        17 => format!("--affine-loop-tile=tile-size={}", random.u32(1..=4)),
        18 if random.bool() => format!(
            "--affine-loop-tile=tile-sizes={},{}",
            random.u32(1..=4),
            random.u32(1..=4)
        ),
        _ => match random.u32(..4) {
            0 => format!(
                "--affine-loop-unroll=unroll-factor=-1 unroll-full-threshold={}",
                random.u32(..3)
            ),
            _ => format!(
                "--affine-loop-unroll=unroll-factor={} unroll-up-to-factor={}",
                random.u32(2..=4),
                random.bool()
            ),
        },
    }
}

/// `optimize-loops`, or most of its passes: in its order, or now and then in any.
pub(crate) fn loop_optimizations(random: &mut Rng) -> Vec<String> {
    let mut passes = Vec::from_iter(random.bool().then(|| "--optimize".into()));
    if random.u32(..3) == 0 {
        passes.push(format!(
            "--optimize-loops=vector-bits={}",
            64 << random.u32(..3)
        ));
        return passes;
    }
    passes.extend(
        loop_passes(random)
            .into_iter()
            .filter(|_| random.u32(..8) > 0),
    );
    if random.u32(..4) == 0 {
        passes.extend(loop_passes(random));
        random.shuffle(&mut passes);
    }
    passes
}

/// Their options make them act on small nests too.
fn loop_passes(random: &mut Rng) -> [String; 9] {
    [
        "--scf-if-to-select".into(),
        "--raise-scf-to-affine".into(),
        "--affine-loop-interchange".into(),
        format!(
            "--affine-cache-tile=cache-size=0 parallel-tile-size={} reduction-tile-size={}",
            [1, 4, 6][random.usize(..3)],
            [2, 5, 32][random.usize(..3)]
        ),
        format!(
            "--affine-data-copy-generate=fast-mem-capacity=0 vector-bits={}",
            64 << random.u32(..2)
        ),
        format!(
            "--affine-super-vectorize=virtual-vector-size={}",
            [0, 0, 2, 3][random.usize(..4)]
        ),
        format!(
            "--affine-loop-unroll-jam=unroll-jam-factor={}",
            [0, 2, 3][random.usize(..3)]
        ),
        "--affine-promote-accumulators".into(),
        "--buffer-loop-hoisting".into(),
    ]
}

fn dataflow(random: &mut Rng) -> String {
    let passes =
        "sroa mem2reg sccp int-range-optimizations remove-dead-values control-flow-sink optimize";
    let passes = Vec::from_iter(passes.split(' '));
    format!("--{}", passes[random.usize(..passes.len())])
}

fn canonicalize(random: &mut Rng) -> String {
    let level = ["disabled", "normal", "aggressive"][random.usize(..3)];
    format!(
        "--canonicalize=top-down={} region-simplify={level}",
        random.bool()
    )
}

/// The first steps of a way down to the llvm dialect, with clean-ups in between. `toy-runner`
/// lowers what is left.
pub(crate) fn lowerings(random: &mut Rng) -> Vec<String> {
    let mut steps = vec![
        "--expand-strided-metadata",
        "--lower-affine",
        "--arith-expand",
        "--convert-scf-to-cf",
    ];
    match random.u32(..5) {
        0 => return Vec::new(),
        1 => steps = vec!["--lower-to-llvm"],
        2 => steps.truncate(random.usize(1..=4)),
        3 => steps.extend(["--convert-to-llvm", "--reconcile-unrealized-casts"]),
        _ => {
            steps.extend([
                "--convert-arith-to-llvm",
                "--convert-math-to-llvm",
                "--convert-cf-to-llvm",
                "--convert-func-to-llvm",
                if random.bool() {
                    "--finalize-memref-to-llvm"
                } else {
                    "--finalize-memref-to-llvm=use-aligned-alloc"
                },
            ]);
            random.shuffle(&mut steps[4..]);
            steps.push("--reconcile-unrealized-casts");
        }
    }
    let mut passes = Vec::new();
    for step in steps {
        passes.push(step.into());
        match random.u32(..10) {
            0 | 1 => passes.push(canonicalize(random)),
            2 => passes.push("--cse".into()),
            3 => passes.push("--loop-invariant-code-motion".into()),
            4 | 5 => passes.push(dataflow(random)),
            _ => {}
        }
    }
    passes
}

/// MLIR's way from tensors and vectors to what its usual lowerings take.
pub(crate) const MLIR_TENSOR_PASSES: &[&str] = &[
    "--lower-vector-mask",
    "--convert-elementwise-to-linalg",
    "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops",
    "--convert-linalg-to-loops",
    "--scf-forall-to-for",
    "--lower-vector-multi-reduction",
    "--convert-vector-to-scf=full-unroll",
    "--expand-strided-metadata",
    "--convert-vector-to-llvm",
];

/// Nothing, or most of the passes that change code on tensors.
pub(crate) fn tensor_optimizations(random: &mut Rng) -> Vec<String> {
    let all = "--inline --canonicalize --cse --convert-elementwise-to-linalg --linalg-generalize-named-ops \
        --linalg-fuse-elementwise-ops --linalg-reuse-inputs --loop-invariant-code-motion --eliminate-empty-tensors";
    let optimizes = random.bool();
    all.split_whitespace()
        .filter(|_| optimizes && random.u32(..4) > 0)
        .map(String::from)
        .collect()
}

/// The steps from tensors to loops, one by one.
pub(crate) fn tensor_lowerings(random: &mut Rng) -> Vec<String> {
    let layout = ["infer", "identity", "fully-dynamic"][random.usize(..3)];
    let loops = ["loops", "affine-loops", "parallel-loops"][random.usize(..3)];
    let bufferize = format!(
        "--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion={layout}-layout-map \
        copy-before-write={} buffer-alignment={}",
        random.u32(..8) == 0,
        [0, 64][random.usize(..2)]
    );
    // Each step with its odds, in quarters.
    let steps = [
        ("--convert-elementwise-to-linalg", 4),
        ("--empty-tensor-to-alloc-tensor", 1),
        (&bufferize, 4),
        ("--canonicalize", 1),
        ("--cse", 1),
        ("--buffer-deallocation-pipeline", 4),
        ("--convert-bufferization-to-memref", 2),
        (&format!("--convert-linalg-to-{loops}"), 4),
        ("--canonicalize", 1),
        ("--normalize-memrefs", 1),
        ("--fold-memref-alias-ops", 2),
        ("--affine-fold-memref-alias-ops", 2),
        ("--affine-parallelize", 2),
        ("--scf-forall-to-parallel", 1),
        ("--scf-forall-to-for", 1),
        ("--lower-vector-mask", 1),
        ("--lower-vector-multi-reduction", 2),
        ("--convert-vector-to-scf", 2),
        ("--canonicalize", 1),
        ("--convert-vector-to-llvm", 2),
    ];
    Vec::from_iter(
        steps
            .into_iter()
            .filter(|step| random.u32(..4) < step.1)
            .map(|step| step.0.into()),
    )
}
