#include "doctor/child.h"

#include "support/command.h"
#include "support/text.h"

#include <errno.h>
#include <signal.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Memory that both processes see. */
typedef struct mailbox {
    char stage[64];
    bool finished;
    finding found;
    alignas(max_align_t) char data[];
} mailbox;

static double time_limit;
static mailbox *own_mailbox;

void child_set_time_limit(double seconds) {
    time_limit = seconds;
}

void child_stage(const char *stage) {
    SET_TEXT(own_mailbox->stage, "%s", stage);
}

static _Noreturn void be_the_child(child_check check, mailbox *box, int output) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    own_mailbox = box;
    child_stage("starting");
    check(box->data, &box->found);
    box->finished = true;
    /* Not _exit(): a driver that crashes in its exit handlers takes applications down too. */
    child_stage("exiting");
    exit(EXIT_SUCCESS);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool ends_within(pid_t child, double seconds, int *status) {
    double deadline = now() + seconds;
    while (waitpid(child, status, WNOHANG) != child) {
        if (now() > deadline) return false;
        usleep(2000);
    }
    return true;
}

/* A driver's last words often name the cause. */
static void append_last_line(int output, finding *found) {
    char tail[200] = "";
    off_t start = lseek(output, 0, SEEK_END) - (off_t)(sizeof tail - 1);
    ssize_t length = pread(output, tail, sizeof tail - 1, start > 0 ? start : 0);
    while (length > 0 && (unsigned char)tail[length - 1] <= ' ') tail[--length] = '\0';
    if (length <= 0) return;
    const char *newline = strrchr(tail, '\n');
    size_t used = strlen(found->text);
    write_text(found->text + used, sizeof found->text - used, "\nIts last output: %s", newline ? newline + 1 : tail);
}

static finding await(pid_t child, const mailbox *box) {
    finding found = { 0 };
    int status = 0;
    if (!ends_within(child, time_limit, &status)) {
        kill(child, SIGKILL);
        /* A process that is stuck in a kernel driver may never go. */
        ends_within(child, 1, &status);
        conclude(&found, HUNG, "no answer in %g s (--timeout) while %s", time_limit, box->stage);
    } else if (WIFSIGNALED(status)) {
        conclude(&found, CRASHED, "%s while %s", strsignal(WTERMSIG(status)), box->stage);
    } else if (!box->finished || WEXITSTATUS(status) != EXIT_SUCCESS) {
        conclude(&found, CRASHED, "the process ended with status %d while %s", WEXITSTATUS(status), box->stage);
    } else {
        found = box->found;
    }
    return found;
}

finding child_run(child_check check, void *data, size_t size) {
    mailbox *box = mmap(NULL, sizeof *box + size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int output = memfd_create("output", MFD_CLOEXEC);
    if (box == MAP_FAILED || output < 0) exit_checking_output(complain("cannot set up a trial: %s", strerror(errno)));
    memcpy(box->data, data, size);
    /* If whoever started us ignores it, there would be no exit status to wait for. */
    signal(SIGCHLD, SIG_DFL);
    fflush(stdout);
    pid_t child = fork();
    if (child < 0) exit_checking_output(complain("cannot start a trial: %s", strerror(errno)));
    if (child == 0) be_the_child(check, box, output);

    finding found = await(child, box);
    if (found.outcome == CRASHED || found.outcome == HUNG)
        append_last_line(output, &found);
    else
        memcpy(data, box->data, size);
    close(output);
    munmap(box, sizeof *box + size);
    return found;
}
