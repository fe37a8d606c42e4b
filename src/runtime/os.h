/* Every operating-system call that the core makes. */
#ifndef OCIUS_RUNTIME_OS_H
#define OCIUS_RUNTIME_OS_H

#include "runtime/text.h"

#include <pthread.h>

typedef pthread_mutex_t oc__mutex;
void oc__mutex_init(oc__mutex *mutex);
void oc__mutex_destroy(oc__mutex *mutex);
void oc__mutex_lock(oc__mutex *mutex);
void oc__mutex_unlock(oc__mutex *mutex);
#define OC__MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER

typedef pthread_cond_t oc__condition;
void oc__condition_init(oc__condition *condition);
void oc__condition_destroy(oc__condition *condition);
void oc__condition_wake_all(oc__condition *condition);
#define OC__FOREVER INT64_MAX
/* False once `deadline`, a time of oc__os_now(), has passed. */
bool oc__condition_wait(oc__condition *condition, oc__mutex *mutex, int64_t deadline);

typedef struct oc__thread {
    pthread_t handle;
    bool started;
} oc__thread;
/* Does nothing if it has been started. The thread takes none of the host's signals. Returns whether it runs. */
bool oc__thread_start(oc__thread *thread, void *(*body)(void *), void *argument);
void oc__thread_join(oc__thread *thread);
unsigned oc__os_cores(void);

/* Nanoseconds on a clock that never jumps. */
int64_t oc__os_now(void);
int64_t oc__os_deadline(double seconds);
void oc__os_sleep(unsigned microseconds);

/* Two descriptors of one flag: the first becomes readable when the second is raised, which also closes the second. */
int oc__os_flag_create(int descriptors[2]);
void oc__os_flag_raise(int descriptor);

/* NULL if the variable is unset or empty. */
const char *oc__os_variable(const char *name);

typedef void (*oc__function)(void);
/* Converts what a symbol look-up returned; ISO C has no cast for it. */
oc__function oc__as_function(void *address);
/* Loads a library for good, since drivers do not survive being unloaded, and looks up one function. */
oc__function oc__os_load_function(const char *library, const char *name);
/* The same for a library that the process has loaded already. */
oc__function oc__os_find_function(const char *library, const char *name);
void oc__os_close_descriptor(int descriptor);

/* These return 0 or an errno value; EFBIG past `limit` bytes. */
int oc__os_read_file(const char *path, size_t limit, oc__text *contents);
/* Refuses a file that another user owns or can write, and marks the file as just used. */
int oc__os_read_private_file(const char *path, size_t limit, oc__text *contents);
/* Readers see the old file or the whole new one. A killed writer leaves `path` plus a dot and six characters. */
int oc__os_replace_private_file(const char *path, const void *bytes, size_t length);
int oc__os_make_private_folders(const char *path);

/* These leave `path` empty if they cannot tell, or if `file` is a folder. */
void oc__os_user_cache_folder(oc__text *path);
void oc__os_real_path(const char *file, oc__text *path);

typedef struct oc__file_info {
    const char *name;
    uint64_t size;
    double age; /* Seconds since it was written or marked as used. */
} oc__file_info;
void oc__os_list_files(const char *folder, void (*visit)(const oc__file_info *file, void *user), void *user);

#endif
