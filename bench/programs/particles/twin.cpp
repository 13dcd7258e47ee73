#include "../workload.h"
#include <memory>

struct Vector {
    double x = 0, y = 0;
    void add(const std::shared_ptr<Vector> &other, double factor) {
        x += other->x * factor;
        y += other->y * factor;
    }
};

struct Particle {
    std::shared_ptr<Vector> position, velocity;
    double mass = 0;
    void fall_towards(const std::shared_ptr<Particle> &other) const {
        double dx = other->position->x - position->x;
        double dy = other->position->y - position->y;
        double pull = other->mass / (dx * dx + dy * dy + 100);
        velocity->x += dx * pull;
        velocity->y += dy * pull;
    }
};

enum { COUNT = 200 };

int main(int argc, char **argv) {
    std::shared_ptr<Particle> particles[COUNT];
    for (auto &particle : particles) {
        particle = std::make_shared<Particle>();
        particle->position = std::make_shared<Vector>();
        particle->velocity = std::make_shared<Vector>();
        particle->position->x = random_below(1000);
        particle->position->y = random_below(1000);
        particle->mass = 1 + random_below(9);
    }
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        for (auto &first : particles)
            for (auto &second : particles) first->fall_towards(second);
        for (auto &particle : particles) particle->position->add(particle->velocity, 0.01);
    }
    printf("%.3f %.3f\n", particles[0]->position->x, particles[COUNT - 1]->position->y);
}
