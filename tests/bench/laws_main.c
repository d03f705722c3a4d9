/* usage: laws FIRST_SEED COUNT [LAW...]
 * Prints a line for each law. With none named it runs them all.
 * Exits with 1 if a law fails, and 2 for a bad argument. */
#include "laws.h"
#include "runner.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool parse(const char *text, long long least, long long most, long long *value) {
    char *end;
    *value = strtoll(text, &end, 10);
    return end != text && *end == '\0' && *value >= least && *value <= most;
}

static const scene *find(const char *name) {
    for (const scene *law = laws; law->name; law++)
        if (strcmp(law->name, name) == 0) return law;
    return NULL;
}

static int refuse(const char *name) {
    fprintf(stderr, "There is no law called %s. The laws are:", name);
    for (const scene *law = laws; law->name; law++) fprintf(stderr, " %s", law->name);
    fputs("\n", stderr);
    return 2;
}

/* Prints the error. A process of its own lets the other laws run if the adapter aborts. */
static bool holds(const scene *law) {
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        const outcome result = run_scene(law);
        printf("%-24serror %10.4g", law->name, (double)result.error);
        exit(result.lacks || !(result.error <= law->limit));
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        perror("laws");
        exit(1);
    }
    if (!WIFEXITED(status)) printf("%-24serror %10s", law->name, "aborted");
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

/* Returns whether the law fails the run. */
static bool fails(const scene *law) {
    const bool passed = holds(law);
    printf(" of %-6g %s\n", (double)law->limit, passed ? "pass" : "FAIL");
    return !passed;
}

int main(int argc, char **argv) {
    enum { FIRST_NAME = 3 };
    long long first, count;
    if (argc < FIRST_NAME || !parse(argv[1], 0, UINT32_MAX, &first) || !parse(argv[2], 1, INT_MAX, &count)) {
        fprintf(stderr, "The first seed is from 0 to %lu, and the count from 1 to %d.\n",
                (unsigned long)UINT32_MAX, INT_MAX);
        return 2;
    }
    for (int i = FIRST_NAME; i < argc; i++)
        if (!find(argv[i])) return refuse(argv[i]);

    choose_seeds((uint32_t)first, (int)count);
    int failures = 0;
    for (int i = FIRST_NAME; i < argc; i++) failures += fails(find(argv[i]));
    if (argc == FIRST_NAME)
        for (const scene *law = laws; law->name; law++) failures += fails(law);
    return failures != 0;
}
