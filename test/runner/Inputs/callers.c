// The other side of calls.mlir and threads.mlir, as a C compiler makes it.
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

struct record { long long id; double weight; char tag[9]; };

long long shared = 40;

double add_up(int count, ...) {
  va_list list;
  va_start(list, count);
  double sum = 0;
  while (count--) sum += va_arg(list, double);
  va_end(list);
  return sum;
}

void late(long a, long b, long c, long d, long e, __int128 wide, long f) {
  printf("%ld %ld %ld\n", (long)(wide >> 64), (long)wide, f);
}

// It is declared with narrow arguments, and shows what the rest of their registers holds.
void whole_registers(int first, int second, int third) { printf("%d %d %d\n", first, second, third); }

void show_whole_result(int (*callback)(void)) { printf("%d\n", callback()); }

void show_record(int before, struct record record, int after) {
  printf("%d %lld %g %s %d\n", before, record.id, record.weight, record.tag, after);
}

void relay_record(struct record (*callback)(struct record)) {
  show_record(1, callback((struct record){7, 2.5, "eighteen"}), 2);
}

static void *crash(void *address) { return *(void *volatile *)address; }

void crash_on_own_thread(void) {
  pthread_t thread;
  pthread_create(&thread, 0, crash, 0);
  pthread_join(thread, 0);
}

void on_thread(void *(*work)(void *)) {
  pthread_t thread;
  pthread_create(&thread, 0, work, 0);
  pthread_join(thread, 0);
}
