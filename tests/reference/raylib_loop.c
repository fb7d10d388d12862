/*
 * The design of The Developer's Cry's raylib article, on real raylib: a 320 by 240 render texture,
 * a letterbox, a 200 Hz accumulator and raylib's own frame limiter. It records itself as CSV.
 *
 *   raylib_loop WIDTH HEIGHT SECONDS FPS
 */

#include "peer.h"

#include <raylib.h>
#include <stdio.h>
#include <stdlib.h>

static const double STEP = 1.0 / 200, MAX_FRAME = 0.25;

static void fill(float x, float y, float width, float height)
{
    DrawRectangleRec((Rectangle){x, y, width, height}, WHITE);
}

static void present(RenderTexture2D canvas, Ball ball)
{
    BeginTextureMode(canvas);
    ClearBackground(DARKBLUE);
    DrawText("0     0", 110, 18, 30, GRAY);
    draw_rally(ball, fill);
    EndTextureMode();

    float width = GetScreenWidth(), height = GetScreenHeight();
    float scale = fminf(width / 320, height / 240);
    Rectangle box = {(width - 320 * scale) / 2, (height - 240 * scale) / 2, 320 * scale, 240 * scale};
    BeginDrawing();
    ClearBackground(BLACK);
    /* A render texture is upside down, hence the negative height. */
    DrawTexturePro(canvas.texture, (Rectangle){0, 0, 320, -240}, box, (Vector2){0, 0}, 0, WHITE);
    EndDrawing();
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("usage: raylib_loop WIDTH HEIGHT SECONDS FPS\n", stderr);
        return EXIT_FAILURE;
    }
    SetTraceLogLevel(LOG_NONE);
    InitWindow(atoi(argv[1]), atoi(argv[2]), "The raylib article's loop");
    RenderTexture2D canvas = LoadRenderTexture(320, 240);
    Ball previous = ball_at(0), current = previous;

    /* The first frame goes out before the limiter is set, so that its wait is not start-up time. */
    present(canvas, current);
    printf("now_ms,ticks,alpha,unix_ms\n0,0,0,%.3f\n", clock_ms(CLOCK_REALTIME));
    SetTargetFPS(atoi(argv[4]));

    double start = GetTime(), before = start, banked = 0, simulated = 0;
    while (!WindowShouldClose() && before - start < atof(argv[3])) {
        double now = GetTime();
        int ticks = 0;
        for (banked += fmin(now - before, MAX_FRAME); banked >= STEP; banked -= STEP) {
            previous = current;
            current = ball_at(simulated += STEP);
            ticks++;
        }
        before = now;
        printf("%.3f,%d,%.4f,%.3f\n", 1000 * (now - start), ticks, banked / STEP, clock_ms(CLOCK_REALTIME));
        fflush(stdout);
        present(canvas, blend(previous, current, banked / STEP));
    }
    CloseWindow();
}
