//! The speed of generated code: `toy-runner -O3` beside `mlir-opt | mlir-runner -O3`, and a matrix
//! product beside OpenBLAS.

use std::fs;
use std::io::{Error, Result};
use std::path::Path;
use std::process::Command;

use super::{RUNS, installed, median_milliseconds};

const RUNNER: &str = env!("CARGO_BIN_EXE_toy-runner");

/// MLIR's usual way from tensors through affine loops, which LLVM then optimizes.
const PEER_PASSES: &str = "--inline --canonicalize --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops \
    --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops' \
    --buffer-deallocation-pipeline --convert-bufferization-to-memref --convert-linalg-to-affine-loops --canonicalize \
    --affine-loop-invariant-code-motion --affine-scalrep --expand-strided-metadata --lower-affine \
    --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts";

const TRANSPOSED: &str = "matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, \
    affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]";

fn programs() -> [(&'static str, String); 7] {
    [
        ("tiny product", contraction("matmul", ["6x7", "7x8", "6x8"])),
        (
            "matrix product",
            contraction("matmul", ["1001x999", "999x1003", "1001x1003"]),
        ),
        (
            "transposed product",
            contraction(TRANSPOSED, ["1001x999", "1003x999", "1001x1003"]),
        ),
        (
            "batched product",
            contraction("batch_matmul", ["48x200x250", "48x250x300", "48x200x300"]),
        ),
        (
            "convolution",
            contraction(
                "conv_2d_nhwc_hwcf",
                ["2x100x100x48", "3x3x48x80", "2x98x98x80"],
            ),
        ),
        ("element-wise steps", elementwise_steps()),
        ("stencil", stencil()),
    ]
}

/// Heat spreads along a rod, from one buffer to the other and back.
fn stencil() -> String {
    let sweep = |from: &str, to: &str| {
        format!(
            "affine.for %i = 1 to 30000 {{
              %left = affine.load {from}[%i - 1] : !rod
              %middle = affine.load {from}[%i] : !rod
              %right = affine.load {from}[%i + 1] : !rod
              %sides = arith.addf %left, %right : f32
              %all = arith.addf %sides, %middle : f32
              %mean = arith.mulf %all, %third : f32
              affine.store %mean, {to}[%i] : !rod
            }}"
        )
    };
    format!(
        "!rod = memref<30001xf32>
        func.func @main() -> f32 {{
          %third = arith.constant 0.3333333 : f32
          %hot = arith.constant 100.0 : f32
          %a = memref.alloc() : !rod
          %b = memref.alloc() : !rod
          linalg.fill ins(%third : f32) outs(%a : !rod)
          linalg.fill ins(%third : f32) outs(%b : !rod)
          affine.store %hot, %a[0] : !rod
          affine.for %time = 0 to 20000 {{
            {}
            {}
          }}
          %heat = affine.load %a[50] : !rod
          return %heat : f32
        }}\n",
        sweep("%a", "%b"),
        sweep("%b", "%a")
    )
}

pub(crate) fn run(folder: &Path, filter: &str) -> Result<()> {
    let (input, peer) = (
        folder.join("kernel.mlir"),
        installed("mlir-opt").zip(installed("mlir-runner")),
    );
    let path = input.display();
    let mut scripts = vec![format!("'{RUNNER}' -O3 '{path}'")];
    scripts
        .extend(peer.map(|(opt, runner)| format!("{opt} {PEER_PASSES} '{path}' | {runner} -O3")));
    let commands = Vec::from_iter(
        scripts
            .iter()
            .map(|it| ["sh", "-c", it].map(String::from).to_vec()),
    );

    let is_chosen = |name: &str| format!("kernels: {name}").contains(filter);
    let mut rows = programs()
        .into_iter()
        .filter(|row| is_chosen(row.0))
        .peekable();
    if rows.peek().is_some() {
        println!(
            "\n| Program | `toy-runner -O3` | `mlir-opt \\| mlir-runner -O3` | Faster |\n|---|---|---|---|"
        );
    }
    for (name, program) in rows {
        fs::write(&input, program)?;
        let results: Vec<f64> = scripts.iter().map(|it| number(it)).collect::<Result<_>>()?;
        if results.iter().any(|&it| it != results[0]) {
            return Err(Error::other(format!(
                "the results of '{name}' differ: {results:?}"
            )));
        }
        match median_milliseconds(&commands, folder)?[..] {
            [ours, theirs] => println!(
                "| {name} | {ours:.1} ms | {theirs:.0} ms | {:.1}x |",
                theirs / ours
            ),
            ref times => println!("| {name} | {:.1} ms | | |", times[0]),
        }
    }

    if is_chosen("GFLOP/s") {
        println!(
            "\n| GFLOP/s in a product of `f32` matrices | `toy-runner -O3` | `mlir-runner -O3` | OpenBLAS on one thread |"
        );
        println!("|---|---|---|---|");
        let with_blas = format!(
            "OPENBLAS_NUM_THREADS=1 {} --shared-libs=libopenblas.so.0",
            scripts[0]
        );
        for product in TIMED_PRODUCTS {
            fs::write(&input, product.timed(&product.by_linalg()))?;
            let ours = median_number(&scripts[0])?;
            // The peer takes minutes for a larger one.
            let peer = scripts.get(1).filter(|_| product.size <= 1000);
            let theirs = peer.map(|script| median_number(script)).transpose()?;
            fs::write(&input, product.timed(&product.by_blas()))?;
            let blas = median_number(&with_blas)
                .inspect_err(|error| eprintln!("OpenBLAS is not measured: {error}"));
            let [theirs, blas] =
                [theirs, blas.ok()].map(|rate| rate.map_or(String::new(), |it| format!("{it:.1}")));
            println!("| {} | {ours:.1} | {theirs} | {blas} |", product.name);
        }
    }
    Ok(())
}

/// What a shell command prints.
fn number(script: &str) -> Result<f64> {
    let output = Command::new("sh").args(["-c", script]).output()?;
    let number = String::from_utf8_lossy(&output.stdout).trim().parse();
    number.map_err(|_| Error::other(String::from_utf8_lossy(&output.stderr).into_owned()))
}

fn median_number(script: &str) -> Result<f64> {
    let mut numbers: Vec<f64> = (0..RUNS).map(|_| number(script)).collect::<Result<_>>()?;
    numbers.sort_by(f64::total_cmp);
    Ok(numbers[RUNS / 2])
}

/// A tensor of numbers between -0.5 and 0.5.
fn data(name: &str, shape: &str) -> String {
    let dims = Vec::from_iter((0..shape.split('x').count()).map(|dim| format!("d{dim}")));
    let sum = Vec::from_iter(
        dims.iter()
            .zip([5, 3, 7, 2])
            .map(|(dim, factor)| format!("{dim} * {factor}")),
    );
    let (indices, arguments) = (dims.join(", %"), dims.join(": index, %"));
    format!(
        "{name} = tensor.generate {{
        ^bb0(%{arguments}: index):
          %step = affine.apply affine_map<({}) -> (({}) mod 17 - 8)>(%{indices})
          %integer = arith.index_cast %step : index to i32
          %real = arith.sitofp %integer : i32 to f32
          %scale = arith.constant 0.06 : f32
          %element = arith.mulf %real, %scale : f32
          tensor.yield %element : f32
        }} : tensor<{shape}xf32>\n",
        dims.join(", "),
        sum.join(" + ")
    )
}

/// A program that returns the sum of the squares of `%result`, which `body` computes.
fn program(shape: &str, body: &str) -> String {
    let dims = Vec::from_iter(0..shape.split('x').count());
    format!(
        "!result = tensor<{shape}xf32>
        func.func @main() -> f32 {{
          {body}
          %nothing = arith.constant dense<0.0> : tensor<f32>
          %squares = linalg.reduce ins(%result : !result) outs(%nothing : tensor<f32>) dimensions = {dims:?}
            (%element: f32, %partial: f32) {{
              %square = arith.mulf %element, %element : f32
              %sum = arith.addf %partial, %square : f32
              linalg.yield %sum : f32
            }}
          %total = tensor.extract %squares[] : tensor<f32>
          return %total : f32
        }}\n"
    )
}

fn contraction(op: &str, [left, right, result]: [&str; 3]) -> String {
    let body = format!(
        "{}{}%zero = arith.constant 0.0 : f32
        %empty = tensor.empty() : !result
        %zeros = linalg.fill ins(%zero : f32) outs(%empty : !result) -> !result
        %result = linalg.{op} ins(%a, %b : tensor<{left}xf32>, tensor<{right}xf32>) outs(%zeros : !result) -> !result",
        data("%a", left),
        data("%b", right)
    );
    program(result, &body)
}

fn elementwise_steps() -> String {
    let steps = "%c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %count = arith.constant 20000 : index
        %result = scf.for %time = %c0 to %count step %c1 iter_args(%x = %a) -> !result {
          %0 = arith.mulf %x, %a : !result
          %1 = arith.subf %a, %0 : !result
          %2 = arith.mulf %1, %a : !result
          %next = arith.addf %2, %a : !result
          scf.yield %next : !result
        }";
    program("150x250", &(data("%a", "150x250") + steps))
}

/// A product of square matrices, which is added to a third several times.
struct Product {
    name: &'static str,
    size: u64,
    rounds: u64,
    is_transposed: bool,
}

const TIMED_PRODUCTS: [Product; 3] = [
    Product {
        name: "1000×1000",
        size: 1000,
        rounds: 4,
        is_transposed: false,
    },
    Product {
        name: "2048×2048",
        size: 2048,
        rounds: 1,
        is_transposed: false,
    },
    Product {
        name: "2048×2048, the first transposed",
        size: 2048,
        rounds: 1,
        is_transposed: true,
    },
];

impl Product {
    fn by_linalg(&self) -> String {
        let first = if self.is_transposed { "k, i" } else { "i, k" };
        format!(
            "linalg.matmul indexing_maps = [affine_map<(i, j, k) -> ({first})>, affine_map<(i, j, k) -> (k, j)>,
              affine_map<(i, j, k) -> (i, j)>] ins(%a, %b : !matrix, !matrix) outs(%c : !matrix)"
        )
    }

    fn by_blas(&self) -> String {
        let (size, first) = (
            self.size,
            if self.is_transposed {
                "%transposed"
            } else {
                "%plain"
            },
        );
        format!(
            "%by_rows = arith.constant 101 : i32
            %plain = arith.constant 111 : i32
            %transposed = arith.constant 112 : i32
            %n = arith.constant {size} : i32
            %a0 = memref.extract_aligned_pointer_as_index %a : !matrix -> index
            %b0 = memref.extract_aligned_pointer_as_index %b : !matrix -> index
            %c0 = memref.extract_aligned_pointer_as_index %c : !matrix -> index
            func.call @cblas_sgemm(%by_rows, {first}, %plain, %n, %n, %n, %one, %a0, %n, %b0, %n, %one, %c0, %n)
              : (i32, i32, i32, i32, i32, i32, f32, index, i32, index, i32, f32, index, i32) -> ()"
        )
    }

    /// A program that returns the rate of `product`, by C's `clock`, which counts microseconds. It
    /// divides by an element of the result, so that the products must be computed.
    fn timed(&self, product: &str) -> String {
        let Self { size, rounds, .. } = *self;
        let (kiloflops, last, expected) =
            (2 * rounds * size.pow(3) / 1000, size - 1, rounds * size + 1);
        format!(
            "!matrix = memref<{size}x{size}xf32>
            func.func private @clock() -> i64
            func.func private @cblas_sgemm(i32, i32, i32, i32, i32, i32, f32, index, i32, index, i32, f32, index, i32)
            func.func @main() -> f32 {{
              %one = arith.constant 1.0 : f32
              %a = memref.alloc() : !matrix
              %b = memref.alloc() : !matrix
              %c = memref.alloc() : !matrix
              linalg.fill ins(%one : f32) outs(%a : !matrix)
              linalg.fill ins(%one : f32) outs(%b : !matrix)
              linalg.fill ins(%one : f32) outs(%c : !matrix)
              %start = func.call @clock() : () -> i64
              affine.for %round = 0 to {rounds} {{
                {product}
              }}
              %end = func.call @clock() : () -> i64
              %ticks = arith.subi %end, %start : i64
              %microseconds = arith.sitofp %ticks : i64 to f32
              %kiloflops = arith.constant {kiloflops}.0 : f32
              %rate = arith.divf %kiloflops, %microseconds : f32
              %found = affine.load %c[{last}, {last}] : !matrix
              %expected = arith.constant {expected}.0 : f32
              %unit = arith.divf %expected, %found : f32
              %checked = arith.mulf %rate, %unit : f32
              return %checked : f32
            }}\n"
    )
    }
}
