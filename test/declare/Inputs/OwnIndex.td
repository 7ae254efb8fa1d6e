include "mlir/IR/OpBase.td"

def Book_Dialect : Dialect { let name = "index"; }
def Book_AddOp : Op<Book_Dialect, "add"> {
  let arguments = (ins Index:$book, Index:$page);
  let results = (outs Index:$result);
  let assemblyFormat = "$page `to` $book attr-dict";
}
