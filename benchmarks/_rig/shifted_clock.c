/* Preloaded into a process, adds the seconds in the file SHIFTED_CLOCK to its time of day.
 * Every other clock is left alone, as it is when somebody sets a machine's time. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <semaphore.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static int (*true_gettime)(clockid_t, struct timespec *);
static int (*true_timedwait)(sem_t *, const struct timespec *);
static const volatile int64_t *shift;

__attribute__((constructor)) static void load(void) {
    int file = open(getenv("SHIFTED_CLOCK"), O_RDONLY);
    shift = mmap(NULL, sizeof *shift, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    true_gettime = dlsym(RTLD_NEXT, "clock_gettime");
    true_timedwait = dlsym(RTLD_NEXT, "sem_timedwait");
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    if (!true_gettime) load();
    int failed = true_gettime(clock, now);
    if (!failed && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) now->tv_sec += *shift;
    return failed;
}

/* A Python built for an old C library gives its deadlines as times of day, and the kernel's is not shifted. */
int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) {
    struct timespec unshifted = {deadline->tv_sec - *shift, deadline->tv_nsec};
    return true_timedwait(semaphore, &unshifted);
}
