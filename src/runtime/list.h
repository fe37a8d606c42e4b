/* A circular, intrusive list. A link is the first member of what it chains, so that the two convert by a cast. */
#ifndef OCIUS_RUNTIME_LIST_H
#define OCIUS_RUNTIME_LIST_H

#include <stdbool.h>

typedef struct oc__link {
    struct oc__link *previous;
    struct oc__link *next;
} oc__link;

static inline void oc__list_init(oc__link *head) {
    head->previous = head->next = head;
}

static inline void oc__list_append(oc__link *head, oc__link *link) {
    link->previous = head->previous;
    link->next = head;
    head->previous->next = link;
    head->previous = link;
}

static inline void oc__list_remove(oc__link *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    oc__list_init(link);
}

static inline bool oc__list_is_empty(const oc__link *head) {
    return head->next == head;
}

/* Oldest first. The body may remove and free `item`. */
#define OC__EACH(type, item, head)                                                                                     \
    for (type *item = (type *)(head)->next, *item##_next; /* NOLINT(bugprone-macro-parentheses) */                     \
         item##_next = (type *)((oc__link *)(item))->next, (oc__link *)(item) != (head); (item) = item##_next)

#endif
