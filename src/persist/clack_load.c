/* Inspecting, checking and loading a save. */
#include "clack_load.h"

static void link_motions(clack_world *world) {
    for (unsigned i = 0; i < world->body_pool.peak; i++)
        if (ck_is_live(&world->bodies[i].slot))
            ck_assign_motion(world, &world->bodies[i], world->bodies[i].motion);
}

/* `world` gives the room, and may be NULL. */
static clack_status get_save(ck_loader *l, const clack_world *world) {
    if (!l->in.read || !l->catalog) return CLACK_ERR_INVALID;
    ck_get_header(&l->in);
    if (world && !l->in.status) l->in.status = ck_check_room(world, l->in.slots);
    if (l->in.status) return l->in.status;
    l->uses_caches = l->in.simulation_version == CLACK_SIMULATION_VERSION;
    ck_claim_slots(&l->world, l->in.slots);
    ck_f1_read(l);
    ck_get_checksum(&l->in);
    return l->in.status;
}

clack_status clack_save_inspect(clack_read_fn *read, void *context, clack_save_info *out) {
    if (!read) return CLACK_ERR_INVALID;
    ck_reader r = {.read = read, .context = context};
    const uint32_t size = ck_get_header(&r);
    const uint16_t *n = r.slots;
    if (!r.status && out)
        *out = (clack_save_info){size, r.simulation_version, {n[0], n[1], n[2], n[3], n[4], n[5], n[6]}};
    return r.status;
}

clack_status clack_save_check(const clack_world *world, const clack_catalog *catalog, clack_read_fn *read,
                              void *context) {
    ck_loader l = {.in = {.read = read, .context = context}, .catalog = ck_open_catalog(catalog)};
    return CK_REPORT(get_save(&l, world));
}

clack_status clack_load(clack_world *world, const clack_catalog *catalog, clack_read_fn *read,
                        void *context) {
    clack_status status = ck_check_unlocked(world);
    if (!status && world->body_pool.peak) status = CLACK_ERR_IN_USE;
    if (status) return CK_REPORT(status);
    ck_loader l = {
        .in = {.read = read, .context = context}, .catalog = ck_open_catalog(catalog), .stores = true};
    l.world = *world;
    status = get_save(&l, world);
    if (!status && !ck_validate_world(&l.world, l.uses_caches)) status = CLACK_ERR_CORRUPT;
    if (status) return CK_REPORT(status);
    link_motions(&l.world);
    if (!l.uses_caches) ck_rebuild_caches(&l.world);
    *world = l.world;
    return CLACK_OK;
}
