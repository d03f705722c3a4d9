/* libFuzzer's input is a game's setting, and then a save, whose size and checksums are made right. If it
 * loads, the game goes on in it. */
#include "../support/save_file.h"
#include "arguments.h"
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

/* Mutation alone would never find the format, so the saves of some random games start it off. */
static void write_samples(const char *folder) {
    for (uint32_t setting = 1; setting <= 200; setting++) {
        start_game(setting, (game_options){0});
        populate();
        make_calls(150);
        assert_ok(save_to_file(game.world, scenery_catalog()));
        if (setting % 4 == 0) set_word(AT_SIMULATION, 0);
        if (setting % 8 < 2) set_word(AT_VERSION, 1);
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/sample-%u", folder, (unsigned)setting);
        FILE *out = fopen(path, "wb");
        assert_true(out && fwrite(&setting, sizeof setting, 1, out) && fwrite(file.bytes, file.size, 1, out));
        assert_int_equal(fclose(out), 0);
    }
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    const char *folder = getenv("CLACK_SAMPLES");
    if (folder) write_samples(folder);
    return 0;
}

static uint32_t changed(uint32_t word, uint32_t other) {
    const uint32_t power = (uint32_t)random_below(256) - 128;
    switch (random_below(9)) {
    case 0:
        return word + (power << 23); /* a float's exponent */
    case 1:
        return word + (power << 16); /* a scale's */
    case 2:
        return word << power % 32;
    case 3:
        return word >> power % 32;
    case 4:
        return word ^ 1U << power % 32;
    case 5:
        return 0U - word;
    case 6:
        return (uint32_t)random_below(24) /* a kind, or some flags */;
    case 7:
        return 0xFFFF;
    default:
        return other;
    }
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);

/* Most changes to bytes are refused at once. These change a whole word into another that might be in range,
 * or the setting, which picks the calls that follow. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    random_seed(seed);
    const int words = (int)(size / 4);
    if (words <= AT_CONTENTS || random_below(4) == 0) return LLVMFuzzerMutate(bytes, size, most);
    uint8_t *at = bytes + 4 * (size_t)(random_below(8) ? random_below(words) : 0);
    uint32_t word, other;
    memcpy(&word, at, sizeof word);
    memcpy(&other, bytes + 4 * (size_t)random_below(words), sizeof other);
    word = changed(word, other);
    memcpy(at, &word, sizeof word);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint32_t setting;
    if (size < sizeof setting + 4 * (AT_CONTENTS + 1) || size > sizeof file.bytes) return 0;
    memcpy(&setting, bytes, sizeof setting);
    start_game(setting, (game_options){.dirt = 0xA5, .forged = true});
    file.size = (size - sizeof setting) / 4 * 4;
    memcpy(file.bytes, bytes + sizeof setting, file.size);
    set_word(AT_SIZE, (uint32_t)file.size);
    repair_checksums();

    const uint32_t empty = clack_world_hash(game.world);
    file.at = 0;
    const clack_status checked = clack_save_check(game.world, scenery_catalog(), read_file, NULL);
    file.at = 0;
    const clack_status loaded = clack_load(game.world, scenery_catalog(), read_file, NULL);
    if (loaded != CLACK_ERR_CORRUPT || checked != CLACK_OK) assert_int_equal(loaded, checked);
    assert_sound(game.world);
    if (loaded) {
        assert_int_equal(clack_world_hash(game.world), empty);
        return 0;
    }
    for (int step = 0; step < 2; step++) assert_true(clack_step(game.world, DT) >= 0);
    make_calls(10);
    end_game();
    return 0;
}
