/* Preloaded, this stands in for a Pi's kernel under the real lgpio, luma and smbus2.
 *
 * $PI_FOLDER holds the files that a Pi has and a PC lacks, and two of our own. From the pipe
 * `orders` comes what happens to the wires, and `changes` gets each change of a line's level.
 * The I2C bus takes as long as a wire at 100 kHz. A chain of 74HC165s hangs on three lines. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { LINES = 58, FLOATING = 2, CHAIN_LOAD = 9, CHAIN_CLOCK = 10, CHAIN_DATA = 11 };

/* An order for the line after the last sets the chain's 32 inputs. Others ground a line, or not. */
struct order { uint32_t line, value, after_us; };
struct change { uint64_t ns; uint32_t line, level; };

static struct line { int fd, events, grounded, level; uint64_t flags; } lines[LINES];
static uint32_t chain_inputs, chain_register;
static int changes = -1;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static int open_in_folder(const char *name, int flags, int mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("PI_FOLDER"), name);
    return openat(AT_FDCWD, path, flags, mode);
}

static struct line *line_of(int fd) {
    for (struct line *line = lines; line < lines + LINES; line++)
        if (line->flags && line->fd == fd) return line;
    return NULL;
}

static void set_level(struct line *line, int level) {
    if (level == line->level) return;
    struct change change = {now_ns(), line - lines, line->level = level};
    if (write(changes, &change, sizeof change) < 0) abort();
    if (line->flags & GPIO_V2_LINE_FLAG_EDGE_RISING) {
        struct gpio_v2_line_event edge = {
            .timestamp_ns = change.ns,
            .id = level ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
            .offset = change.line,
        };
        if (write(line->events, &edge, sizeof edge) < 0) abort();
    }
    if (change.line == CHAIN_LOAD && level == 0) chain_register = chain_inputs;
    if (change.line == CHAIN_CLOCK && level == 1) chain_register >>= 1;
}

static int undriven_level(struct line *line) {
    return line->grounded ? 0 : line->flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP ? 1 : FLOATING;
}

static void *follow_orders(void *unused) {
    struct order order;
    int orders = open_in_folder("orders", O_RDWR | O_CLOEXEC, 0);
    while (read(orders, &order, sizeof order) == sizeof order) {
        if (order.after_us) usleep(order.after_us);
        pthread_mutex_lock(&lock);
        if (order.line == LINES) {
            chain_inputs = order.value;
        } else {
            lines[order.line].grounded = order.value;
            set_level(&lines[order.line], undriven_level(&lines[order.line]));
        }
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

static void power_up(void) {
    pthread_t thread;
    for (int number = 0; number < LINES; number++) lines[number].level = FLOATING;
    changes = open_in_folder("changes", O_WRONLY | O_APPEND | O_CLOEXEC, 0);
    pthread_create(&thread, NULL, follow_orders, NULL);
}

static int claim(struct gpio_v2_line_request *request) {
    struct line *line = &lines[request->offsets[0]];
    int ends[2];
    if (line->flags) return errno = EBUSY, -1;
    if (pipe2(ends, O_CLOEXEC)) return -1;
    line->fd = request->fd = ends[0];
    line->events = ends[1];
    line->flags = request->config.flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP; /* a claim is no edge */
    int output = request->config.flags & GPIO_V2_LINE_FLAG_OUTPUT;
    set_level(line, output ? (int)(request->config.attrs[0].attr.values & 1) : undriven_level(line));
    line->flags = request->config.flags | GPIO_V2_LINE_FLAG_USED;
    return 0;
}

static int answer_gpio(struct line *line, unsigned request, void *argument) {
    struct gpio_v2_line_values *values = argument;
    struct gpio_v2_line_info *info = argument;
    switch (request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *(struct gpiochip_info *)argument =
            (struct gpiochip_info){"gpiochip0", "pinctrl-bcm2711", LINES};
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        info->flags = lines[info->offset].flags ?: GPIO_V2_LINE_FLAG_INPUT;
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        return claim(argument);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        if (!line) break;
        values->bits = line - lines == CHAIN_DATA ? chain_register & 1 : line->level & 1;
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        if (!line || !(line->flags & GPIO_V2_LINE_FLAG_OUTPUT)) break;
        set_level(line, values->bits & 1);
        return 0;
    }
    return errno = EINVAL, -1;
}

static int carry_on_i2c(int bytes) {
    return usleep(bytes * 90); /* eight bits and the acknowledgement */
}

int ioctl(int fd, unsigned long request, void *argument) {
    if (_IOC_TYPE(request) == _IOC_TYPE(GPIO_GET_CHIPINFO_IOCTL)) {
        static pthread_once_t once = PTHREAD_ONCE_INIT;
        pthread_once(&once, power_up);
        pthread_mutex_lock(&lock);
        int result = answer_gpio(line_of(fd), request, argument);
        pthread_mutex_unlock(&lock);
        return result;
    }
    switch (request) {
    case I2C_FUNCS:
        *(uint32_t *)argument = I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
        return 0;
    case I2C_SLAVE:
        return 0;
    case I2C_SMBUS:
        return carry_on_i2c(2 + ((struct i2c_smbus_ioctl_data *)argument)->data->block[0]);
    case I2C_RDWR:
        return carry_on_i2c(1 + ((struct i2c_rdwr_ioctl_data *)argument)->msgs->len);
    }
    return syscall(SYS_ioctl, fd, request, argument);
}

int close(int fd) {
    if (line_of(fd)) {
        pthread_mutex_lock(&lock);
        struct line *line = line_of(fd);
        line->flags = 0;
        syscall(SYS_close, line->events);
        pthread_mutex_unlock(&lock);
    }
    return syscall(SYS_close, fd);
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    int is_the_pis = !strcmp(path, "/dev/gpiochip0") || !strcmp(path, "/dev/i2c-1") ||
                     !strcmp(path, "/proc/device-tree/system/linux,revision");
    return is_the_pis ? open_in_folder(path, flags, mode) : openat(AT_FDCWD, path, flags, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

DIR *opendir(const char *path) {
    int flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
    int fd = strcmp(path, "/dev") ? openat(AT_FDCWD, path, flags) : open_in_folder(path, flags, 0);
    return fd < 0 ? NULL : fdopendir(fd);
}
