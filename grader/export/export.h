// The formats of `uirlab export`. Each is a command as in commands.h, named "export FORMAT".

#ifndef EXPORT_EXPORT_H
#define EXPORT_EXPORT_H

int export_handout(char **arguments);
int export_gradescope(char **arguments);
int export_autolab(char **arguments);
int export_results(char **arguments);
int export_similarity(char **arguments);

#endif
