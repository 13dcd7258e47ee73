// Bodies that attract each other. Nearly every send is to an accessor.
#include "../workload.h"
#import "Particle.h"

enum { COUNT = 200 };

int main(int argc, char **argv) {
    Particle *particles[COUNT];
    for (int index = 0; index < COUNT; index++) {
        Particle *particle = particles[index] = [Particle new];
        particle.position = [Vector new];
        particle.velocity = [Vector new];
        particle.position.x = random_below(1000);
        particle.position.y = random_below(1000);
        particle.mass = 1 + random_below(9);
    }
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        for (int first = 0; first < COUNT; first++)
            for (int second = 0; second < COUNT; second++) [particles[first] fallTowards:particles[second]];
        for (int index = 0; index < COUNT; index++)
            [particles[index].position add:particles[index].velocity scaledBy:0.01];
    }
    printf("%.3f %.3f\n", particles[0].position.x, particles[COUNT - 1].position.y);
}
