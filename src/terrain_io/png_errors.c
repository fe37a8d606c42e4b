#include "png_errors.h"

void oc__png_on_error(png_structp png, png_const_charp message) {
    oc__png_problem *problem = png_get_error_ptr(png);
    snprintf(problem->text, sizeof problem->text, "%s", message);
    png_longjmp(png, 1);
}

void oc__png_on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}
