/*
 * A loop made of the repairs that `tickpong compare` prints, which a test passes in as the macros
 * RUN_TICKS, FORMULA and CLAMP. It logs frames with hitches and a stall, on an unsigned clock.
 */

#include <stdio.h>

enum { TICK_MS = 20, FRAMES = 400 };

unsigned next_tick, accumulator;
static int ticks;

static void update(void) { ticks++; }

int main(void)
{
    unsigned now = 0;
    puts("now_ms,ticks,alpha");
    for (int frame = 1; frame < FRAMES; frame++) {
        unsigned delta = frame == FRAMES / 2 ? 3000 : frame % 7 == 0 ? 140 : 13 + frame % 3;
        now += delta;
        ticks = 0;
        RUN_TICKS;
        float interpolation = FORMULA;
        CLAMP;
        printf("%u,%d,%.4f\n", now, ticks, interpolation);
    }
    return 0;
}
