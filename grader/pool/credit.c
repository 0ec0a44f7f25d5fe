// Counts what each student's tests caught, and turns that into points.

#include "pool/pool.h"

size_t pool_count_fates(const Rival *rival, Fate fate) {
    size_t count = 0;
    for (const char *at = rival->fates; at && *at; at++) {
        count += *at == (char)fate;
    }
    return count;
}

// Any test catches a compiler that is mostly broken. And once tests are skipped, which of them ran
// is down to chance.
static bool is_worth_catching(const Pool *pool, const Rival *rival) {
    return rival->fates && pool_count_fates(rival, FATE_SKIPPED) == 0 &&
           2 * pool_count_fates(rival, FATE_PASSED) >= pool->tests->len;
}

bool pool_is_caught(const Rival *rival, const PoolTest *test) {
    return rival->fates && rival->fates[test->place] == FATE_CAUGHT;
}

static bool catches(const Author *author, const Rival *rival) {
    FOR_EACH_IN(Offer, offer, author->offers) {
        if (!pool_offer_fault(offer) && pool_is_caught(rival, offer->test)) {
            return true;
        }
    }
    return false;
}

// The share of the goal that is reached, from 0 to 1.
static double progress(const PoolRules *rules, int caught, int catchable) {
    int goal = (catchable * rules->goal_percent + 99) / 100;
    return goal == 0 ? 0 : MIN(caught, goal) / (double)goal;
}

// A part with nothing to catch gives its points to the other. With nothing in either, a valid test
// has done all that could be done.
static int score(const Pool *pool, const Author *author) {
    const PoolRules *rules = &pool->rules;
    int for_bugs = pool->bugs->len > 0 ? rules->bug_points : 0;
    int for_class = author->classmates_catchable > 0 ? rules->class_points : 0;
    double earned =
        for_bugs * progress(rules, author->bugs_caught, (int)pool->bugs->len) +
        for_class * progress(rules, author->classmates_caught, author->classmates_catchable);
    double share = for_bugs + for_class > 0 ? earned / (for_bugs + for_class) : author->valid > 0;
    return (int)(share * (rules->bug_points + rules->class_points) + 0.5);
}

// A fault that only its own author's test shows could have been put there to lower others' scores.
static bool is_catchable(const Pool *pool, const Author *author) {
    FOR_EACH_IN(Author, other, pool->authors) {
        if (other->student != author->student && catches(other, &author->compiler)) {
            return is_worth_catching(pool, &author->compiler);
        }
    }
    return false;
}

void pool_give_credit(Pool *pool) {
    FOR_EACH_IN(Author, author, pool->authors) {
        author->is_catchable = is_catchable(pool, author);
    }
    FOR_EACH_IN(Author, author, pool->authors) {
        FOR_EACH_IN(Offer, offer, author->offers) {
            author->valid += !pool_offer_fault(offer);
        }
        FOR_EACH_IN(Rival, bug, pool->bugs) {
            author->bugs_caught += catches(author, bug);
        }
        FOR_EACH_IN(Author, other, pool->authors) {
            if (other->is_catchable && other->student != author->student) {
                author->classmates_catchable++;
                author->classmates_caught += catches(author, &other->compiler);
            }
        }
        author->score = score(pool, author);
    }
}
