/* What the user is told, in a sentence. News lasts some seconds, and then the score or the win shows again.
 */
#ifndef CLACK_SANDBOX_NOTICE_H
#define CLACK_SANDBOX_NOTICE_H

#include "../scenes/scenes.h"

/* NULL takes the news down. */
void notice_post(const char *news);

/* A clack_error_fn. */
void notice_complain(void *context, clack_status status, const char *function);

void notice_tick(void);

/* It may be empty, and is good until the next call. */
const char *notice_text(const example_scene *scene);

#endif
