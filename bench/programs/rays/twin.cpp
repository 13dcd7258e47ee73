#include "../workload.h"
#include <memory>

struct Triple;
using Value = std::shared_ptr<Triple>;

struct Triple {
    double x, y, z;
    Triple(double x, double y, double z) : x(x), y(y), z(z) {}
    Value minus(const Value &other) const { return std::make_shared<Triple>(x - other->x, y - other->y, z - other->z); }
    Value times(double factor) const { return std::make_shared<Triple>(x * factor, y * factor, z * factor); }
    double dot(const Value &other) const { return x * other->x + y * other->y + z * other->z; }
};

struct Sphere {
    Value centre;
    double radius = 0;

    Value normal_for(const Value &ray) const {
        Value closest = ray->times(ray->dot(centre) / ray->dot(ray));
        Value normal = closest->minus(centre);
        return normal->dot(normal) < radius * radius ? normal : nullptr;
    }
};

enum { SPHERES = 8, SIDE = 32 };

int main(int argc, char **argv) {
    std::shared_ptr<Sphere> spheres[SPHERES];
    for (int index = 0; index < SPHERES; index++) {
        spheres[index] = std::make_shared<Sphere>();
        spheres[index]->centre = std::make_shared<Triple>(index * 3, random_below(SIDE), SIDE);
        spheres[index]->radius = 2 + random_below(6);
    }
    Value light = std::make_shared<Triple>(1, 2, -1);
    double brightness = 0;
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            int row = pixel / SIDE;
            Value ray = std::make_shared<Triple>(pixel % SIDE, row, SIDE);
            for (auto &sphere : spheres) {
                Value normal = sphere->normal_for(ray);
                if (normal) brightness += normal->dot(light);
            }
        }
    }
    printf("%.2f\n", brightness);
}
