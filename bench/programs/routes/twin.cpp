#include "../workload.h"
#include <memory>

struct Town;

struct Road {
    std::weak_ptr<Town> destination;
    int length = 0;
    std::shared_ptr<Road> next;
};

struct Town {
    std::shared_ptr<Road> roads;
    int distance = 0;

    void connect(const std::shared_ptr<Town> &town, int length) {
        auto road = std::make_shared<Road>();
        road->destination = town;
        road->length = length;
        road->next = roads;
        roads = road;
    }
};

struct Visit {
    std::shared_ptr<Town> town;
    int distance = 0;
    std::shared_ptr<Visit> left, right;
};

static std::shared_ptr<Visit> merge(const std::shared_ptr<Visit> &first, const std::shared_ptr<Visit> &second) {
    if (!first) return second;
    if (!second) return first;
    if (second->distance < first->distance) return merge(second, first);
    auto merged = merge(first->right, second);
    first->right = first->left;
    first->left = merged;
    return first;
}

struct Queue {
    std::shared_ptr<Visit> top;

    void add(const std::shared_ptr<Town> &town) {
        auto visit = std::make_shared<Visit>();
        visit->town = town;
        visit->distance = town->distance;
        top = merge(top, visit);
    }

    std::shared_ptr<Visit> take_nearest() {
        auto nearest = top;
        top = merge(nearest->left, nearest->right);
        return nearest;
    }
};

enum { TOWNS = 1000, FAR = 1000000 };

static void explore(const std::shared_ptr<Town> &start) {
    auto queue = std::make_shared<Queue>();
    start->distance = 0;
    queue->add(start);
    while (queue->top) {
        auto visit = queue->take_nearest();
        if (visit->distance > visit->town->distance) continue;
        for (auto road = visit->town->roads; road; road = road->next) {
            auto town = road->destination.lock();
            if (visit->distance + road->length >= town->distance) continue;
            town->distance = visit->distance + road->length;
            queue->add(town);
        }
    }
}

int main(int argc, char **argv) {
    std::shared_ptr<Town> towns[TOWNS];
    for (auto &town : towns) town = std::make_shared<Town>();
    for (int index = 0; index < 6 * TOWNS; index++) {
        int destination = random_below(TOWNS);
        towns[index % TOWNS]->connect(towns[destination], 1 + random_below(100));
    }
    long total = 0;
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        for (auto &town : towns) town->distance = FAR;
        explore(towns[round % TOWNS]);
        for (auto &town : towns) total += town->distance;
    }
    printf("%ld\n", total);
}
