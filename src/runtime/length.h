#ifndef OCIUS_RUNTIME_LENGTH_H
#define OCIUS_RUNTIME_LENGTH_H

#define OC__LENGTH(array) (sizeof(array) / sizeof((array)[0]))

#endif
