#include "notice.h"

#include "text.h"

enum { NEWS_TICKS = 3 * SCENE_STEPS_PER_SECOND };

static const char *latest;
static int32_t ticks_left;

void notice_post(const char *news) { latest = news, ticks_left = NEWS_TICKS; }

void notice_complain(void *context, clack_status status, const char *function) {
    (void)context, (void)function;
    if (status >= CLACK_ERR_JOINTS_FULL && status <= CLACK_ERR_BODIES_FULL)
        notice_post("The world is full. Rewind or restart to make room.");
    else if (status > 0 && status & CLACK_LOST_CONTACTS)
        notice_post("The world has run out of contacts, so bodies may overlap.");
    else if (status > 0 && status & CLACK_SATURATED)
        notice_post("Something has gone as fast or as far as it can.");
    else
        notice_post(clack_status_name(status)); /* a fault in the scene */
}

void notice_tick(void) {
    if (latest && --ticks_left == 0) latest = NULL;
}

const char *notice_text(const example_scene *scene) {
    static text line;
    if (latest) return latest;
    if (scene->won && *scene->won) return "Won! Restart to play again.";
    line.length = 0;
    if (scene->score) text_add_number(&line, "Score: ", (uint32_t)*scene->score, 10);
    return scene->score ? line.chars : "";
}
