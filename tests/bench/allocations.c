/* Stands in front of glibc's allocator, and tells Ocius's calls from the driver's by where they return to. */
#include "bench.h"

#include <dlfcn.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static _Thread_local const void *watched_module;
static _Thread_local size_t calls;

static const void *module_of(const void *address) {
    Dl_info info;
    return dladdr(address, &info) ? info.dli_fbase : NULL;
}

static void note(const void *caller) {
    if (watched_module && module_of(caller) == watched_module) calls++;
}

void *malloc(size_t size) {
    note(__builtin_return_address(0));
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    note(__builtin_return_address(0));
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    note(__builtin_return_address(0));
    return __libc_realloc(memory, size);
}

void allocations_start(void) {
    calls = 0;
    watched_module = module_of(oc_status_name(OC_OK));
}

size_t allocations_stop(void) {
    watched_module = NULL;
    return calls;
}
