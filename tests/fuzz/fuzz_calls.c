/* libFuzzer's input is a game's setting, and then its choices. */
#include "game.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint32_t setting = 0;
    for (size_t i = 0; i < sizeof setting && size; i++, size--) setting = setting << 8 | *bytes++;
    start_game(setting, (game_options){.dirt = 0xA5});
    populate();
    the_dice = (dice){.bytes = bytes, .left = size};
    make_calls(200);
    end_game();
    return 0;
}
