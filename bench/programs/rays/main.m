// Casts rays at spheres. Every intermediate vector is a new immutable object.
#include "../workload.h"
#import "Sphere.h"

enum { SPHERES = 8, SIDE = 32 };

int main(int argc, char **argv) {
    Sphere *spheres[SPHERES];
    for (int index = 0; index < SPHERES; index++) {
        spheres[index] = [Sphere new];
        spheres[index].centre = [Triple tripleWithX:index * 3 y:random_below(SIDE) z:SIDE];
        spheres[index].radius = 2 + random_below(6);
    }
    Triple *light = [Triple tripleWithX:1 y:2 z:-1];
    double brightness = 0;
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            @autoreleasepool {
                int row = pixel / SIDE;
                Triple *ray = [Triple tripleWithX:pixel % SIDE y:row z:SIDE];
                for (int index = 0; index < SPHERES; index++) {
                    Triple *normal = [spheres[index] normalFor:ray];
                    if (normal) brightness += [normal dot:light];
                }
            }
        }
    }
    printf("%.2f\n", brightness);
}
