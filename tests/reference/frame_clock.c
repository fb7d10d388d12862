/*
 * Preloaded into another program, this gives its main thread a clock that moves by FRAME_MS at each
 * swap. So its log is the same however busy the machine is. One frame is a stall.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { STALL_FRAME = 100, STALL_MS = 600, NS_A_MS = 1000000, NS_A_SECOND = 1000000000 };

static long long now_ns = NS_A_SECOND;
static int frames;

int clock_gettime(clockid_t clock, struct timespec *time)
{
    if ((clock != CLOCK_MONOTONIC && clock != CLOCK_MONOTONIC_RAW) || gettid() != getpid()) {
        int (*real)(clockid_t, struct timespec *) = dlsym(RTLD_NEXT, "clock_gettime");
        return real(clock, time);
    }
    now_ns += 1000; /* so that a wait on the clock ends */
    *time = (struct timespec){now_ns / NS_A_SECOND, now_ns % NS_A_SECOND};
    return 0;
}

/* GLUT reads this clock. */
int gettimeofday(struct timeval *time, void *zone)
{
    (void)zone;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

/* A sleep moves the clock too, so that a wait with a time limit ends. */
int nanosleep(const struct timespec *length, struct timespec *left)
{
    if (gettid() == getpid())
        now_ns += length->tv_sec * NS_A_SECOND + length->tv_nsec;
    int (*real)(const struct timespec *, struct timespec *) = dlsym(RTLD_NEXT, "nanosleep");
    return real(length, left);
}

/* Nothing looks at the window, so this stands in for the swap. */
static void end_frame(void)
{
    now_ns += NS_A_MS * (++frames == STALL_FRAME ? STALL_MS : atof(getenv("FRAME_MS")));
    usleep(1000); /* so that the log grows no faster than a test can read it */
}

/* Godot and GLUT swap with this. */
void glXSwapBuffers(void *display, unsigned long window)
{
    (void)display, (void)window;
    end_frame();
}

/* LÖVE swaps with this. */
void SDL_GL_SwapWindow(void *window)
{
    (void)window;
    end_frame();
}
