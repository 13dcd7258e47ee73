// Dijkstra's shortest paths, in a graph whose edges are weak.
#include "../workload.h"
#import "Queue.h"

enum { TOWNS = 1000, FAR = 1000000 };

static void explore(Town *start) {
    Queue *queue = [Queue new];
    start.distance = 0;
    [queue add:start];
    while (queue.top) {
        Visit *visit = [queue takeNearest];
        if (visit.distance > visit.town.distance) continue;
        for (Road *road = visit.town.roads; road; road = road.next) {
            Town *town = road.destination;
            if (visit.distance + road.length >= town.distance) continue;
            town.distance = visit.distance + road.length;
            [queue add:town];
        }
    }
}

int main(int argc, char **argv) {
    Town *towns[TOWNS];
    for (int index = 0; index < TOWNS; index++) towns[index] = [Town new];
    for (int index = 0; index < 6 * TOWNS; index++) {
        int destination = random_below(TOWNS);
        [towns[index % TOWNS] connectTo:towns[destination] length:1 + random_below(100)];
    }
    long total = 0;
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        @autoreleasepool {
            for (int index = 0; index < TOWNS; index++) towns[index].distance = FAR;
            explore(towns[round % TOWNS]);
            for (int index = 0; index < TOWNS; index++) total += towns[index].distance;
        }
    }
    printf("%ld\n", total);
}
