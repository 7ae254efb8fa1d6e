// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{'toy.generic_call' op 'nowhere' does not reference a valid function}}
  %0 = toy.generic_call @nowhere() : () -> tensor<2xf64>
  return
}

// -----

toy.func @f() {
  // expected-error @+1 {{'toy.generic_call' op has 1 result(s), but the function has 0}}
  toy.generic_call @f() : () -> tensor<2xf64>
  toy.return
}

// -----

toy.func @f(%a: tensor<2xf64>) -> tensor<3xf64> {
  // expected-error @+1 {{'toy.return' op has the returned value type 'tensor<2xf64>' where the function has 'tensor<3xf64>'}}
  toy.return %a : tensor<2xf64>
}

// -----

func.func @f(%a: tensor<2xf64>) {
  // expected-error @+1 {{'toy.reshape' op cannot make 'tensor<4294967296x4294967296xf64>', which has too many elements to count}}
  %0 = toy.reshape(%a : tensor<2xf64>) to tensor<4294967296x4294967296xf64>
  return
}

// -----

func.func @f(%a: tensor<2xf64>) {
  // expected-error @+1 {{'toy.add' op gives 'tensor<2xf64>', but its result has the type 'tensor<3xf64>'}}
  %0 = "toy.add"(%a, %a) : (tensor<2xf64>, tensor<2xf64>) -> tensor<3xf64>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'toy.constant' op has a value that does not fit the type 'tensor<3xf64>'}}
  %0 = toy.constant dense<1.0> : tensor<2xf64> to tensor<3xf64>
  return
}

// -----

// expected-error @+1 {{the fields of a struct must be tensors or structs, but got 'f64'}}
func.func private @f(!toy.struct<f64>)

// -----

func.func @f(%s: !toy.struct<tensor<2xf64>>) {
  // expected-error @+1 {{'toy.struct_access' op must have the type of its field, 'tensor<2xf64>'}}
  %0 = toy.struct_access %s[0] : !toy.struct<tensor<2xf64>> -> tensor<3xf64>
  return
}

// -----

func.func @f(%s: !toy.struct<tensor<2xf64>>) {
  // expected-error @+1 {{'toy.struct_access' op reads field 1 of a struct that has 1}}
  %0 = toy.struct_access %s[1] : !toy.struct<tensor<2xf64>> -> tensor<2xf64>
  return
}
