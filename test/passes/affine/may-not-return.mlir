// Nothing that may trap overtakes an op that may end the program or go on for ever.
// RUN: toy-opt %s --affine-loop-invariant-code-motion | FileCheck %s --check-prefix=LICM
// RUN: toy-opt %s --affine-loop-fusion | FileCheck %s --check-prefix=FUSE
// RUN: toy-opt %s --affine-loop-tile | FileCheck %s --check-prefix=TILE

func.func private @check(index)

// LICM-LABEL: @accesses_after_a_call
// LICM: affine.load
// LICM-NEXT: affine.for
// LICM-NEXT: call @check
// LICM-NEXT: affine.load
// LICM-NEXT: affine.store
func.func @accesses_after_a_call(%k: index) {
  %read = memref.alloc() : memref<4xindex>
  %written = memref.alloc() : memref<4xindex>
  affine.for %i = 0 to 2 {
    %before = affine.load %read[0] : memref<4xindex>
    func.call @check(%k) : (index) -> ()
    %after = affine.load %read[symbol(%k)] : memref<4xindex>
    affine.store %k, %written[symbol(%k)] : memref<4xindex>
  }
  return
}

// LICM-LABEL: @load_after_an_assertion
// LICM: cf.assert
// LICM-NEXT: affine.load
func.func @load_after_an_assertion(%k: index, %fits: i1) {
  %table = memref.alloc() : memref<4xindex>
  affine.for %i = 0 to 2 {
    cf.assert %fits, "too large"
    %x = affine.load %table[symbol(%k)] : memref<4xindex>
  }
  return
}

// LICM-LABEL: @load_after_a_wait
// LICM: scf.while
// LICM: affine.load
func.func @load_after_a_wait(%table: memref<4xindex>, %k: index, %stuck: i1) {
  affine.for %i = 0 to 2 {
    scf.while : () -> () {
      scf.condition(%stuck)
    } do {
      scf.yield
    }
    %x = affine.load %table[symbol(%k)] : memref<4xindex>
  }
  return
}

// FUSE-LABEL: @check_in_the_first_nest
// FUSE-COUNT-2: affine.for
func.func @check_in_the_first_nest(%k: index) {
  %numbers = memref.alloc() : memref<8xindex>
  affine.for %i = 0 to 8 {
    func.call @check(%i) : (index) -> ()
    affine.store %i, %numbers[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    %x = affine.load %numbers[%i] : memref<8xindex>
    %share = arith.divsi %k, %x : index
  }
  return
}

// FUSE-LABEL: @check_between_the_nests
// FUSE: call @check
// FUSE: arith.divsi
func.func @check_between_the_nests(%k: index) {
  %numbers = memref.alloc() : memref<8xindex>
  affine.for %i = 0 to 8 {
    affine.store %k, %numbers[%i] : memref<8xindex>
  }
  %first = affine.load %numbers[0] : memref<8xindex>
  func.call @check(%first) : (index) -> ()
  affine.for %i = 0 to 8 {
    %x = affine.load %numbers[%i] : memref<8xindex>
    %share = arith.divsi %k, %x : index
  }
  return
}

// The first nest may be put off, since nobody else sees what it writes.
// FUSE-LABEL: @check_in_the_second_nest
// FUSE: affine.for
// FUSE-NOT: affine.for
// FUSE: return
func.func @check_in_the_second_nest() {
  %numbers = memref.alloc() : memref<8xindex>
  affine.for %i = 0 to 8 {
    affine.store %i, %numbers[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    %x = affine.load %numbers[%i] : memref<8xindex>
    func.call @check(%x) : (index) -> ()
  }
  return
}

// TILE-LABEL: @wait_in_a_nest
// TILE-NOT: step
// TILE: return
func.func @wait_in_a_nest(%stuck: i1) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      scf.while : () -> () {
        scf.condition(%stuck)
      } do {
        scf.yield
      }
      %share = arith.divsi %j, %i : index
    }
  }
  return
}
