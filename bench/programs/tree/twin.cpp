#include "../workload.h"
#include <algorithm>
#include <memory>

struct Node;
using Link = std::shared_ptr<Node>;

struct Node {
    Link left, right;
    int key = 0, height = 1;
};

static int height(const Link &node) { return node ? node->height : 0; }
static void update_height(const Link &node) { node->height = 1 + std::max(height(node->left), height(node->right)); }

static Link rotated_left(const Link &node) {
    Link top = node->right;
    node->right = top->left;
    top->left = node;
    update_height(node);
    update_height(top);
    return top;
}

static Link rotated_right(const Link &node) {
    Link top = node->left;
    node->left = top->right;
    top->right = node;
    update_height(node);
    update_height(top);
    return top;
}

static Link rebalanced(const Link &node) {
    update_height(node);
    int lean = height(node->left) - height(node->right);
    if (lean > 1) {
        if (height(node->left->left) < height(node->left->right)) node->left = rotated_left(node->left);
        return rotated_right(node);
    }
    if (lean < -1) {
        if (height(node->right->right) < height(node->right->left)) node->right = rotated_right(node->right);
        return rotated_left(node);
    }
    return node;
}

static Link insert(int key, const Link &node) {
    if (!node) {
        Link leaf = std::make_shared<Node>();
        leaf->key = key;
        return leaf;
    }
    if (key < node->key)
        node->left = insert(key, node->left);
    else if (key > node->key)
        node->right = insert(key, node->right);
    return rebalanced(node);
}

static bool contains(Link node, int key) {
    while (node && node->key != key) node = key < node->key ? node->left : node->right;
    return node != nullptr;
}

int main(int argc, char **argv) {
    long found = 0;
    for (long round = rounds_from(argc, argv); round > 0; round--) {
        Link root;
        for (int index = 0; index < 1000; index++) root = insert(random_below(4000), root);
        for (int index = 0; index < 4000; index++) found += contains(root, random_below(4000));
        found += height(root);
    }
    printf("%ld\n", found);
}
