/* The game is in Source/main.lua. This only gives it clack. */
#include "playdate.h"

#ifdef _WINDLL
__declspec(dllexport)
#endif
    int eventHandler(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument) {
    (void)argument;
    if (event == kEventInitLua) clack_playdate_register(playdate);
    return 0;
}
