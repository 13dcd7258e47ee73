#include "../workload.h"
#include <functional>
#include <memory>

struct Event {
    int topic = 0, amount = 0;
};

using Handler = std::function<bool(const std::shared_ptr<Event> &)>;

struct Subscription {
    std::shared_ptr<Subscription> next;
    int topic = 0;
    Handler handler;
};

struct Channel {
    std::shared_ptr<Subscription> first;

    void subscribe(int topic, Handler handler) {
        auto subscription = std::make_shared<Subscription>();
        subscription->topic = topic;
        subscription->handler = std::move(handler);
        subscription->next = first;
        first = subscription;
    }

    void post(const std::shared_ptr<Event> &event) {
        std::shared_ptr<Subscription> previous;
        for (auto current = first; current; current = current->next) {
            if (current->topic != event->topic || current->handler(event))
                previous = current;
            else if (previous)
                previous->next = current->next;
            else
                first = current->next;
        }
    }
};

struct Listener : std::enable_shared_from_this<Listener> {
    long total = 0;

    void listen(const std::shared_ptr<Channel> &channel, int topic) {
        std::weak_ptr<Listener> weak_self = shared_from_this();
        channel->subscribe(topic, [weak_self](const std::shared_ptr<Event> &event) {
            auto listener = weak_self.lock();
            if (!listener) return false;
            listener->total += event->amount;
            return true;
        });
    }
};

enum { LISTENERS = 16, TOPICS = 2 };

int main(int argc, char **argv) {
    auto channel = std::make_shared<Channel>();
    std::shared_ptr<Listener> listeners[LISTENERS];
    long total = 0;
    for (long round = rounds_from(argc, argv) * 500; round > 0; round--) {
        int index = random_below(LISTENERS);
        if (listeners[index]) total += listeners[index]->total;
        listeners[index] = std::make_shared<Listener>();
        listeners[index]->listen(channel, index % TOPICS);
        for (int count = 0; count < 4; count++) {
            auto event = std::make_shared<Event>();
            event->topic = count % TOPICS;
            event->amount = random_below(100);
            channel->post(event);
        }
    }
    printf("%ld\n", total);
}
