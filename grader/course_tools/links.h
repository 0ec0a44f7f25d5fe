// The links and pictures of a page.

#ifndef COURSE_TOOLS_LINKS_H
#define COURSE_TOOLS_LINKS_H

#include "course_tools/markdown.h"

// Reports each link or picture that leads to no file or heading of the course, and each SVG that
// has no white background. Links to other sites are not followed. Returns the number of pictures.
int links_check(Material *material, const Page *page);

#endif
