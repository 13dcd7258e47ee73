// usage: model [SEEDS]
// Random sequences of ownership operations run on the runtime and on a plain model. After each step the two must agree
// on every count, on what each weak variable reads, on the pool, and on the order of deaths.
#import "check.h"
#import "parts/random.h"
#import <Foundation/Foundation.h>
#import <objc/objc-arc.h>
#import <objc/objc-sync.h>
#import <objc/runtime.h>

enum { STEPS = 600, VARIABLES = 6, MOST_POOLS = 5 };

// The model knows an object by its number, and 0 is nil. An object owns only older ones, so there are no cycles.
static struct {
    struct {
        int count, partner, associated;
        bool autoreleases_partner; // in its -dealloc, instead of releasing it
    } objects[STEPS + 1];
    int object_count, strong[VARIABLES], weak[VARIABLES];
    int pool[2 * STEPS], pool_size, marks[MOST_POOLS], pool_count;
    int deaths[STEPS], death_count;
} model;

static struct {
    id objects[STEPS + 1], strong[VARIABLES], weak[VARIABLES];
    void *tokens[MOST_POOLS];
    int deaths[STEPS], death_count;
} real;

static char key;

@interface Node : NSObject {
  @public
    int number;
}
@property(atomic, retain) id partner;
@end

@implementation Node
- (void)dealloc {
    real.deaths[real.death_count++] = number;
    id weak;
    CHECK(!objc_initWeak(&weak, self));
    objc_destroyWeak(&weak);
    for (int index = 0; index < VARIABLES; index++) {
        id object = objc_loadWeakRetained(&real.weak[index]);
        CHECK(object != self);
        objc_release(object);
    }
    objc_release(objc_retain(self));
    if (model.objects[number].autoreleases_partner)
        [_partner autorelease];
    else
        [_partner release];
    [super dealloc];
}
@end

// Takes the slow paths.
@interface SlowNode : Node
@end

@implementation SlowNode
- (instancetype)retain {
    return [super retain];
}

- (oneway void)release {
    [super release];
}
@end

static int retain(int object) {
    if (object) model.objects[object].count++;
    return object;
}

static void autorelease(int object) {
    if (object) model.pool[model.pool_size++] = object;
}

static void release(int object) {
    if (!object || --model.objects[object].count) return;
    model.deaths[model.death_count++] = object;
    (model.objects[object].autoreleases_partner ? autorelease : release)(model.objects[object].partner);
    release(model.objects[object].associated);
}

// The variable takes over a reference.
static void replace(int *variable, int object) {
    int old = *variable;
    *variable = object;
    release(old);
}

static int load(int weak) { return model.objects[model.weak[weak]].count ? retain(model.weak[weak]) : 0; }

static void replace_real(int variable, id object) {
    id old = real.strong[variable];
    real.strong[variable] = object;
    objc_release(old);
}

static void create(int variable) {
    int number = ++model.object_count;
    model.objects[number].autoreleases_partner = !random_below(3);
    replace(&model.strong[variable], retain(number));
    Node *node = class_createInstance(random_below(3) ? [Node class] : [SlowNode class], random_below(2) * 1000);
    node->number = number;
    replace_real(variable, real.objects[number] = node);
}

static void push(void) {
    model.marks[model.pool_count] = model.pool_size;
    real.tokens[model.pool_count++] = objc_autoreleasePoolPush();
}

static void pop(int pool) {
    while (model.pool_size > model.marks[pool]) release(model.pool[--model.pool_size]);
    objc_autoreleasePoolPop(real.tokens[model.pool_count = pool]);
}

static void step(void) {
    int a = (int)random_below(VARIABLES), b = (int)random_below(VARIABLES);
    int x = model.strong[a], y = model.strong[b];
    Node *object = real.strong[a];
    switch (random_below(16)) {
    case 0:
    case 1:
    case 2: create(a); break;
    case 3:
        replace(&model.strong[a], retain(y));
        objc_storeStrong(&real.strong[a], real.strong[b]);
        break;
    case 4:
        replace(&model.strong[a], 0);
        objc_storeStrong(&real.strong[a], nil);
        break;
    case 5:
        model.weak[b] = x;
        objc_storeWeak(&real.weak[b], object);
        break;
    case 6:
        if (a == b) break;
        model.weak[a] = model.weak[b];
        objc_destroyWeak(&real.weak[a]);
        objc_copyWeak(&real.weak[a], &real.weak[b]);
        break;
    case 7:
        replace(&model.strong[a], load(b));
        replace_real(a, objc_loadWeakRetained(&real.weak[b]));
        break;
    case 8:
        autorelease(load(b));
        objc_loadWeak(&real.weak[b]);
        break;
    case 9:
        autorelease(retain(x));
        (b % 2 ? objc_retainAutorelease : objc_retainAutoreleaseReturnValue)(object);
        break;
    case 10:
        if (x <= y) break;
        replace(&model.objects[x].partner, retain(y));
        object.partner = real.strong[b];
        break;
    case 11:
        if (x <= y) break;
        replace(&model.objects[x].associated, retain(y));
        objc_setAssociatedObject(object, &key, real.strong[b], OBJC_ASSOCIATION_RETAIN);
        break;
    case 12:
        autorelease(retain(model.objects[x].partner));
        autorelease(retain(model.objects[x].associated));
        CHECK(object.partner == real.objects[model.objects[x].partner]);
        CHECK(objc_getAssociatedObject(object, &key) == real.objects[model.objects[x].associated]);
        break;
    case 13: // the object may die inside its monitor
        objc_sync_enter(object);
        replace(&model.strong[a], 0);
        replace_real(a, nil);
        CHECK_EQUAL(objc_sync_exit(object), OBJC_SYNC_SUCCESS);
        break;
    case 14:
        if (model.pool_count < MOST_POOLS) push();
        break;
    default: pop((int)random_below((unsigned)model.pool_count)); push();
    }
}

static const char *difference(void) {
    if (real.death_count != model.death_count || memcmp(real.deaths, model.deaths, sizeof real.deaths) != 0)
        return "the order of deaths";
    if (objc_arc_autorelease_count_np() != (size_t)model.pool_size) return "the size of the pool";
    for (int object = 1; object <= model.object_count; object++) {
        size_t count = (size_t)model.objects[object].count;
        if (count && object_getRetainCount_np(real.objects[object]) != count) return "a count";
    }
    // Reads a copy, because a load may tidy the variable itself.
    for (int index = 0; index < VARIABLES; index++) {
        id copy;
        objc_copyWeak(&copy, &real.weak[index]);
        id object = objc_loadWeakRetained(&copy);
        objc_release(object);
        objc_destroyWeak(&copy);
        if (object != (model.objects[model.weak[index]].count ? real.objects[model.weak[index]] : nil))
            return "a weak variable";
    }
    return NULL;
}

static void run(unsigned seed) {
    random_seed = seed;
    memset(&model, 0, sizeof model);
    memset(&real, 0, sizeof real);
    push();
    for (int steps = 1; steps <= STEPS; steps++) {
        step();
        if (difference()) FAIL("seed %u: %s differs after step %d", seed, difference(), steps);
    }
    for (int index = 0; index < VARIABLES; index++) {
        replace(&model.strong[index], 0);
        replace_real(index, nil);
    }
    pop(0);
    if (difference()) FAIL("seed %u: %s differs at the end", seed, difference());
    CHECK_EQUAL(real.death_count, model.object_count);
    for (int index = 0; index < VARIABLES; index++) objc_destroyWeak(&real.weak[index]);
}

int main(int count, char **arguments) {
    for (unsigned seed = count > 1 ? (unsigned)strtoul(arguments[1], NULL, 10) : 40; seed > 0; seed--) run(seed);
}
