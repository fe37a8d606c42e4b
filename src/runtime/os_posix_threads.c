/* Threads, time, and what one thread tells another. */
#define _GNU_SOURCE
#include "runtime/os.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

#define SECOND INT64_C(1000000000)

void oc__mutex_init(oc__mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void oc__mutex_destroy(oc__mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void oc__mutex_lock(oc__mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void oc__mutex_unlock(oc__mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void oc__condition_init(oc__condition *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void oc__condition_destroy(oc__condition *condition) {
    pthread_cond_destroy(condition);
}

void oc__condition_wake_all(oc__condition *condition) {
    pthread_cond_broadcast(condition);
}

bool oc__condition_wait(oc__condition *condition, oc__mutex *mutex, int64_t deadline) {
    if (deadline == OC__FOREVER) return pthread_cond_wait(condition, mutex) == 0;
    const struct timespec until = { deadline / SECOND, deadline % SECOND };
    return pthread_cond_timedwait(condition, mutex, &until) == 0;
}

bool oc__thread_start(oc__thread *thread, void *(*body)(void *), void *argument) {
    if (thread->started) return true;
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    /* A blocked fault would kill the process behind the back of the host's crash handler. */
    const int faults[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP };
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    thread->started = pthread_create(&thread->handle, NULL, body, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return thread->started;
}

void oc__thread_join(oc__thread *thread) {
    if (thread->started) pthread_join(thread->handle, NULL);
    thread->started = false;
}

unsigned oc__os_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed)
                                                               : (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
}

int64_t oc__os_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

int64_t oc__os_deadline(double seconds) {
    const double decades = 1e9;
    if (seconds > decades) return OC__FOREVER;
    return oc__os_now() + (seconds > 0 ? (int64_t)(seconds * SECOND) : 0);
}

int oc__os_flag_create(int descriptors[2]) {
    descriptors[0] = eventfd(0, EFD_CLOEXEC);
    if (descriptors[0] < 0) return errno;
    descriptors[1] = fcntl(descriptors[0], F_DUPFD_CLOEXEC, 0);
    int error = descriptors[1] < 0 ? errno : 0;
    if (error) close(descriptors[0]);
    return error;
}

void oc__os_flag_raise(int descriptor) {
    eventfd_write(descriptor, 1);
    close(descriptor);
}

void oc__os_sleep(unsigned microseconds) {
    usleep(microseconds);
}
