include "mlir/IR/OpBase.td"

def Fuse_Dialect : Dialect { let name = "fuse"; }

def Fuse_LightOp : Op<Fuse_Dialect, "light"> {
  let summary = "a <b>*loud*</b> op";
  let description = "Its verifier <script> panics.\n\n```\nfuse.light";
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}
