#include "../workload.h"
#include <memory>

struct View : std::enable_shared_from_this<View> {
    std::weak_ptr<View> superview;
    std::shared_ptr<View> first_subview, next_sibling;
    int x = 0, y = 0, width = 0, height = 0;
    bool dirty = false;

    virtual ~View() = default;
    virtual void arrange() {}

    void add_subview(const std::shared_ptr<View> &view) {
        view->superview = shared_from_this();
        view->next_sibling = first_subview;
        first_subview = view;
        invalidate();
    }

    void invalidate() {
        dirty = true;
        if (auto above = superview.lock()) above->invalidate();
    }

    void lay_out_if_needed() {
        if (!dirty) return;
        for (auto view = first_subview; view; view = view->next_sibling) view->lay_out_if_needed();
        arrange();
        dirty = false;
    }

    int screen_x() const {
        auto above = superview.lock();
        return x + (above ? above->screen_x() : 0);
    }
};

struct Row : View {
    void arrange() override {
        width = height = 0;
        for (auto view = first_subview; view; view = view->next_sibling) {
            view->x = width;
            width += view->width;
            if (view->height > height) height = view->height;
        }
    }
};

struct Column : View {
    void arrange() override {
        width = height = 0;
        for (auto view = first_subview; view; view = view->next_sibling) {
            view->y = height;
            height += view->height;
            if (view->width > width) width = view->width;
        }
    }
};

enum { FAN_OUT = 5, DEPTH = 4, LEAVES = 625 };

static std::shared_ptr<View> leaves[LEAVES];
static int leaf_count;

static std::shared_ptr<View> build(int depth) {
    if (!depth) return leaves[leaf_count++] = std::make_shared<View>();
    std::shared_ptr<View> stack;
    if (depth % 2)
        stack = std::make_shared<Row>();
    else
        stack = std::make_shared<Column>();
    for (int index = 0; index < FAN_OUT; index++) stack->add_subview(build(depth - 1));
    return stack;
}

int main(int argc, char **argv) {
    auto root = build(DEPTH);
    long total = 0;
    for (long round = rounds_from(argc, argv) * 1000; round > 0; round--) {
        auto leaf = leaves[random_below(LEAVES)];
        leaf->width = random_below(50);
        leaf->height = random_below(20);
        leaf->invalidate();
        root->lay_out_if_needed();
        total += leaf->screen_x() + root->height;
    }
    printf("%ld\n", total);
}
