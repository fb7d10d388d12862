/*
 * Presses W and S in turn through the X server, at uneven times, and prints when each went down.
 *
 *   press_keys COUNT
 */

#include "peer.h"

#include <X11/extensions/XTest.h>
#include <X11/keysym.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    Display *display = XOpenDisplay(NULL);
    if (argc != 2 || !display) {
        fputs("usage: press_keys COUNT, with an X display\n", stderr);
        return EXIT_FAILURE;
    }
    for (int press = 0; press < atoi(argv[1]); press++) {
        KeyCode key = XKeysymToKeycode(display, press % 2 ? XK_w : XK_s);
        /* Long enough for the paddle to come to rest, and in step with neither ticks nor frames. */
        usleep(80000 + rand() % 40000);
        printf("%.3f\n", clock_ms(CLOCK_REALTIME));
        XTestFakeKeyEvent(display, key, True, CurrentTime);
        XFlush(display);
        usleep(30000);
        XTestFakeKeyEvent(display, key, False, CurrentTime);
        XFlush(display);
    }
    XCloseDisplay(display);
}
