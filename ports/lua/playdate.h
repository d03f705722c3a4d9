/* clack for Lua on the Playdate. */
#ifndef CLACK_LUA_PLAYDATE_H
#define CLACK_LUA_PLAYDATE_H

#include "pd_api.h"

/* Call it on kEventInitLua. Lua then has only to import "clack". */
void clack_playdate_register(PlaydateAPI *playdate);

#endif
