#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { float *allocated, *aligned; int64_t offset, size, stride; } Row;
typedef struct { int64_t rank; void *descriptor; } Unranked;
typedef struct { Row row; int32_t number; } Pair;

void _mlir_ciface_shorten(Pair *result, Row *row, int32_t number);
void _mlir_ciface_relay(Unranked *result, Unranked *any);

void _mlir_ciface_tail(Row *result, Row *row) {
  printf("tail of %d: ", (int)row->size);
  *result = (Row){row->allocated, row->aligned, row->offset + 1, row->size - 1, 1};
}

int main(void) {
  float data[] = {10, 20, 30};
  Row row = {data, data, 0, 3, 1};
  Pair pair;
  _mlir_ciface_shorten(&pair, &row, 4);
  printf("%d from %g, %d\n", (int)pair.row.size, pair.row.aligned[pair.row.offset], pair.number);

  Unranked any = {1, &row}, back;
  _mlir_ciface_relay(&back, &any);
  Row *copy = back.descriptor;
  printf("rank %d: %d from %g\n", (int)back.rank, (int)copy->size, copy->aligned[copy->offset]);
  free(copy);
  return 0;
}
