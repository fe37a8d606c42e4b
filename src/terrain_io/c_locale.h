/* Numbers in files have a decimal point, whatever the host's locale. This affects the calling thread alone. */
#ifndef OCIUS_TERRAIN_IO_C_LOCALE_H
#define OCIUS_TERRAIN_IO_C_LOCALE_H

#include <locale.h>

/* Returns the locale to go back to, or zero if memory ran out. */
locale_t oc__c_locale_enter(void);
void oc__c_locale_leave(locale_t previous);

#endif
