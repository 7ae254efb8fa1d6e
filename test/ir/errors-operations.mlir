// RUN: toy-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @+1 {{invalid SSA name}}
% = "a.b"() : () -> i1

// -----

// expected-error @+1 {{invalid type identifier}}
"a.b"() : () -> !

// -----

// expected-error @+1 {{invalid attribute name}}
"a.b"() {c = #} : () -> ()

// -----

// expected-error @+1 {{@ identifier expected to start with letter or '_'}}
"a.b"() {c = @1} : () -> ()

// -----

// expected-error @+1 {{expected '"' in string literal}}
"a.b"() {c = "open} : () -> ()

// -----

// expected-error @+1 {{expected three consecutive dots for an ellipsis}}
llvm.func @f(..)

// -----

// expected-error @+1 {{unexpected character}}
"a.b"() ~

// -----

// expected-error @+1 {{expected valid ssa identifier}}
%0, 1 = "a.b"() : () -> (i1, i1)

// -----

// expected-error @+1 {{expected '=' after SSA name}}
%0 "a.b"() : () -> i1

// -----

// expected-error @+1 {{expected integer number of results}}
%0:two = "a.b"() : () -> (i1, i1)

// -----

// expected-error @+1 {{expected named operation to have at least 1 result}}
%0:0 = "a.b"() : () -> ()

// -----

// expected-error @+1 {{empty operation name is invalid}}
""() : () -> ()

// -----

// expected-error @+1 {{null character not allowed in operation name}}
"a.\00"() : () -> ()

// -----

// expected-error @+1 {{operation name is not valid UTF-8}}
"a.\FF"() : () -> ()

// -----

// expected-error @+1 {{expected '(' to start operand list}}
"a.b" : () -> ()

// -----

// expected-error @+1 {{expected ')' to end operand list}}
"a.b"(%0 %1) : (i1, i1) -> ()

// -----

// expected-error @+1 {{invalid SSA value result number}}
"a.b"(%0#one) : (i1) -> ()

// -----

// expected-error @+1 {{expected list element}}
"a.b"()[] : () -> ()

// -----

// expected-error @+1 {{expected block name}}
"a.b"()[%0] : () -> ()

// -----

// expected-error @+1 {{expected '>' to close properties}}
"a.b"() <{} : () -> ()

// -----

// expected-error @+1 {{expected '{' to begin a region}}
"a.b"() (module) : () -> ()

// -----

// expected-error @+1 {{expected ')' to end region list}}
"a.b"() ({} {}) : () -> ()

// -----

// expected-error @+1 {{expected ':' followed by operation type}}
"a.b"() -> ()

// -----

// expected-error @+1 {{expected function type}}
"a.b"() : i1

// -----

"a.b"() ({
// expected-error @+1 {{expected ':' and type for SSA operand}}
^bb0(%x):
}) : () -> ()

// -----

"a.b"() ({
// expected-error @+1 {{expected ':' after block name}}
^bb0 "a.c"() : () -> ()
}) : () -> ()

// -----

func.func @f(i1) {
^bb0(%x: i1, %y: i1):
  // expected-error @+1 {{entry block arguments were already defined}}
  return
}

// -----

// expected-error @+1 {{result number not allowed in argument list}}
func.func @f(%x#0: i1) {}

// -----

func.func @f(%x: i1) {
// expected-error @+1 {{invalid block name in region with named arguments}}
^bb0(%y: i1):
  return
}

// -----

func.func @f(%x: i1) {
  // expected-error @+1 {{expected ':'}}
  cf.br ^bb1(%x)
}

// -----

func.func @f(%x: i1) {
  // expected-error @+1 {{custom op 'cf.cond_br' number of operands and types do not match: got 1 operands and 2 types}}
  cf.cond_br %x, ^bb1(%x : i1, i1), ^bb1
}

// -----

// expected-error @+1 {{expected ')' in argument list}}
scf.parallel (%i %j) = () to () step () {}

// -----

// expected-error @+1 {{expected ')' in operand list}}
scf.parallel (%i) = (%0 %1) to () step () {}

// -----

// expected-error @+1 {{expected '(' in operand list}}
affine.for %i = 0 to affine_map<() -> (1)> {}

// -----

// expected-error @+1 {{invalid properties 1 : i64 for op func.call: expected DictionaryAttr to set properties}}
"func.call"() <1> : () -> ()

// -----

// expected-error @+1 {{invalid properties {operandSegmentSizes = array<i32: 0>} for op memref.alloc: size mismatch in attribute conversion: 1 vs 2}}
"memref.alloc"() <{operandSegmentSizes = array<i32: 0>}> : () -> memref<f32>

// -----

// expected-error @+1 {{invalid properties {operandSegmentSizes = [0, 0]} for op memref.alloc: expected DenseI32ArrayAttr for key `value`}}
"memref.alloc"() <{operandSegmentSizes = [0, 0]}> : () -> memref<f32>

// -----

// expected-error @+1 {{invalid properties {} for op ub.unreachable: this operation does not support properties}}
"ub.unreachable"() <{}> : () -> ()

// -----

// expected-error @+1 {{invalid properties {callee = 1 : i64} for op func.call: Invalid attribute `callee` in property conversion: 1 : i64}}
"func.call"() <{callee = 1}> : () -> ()

// -----

// expected-error @+1 {{custom op 'vector.print' `str` clause can appear at most once in the expansion of the oilist directive}}
vector.print str "a" str "b"

// -----

// expected-error @+1 {{custom op 'tensor.empty' invalid kind of type specified: expected builtin.tensor, but found 'i32'}}
%0 = tensor.empty() : i32

// -----

// expected-error @+1 {{custom op 'tensor.dim' invalid kind of type specified}}
%0 = tensor.dim %t, %i : i32

// -----

// expected-error @+1 {{custom op 'llvm.atomicrmw' expected string or keyword containing one of the following enum values for attribute 'bin_op' [xchg, add, sub, _and, nand, _or, _xor, max, min, umax, umin, fadd, fsub, fmax, fmin, uinc_wrap, udec_wrap, usub_cond, usub_sat, fmaximum, fminimum]}}
%0 = llvm.atomicrmw 1

// -----

// expected-error @+1 {{custom op 'llvm.getelementptr' expected valid keyword}}
%0 = llvm.getelementptr inbounds|1

// -----

// expected-error @+1 {{expected operation name in quotes}}
%0 = 1

// -----

// expected-error @+1 {{expected SSA operand}}
scf.parallel (i) = () to () step () {}

// -----

// expected-note @+1 {{prior use here}}
"a.b"(%0) : (i1) -> ()
// expected-error @+1 {{use of value '%0' expects different type than prior uses: 'i8' vs 'i1'}}
"a.c"(%0) : (i8) -> ()
