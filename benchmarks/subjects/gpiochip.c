/* Preloaded, this stands in for the kernel's /dev/gpiochip0, so that the real lgpio can run.
 * Each line that is claimed is a pipe. `make_edge` sends an edge down the latest one. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int latest_line[2];

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return openat(AT_FDCWD, strcmp(path, "/dev/gpiochip0") ? path : "/dev/null", flags, mode);
}

int ioctl(int fd, unsigned long request, void *argument) {
    switch (request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *(struct gpiochip_info *)argument = (struct gpiochip_info){"gpiochip0", "stand-in", 58};
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        if (pipe(latest_line)) return -1;
        ((struct gpio_v2_line_request *)argument)->fd = latest_line[0];
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        return 0;
    }
    return syscall(SYS_ioctl, fd, request, argument);
}

int make_edge(int rising) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    struct gpio_v2_line_event edge = {
        .timestamp_ns = now.tv_sec * 1000000000ULL + now.tv_nsec,
        .id = rising ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
    };
    return write(latest_line[1], &edge, sizeof edge);
}
