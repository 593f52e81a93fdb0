/* Preloaded, this stands in for a Raspberry Pi's GPIO chips, so that the real lgpio can run.
 *
 * FAKE_ROOT is a folder with dev/gpiochipN, each holding its label, and the board's `revision`.
 * A line's edges go down a pipe. Tests work the far side of the lines through the fake_ calls.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LINES 54
#define FILES 1024
#define HEADER_LABEL "pinctrl-"

static struct line {
    int claimed, taken, grounded, high, rises, edges;
    __u64 flags;
} lines[LINES];
static char label_of[FILES][GPIO_MAX_NAME_SIZE];
static struct line *line_of[FILES];

/* An input with no pull-up floats, and is taken to read low. */
static int level(const struct line *line) {
    if (line->flags & GPIO_V2_LINE_FLAG_OUTPUT) return line->high;
    return !line->grounded && (line->flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP);
}

static void drive(struct line *line, int high) {
    line->rises += high && !line->high;
    line->high = high;
}

void fake_ground(int number, int grounded, __u64 nanoseconds) {
    struct line *line = &lines[number];
    int before = level(line);
    line->grounded = grounded;
    int high = level(line);
    __u64 wanted = high ? GPIO_V2_LINE_FLAG_EDGE_RISING : GPIO_V2_LINE_FLAG_EDGE_FALLING;
    struct gpio_v2_line_event event = {
        .timestamp_ns = nanoseconds,
        .id = high ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
        .offset = number,
    };
    if (line->claimed && high != before && (line->flags & wanted))
        if (write(line->edges, &event, sizeof event) < 0) abort();
}

void fake_take(int number) { lines[number].taken = 1; }
int fake_high(int number) { return lines[number].high; }
int fake_rises(int number) { return lines[number].rises; }

void fake_leave_on(int number) {
    lines[number].flags = GPIO_V2_LINE_FLAG_OUTPUT;
    lines[number].high = 1;
}

static int claim(struct gpio_v2_line_request *request) {
    struct line *line = &lines[request->offsets[0]];
    int ends[2];
    if (line->claimed || line->taken) return errno = EBUSY, -1;
    if (pipe2(ends, O_CLOEXEC)) return -1;
    line->flags = request->config.flags;
    line->edges = ends[1];
    line->claimed = 1;
    drive(line, request->config.num_attrs && (request->config.attrs[0].attr.values & 1));
    line_of[request->fd = ends[0]] = line;
    return 0;
}

static int ask_chip(const char *label, unsigned long request, void *argument) {
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        struct gpiochip_info *info = argument;
        strcpy(info->label, label);
        info->lines = LINES;
        return 0;
    }
    if (strncmp(label, HEADER_LABEL, strlen(HEADER_LABEL))) return errno = EINVAL, -1;
    if (request == GPIO_V2_GET_LINEINFO_IOCTL) {
        struct gpio_v2_line_info *info = argument;
        struct line *line = &lines[info->offset];
        info->flags = line->flags | (line->claimed || line->taken ? GPIO_V2_LINE_FLAG_USED : 0);
        return 0;
    }
    return request == GPIO_V2_GET_LINE_IOCTL ? claim(argument) : (errno = EINVAL, -1);
}

static int ask_line(struct line *line, unsigned long request, struct gpio_v2_line_values *values) {
    if (request == GPIO_V2_LINE_GET_VALUES_IOCTL) return values->bits = level(line), 0;
    if (request != GPIO_V2_LINE_SET_VALUES_IOCTL) return errno = EINVAL, -1;
    if (!(line->flags & GPIO_V2_LINE_FLAG_OUTPUT)) return errno = EPERM, -1;
    drive(line, values->bits & 1);
    return 0;
}

int ioctl(int file, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    if (file >= 0 && file < FILES) {
        if (label_of[file][0]) return ask_chip(label_of[file], request, argument);
        if (line_of[file]) return ask_line(line_of[file], request, argument);
    }
    return syscall(SYS_ioctl, file, request, argument);
}

int close(int file) {
    if (file >= 0 && file < FILES) {
        if (line_of[file]) {
            line_of[file]->claimed = 0;
            syscall(SYS_close, line_of[file]->edges);
        }
        line_of[file] = NULL;
        label_of[file][0] = 0;
    }
    return syscall(SYS_close, file);
}

static int open_faked(const char *path, int flags, va_list rest) {
    char faked[4096];
    int mode = va_arg(rest, int), is_chip = !strncmp(path, "/dev/gpiochip", 13);
    if (is_chip || !strcmp(path, "/proc/device-tree/system/linux,revision")) {
        snprintf(faked, sizeof faked, "%s%s", getenv("FAKE_ROOT"), is_chip ? path : "/revision");
        path = faked;
    }
    int file = syscall(SYS_openat, AT_FDCWD, path, flags, mode);
    if (is_chip && file >= 0) {
        memset(label_of[file], 0, GPIO_MAX_NAME_SIZE);
        if (read(file, label_of[file], GPIO_MAX_NAME_SIZE - 1) < 0) abort();
    }
    return file;
}

#define OPEN(name)                                \
    int name(const char *path, int flags, ...) {  \
        va_list rest;                             \
        va_start(rest, flags);                    \
        int file = open_faked(path, flags, rest); \
        va_end(rest);                             \
        return file;                              \
    }
OPEN(open)
OPEN(open64)

/* As on a busy Pi, lgpio's alert thread is held up on its way to sleep, where it misses a call. */
int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    Dl_info caller;
    if (dladdr(__builtin_return_address(0), &caller) && strstr(caller.dli_fname, "lgpio")) {
        pthread_mutex_unlock(mutex);
        usleep(15000);
        pthread_mutex_lock(mutex);
    }
    return pthread_cond_timedwait(condition, mutex, &(struct timespec){.tv_sec = 1LL << 33});
}

DIR *opendir(const char *path) {
    DIR *(*real)(const char *) = dlsym(RTLD_NEXT, "opendir");
    char faked[4096];
    snprintf(faked, sizeof faked, "%s/dev", getenv("FAKE_ROOT"));
    return real(strcmp(path, "/dev") ? path : faked);
}
