// The cost model: rough counts of cycles, good for choosing between ways to run one nest.
#ifndef COST_H
#define COST_H

#include "band.h"

// How an access moves along a loop.
typedef enum {
    FLOW_SAME,      // one element serves every lane
    FLOW_NEXT,      // neighbours: one vector
    FLOW_CLAMPED,   // neighbours, except at a padded edge
    FLOW_SCATTERED, // an element at a time
} Flow;

Flow cost_flow(const Band *band, const Access *access, int loop);

// Whether this is a load that has an exact but scattered stride `along` one loop, and reads
// neighbours `across` another, from an array that the band does not write, at an address that needs
// none of the band's loads.
bool cost_can_turn(const Band *band, const Access *access, int along, int across);

// How to run a band.
typedef struct {
    double cycles;
    int lanes_loop;  // whose turns become lanes; with NO_LOOP, loops in the body may have vectors
    bool *is_packed; // by access: it is read from a panel
    bool packs;      // some access is
    bool is_reused;  // some packed access serves several rows; else panels only transpose
    bool is_clamped; // some access that is not packed has a clamped stride

    // A loop along which a scattered load reads neighbours, so that transposing would serve.
    int turned_loop;
} Choice;

// The cheapest, or what the loops' axes ask for.
Choice cost_choose(Editor *editor, const Band *band, bool may_pack);

// With the best choice for each band in it.
double cost_of_block(Editor *editor, Block block);

// How many ALU ops one run of `block` does, leaving out addresses. With `is_static`, each op in a
// loop counts once: that is the size of the code.
double cost_ops(Block block, bool is_static);

// The ops and accesses in the code for one vector of the band. `is_packed` may be NULL.
double cost_code_size(Editor *editor, const Band *band, int lanes_loop, const bool *is_packed);

// How many turns of the band share each element of this access, by not moving its address.
double cost_reuse(const Band *band, const Access *access);

// The loop outside `loop` that could be joined with it into one, if only the accesses that are
// `ignored` (NULL for none) stood in the way. NO_LOOP if there is none.
int cost_joinable(Editor *editor, const Band *band, int loop, const bool *ignored);

#endif
