/* Preloaded, this makes SDL pass for version 2.$SDL_MINOR, and gives it these habits of sdl2-compat:
 *
 * - It picks Wayland unasked.
 * - As video starts, it sets a hint that makes a window's size count in pixels. The window is then
 *   smaller by the output's scale, $OUTPUT_SCALE.
 * - A lost sound device still has the status "playing". Until the sound system starts afresh, any
 *   device that is opened later stays silent. */

#define _GNU_SOURCE
#include <SDL2/SDL.h>
#include <dlfcn.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define COUNT_IN_PIXELS "SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY"
#define NO_SUCH_DEVICE 99

static int has_opened_a_device;

void SDL_GetVersion(SDL_version *version)
{
    const char *minor = getenv("SDL_MINOR");
    *version = (SDL_version){.major = 2, .minor = minor ? atoi(minor) : 0, .patch = 0};
}

__attribute__((constructor)) static void pick_wayland(void)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "wayland", SDL_HINT_DEFAULT);
}

int SDL_InitSubSystem(Uint32 systems)
{
    if (systems & SDL_INIT_VIDEO) SDL_SetHint(COUNT_IN_PIXELS, "1");
    if ((systems & SDL_INIT_AUDIO) && !SDL_WasInit(SDL_INIT_AUDIO)) has_opened_a_device = 0;
    return REAL(SDL_InitSubSystem)(systems);
}

SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int w, int h, Uint32 flags)
{
    const char *scale = getenv("OUTPUT_SCALE");
    int divisor = scale && SDL_GetHintBoolean(COUNT_IN_PIXELS, SDL_FALSE) ? atoi(scale) : 1;
    return REAL(SDL_CreateWindow)(title, x, y, w / divisor, h / divisor, flags);
}

SDL_AudioDeviceID SDL_OpenAudioDevice(const char *name, int is_capture, const SDL_AudioSpec *wanted,
                                      SDL_AudioSpec *obtained, int allowed_changes)
{
    if (has_opened_a_device) {
        *obtained = *wanted;
        return NO_SUCH_DEVICE;
    }
    SDL_AudioDeviceID device = REAL(SDL_OpenAudioDevice)(name, is_capture, wanted, obtained, allowed_changes);
    has_opened_a_device = device != 0;
    return device;
}

SDL_AudioStatus SDL_GetAudioDeviceStatus(SDL_AudioDeviceID device)
{
    (void)device;
    return SDL_AUDIO_PLAYING;
}
