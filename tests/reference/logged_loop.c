/*
 * The README's lines for logging a loop, in a game on a steady 60 Hz display with a virtual clock.
 * With an argument, it has a fixed step: it takes every frame to have lasted one refresh.
 */

#include <stdio.h>
#include <unistd.h>

enum { TICK_MS = 20, REFRESHES = 480, FREEZE_REFRESHES = 120 };
static const double REFRESH_MS = 1000.0 / 60;

static int refresh;

/* A sleep makes the frame miss refreshes. */
static void miss_refreshes(int microseconds) { refresh += microseconds / 1000 / REFRESH_MS; }
#define usleep miss_refreshes

int main(int argc, char **argv)
{
    (void)argv;
    double accumulator = 0;
    int last = 0;
    puts("now_ms,ticks,alpha");
    for (int frame = 0; refresh < REFRESHES; frame++) {
        refresh += frame == 100 ? FREEZE_REFRESHES : 1;
        int now = refresh * REFRESH_MS, delta = now - last, ticks = 0;
        last = now;
        accumulator += argc > 1 ? REFRESH_MS : delta < 250 ? delta : 250;
        for (; accumulator >= TICK_MS; accumulator -= TICK_MS)
            ticks++;
        double interpolation = accumulator / TICK_MS;

        printf("%d,%d,%.4f\n", now, ticks, interpolation);
        fflush(stdout);
        static int frames;
        if (++frames % 30 == 0) usleep(40000);
    }
    return 0;
}
