#ifndef OCIUS_SUPPORT_FILES_H
#define OCIUS_SUPPORT_FILES_H

/* Deletes a scratch folder with all that it holds. Links are not followed. */
void remove_tree(const char *folder);

#endif
