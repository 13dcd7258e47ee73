// Listeners that come and go, and hear of events through blocks that refer to them weakly.
#include "../workload.h"
#import "Listener.h"

enum { LISTENERS = 16, TOPICS = 2 };

int main(int argc, char **argv) {
    Channel *channel = [Channel new];
    Listener *listeners[LISTENERS];
    long total = 0;
    for (long round = rounds_from(argc, argv) * 500; round > 0; round--) {
        @autoreleasepool {
            int index = random_below(LISTENERS);
            total += listeners[index].total;
            listeners[index] = [Listener new];
            [listeners[index] listenTo:channel topic:index % TOPICS];
            for (int count = 0; count < 4; count++) {
                Event *event = [Event new];
                event.topic = count % TOPICS;
                event.amount = random_below(100);
                [channel post:event];
            }
        }
    }
    printf("%ld\n", total);
}
