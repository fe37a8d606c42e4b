#include "c_locale.h"

locale_t oc__c_locale_enter(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

void oc__c_locale_leave(locale_t previous) {
    freelocale(uselocale(previous));
}
