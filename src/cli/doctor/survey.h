/* Finding the devices, in spite of drivers that crash or hang. */
#ifndef OCIUS_CLI_SURVEY_H
#define OCIUS_CLI_SURVEY_H

#include "doctor/report.h"

#include <ocius/device.h>

enum {
    /* oc_env_desc.device takes an index of two digits. */
    MAX_DEVICES = 100,
    NO_DEVICE = -1
};

typedef struct surveyed_device {
    char name[128];
    char details[256];
    char passed_over[256];
    oc_device_type type;
} surveyed_device;

typedef struct survey {
    int count;
    int best; /* Or NO_DEVICE. */
    surveyed_device devices[MAX_DEVICES];
    char platform_notes[1024];
    bool listing_fails; /* With all the drivers, as an application has them. */
} survey;

/* Reports on each driver. Those that crash or hang are hidden from all later children. */
void survey_drivers(survey *found);

/* In a child: the devices as this process sees them. */
bool survey_here(survey *out, finding *found);

/* The index in `to` of a device in `from`, or NO_DEVICE. They differ if loading GL makes a driver drop out. */
int survey_match(const survey *from, int index, const survey *to);

bool survey_has_gpu(const survey *found);
bool survey_has_usable_device(const survey *found);

#endif
