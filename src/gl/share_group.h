/*
 * Recognising the attached share group. GL cannot be asked whether two contexts share, and a new context often gets a
 * dead one's address, so Ocius leaves an object in the group and looks for it: a shader, whose source can be read back
 * without binding anything or waiting for the GPU.
 */
#ifndef OCIUS_GL_SHARE_GROUP_H
#define OCIUS_GL_SHARE_GROUP_H

#include "gl/functions.h"

typedef struct oc__share_group {
    unsigned shader;
    char token[64];
} oc__share_group;

/* These want some context to be current. */
oc_status oc__share_group_mark(const oc__gl *gl, uint64_t env_id, oc__share_group *group);
bool oc__share_group_is_current(const oc__gl *gl, const oc__share_group *group);
void oc__share_group_unmark(const oc__gl *gl, oc__share_group *group);

#endif
