// Evaluates a syntax tree. The sends are polymorphic, and the methods short.
#include "../workload.h"
#import "Expression.h"

static Expression *generate(int depth) {
    if (!depth) {
        if (random_below(2)) return [Expression new];
        Variable *variable = [Variable new];
        variable.name = random_below(3);
        return variable;
    }
    Binary *binary;
    int kind = random_below(5);
    if (kind == 0) {
        Let *let = [Let new];
        let.name = random_below(3);
        binary = let;
    } else {
        // NOLINTNEXTLINE(bugprone-branch-clone): the check cannot tell two classes apart
        Class operation = kind < 3 ? Sum.class : Product.class;
        binary = [operation new];
    }
    binary.first = generate(depth - 1);
    binary.second = generate(depth - 1);
    return binary;
}

int main(int argc, char **argv) {
    Expression *program = generate(9);
    Scope *scope = [Scope new];
    unsigned total = 0;
    for (long round = rounds_from(argc, argv) * 20; round > 0; round--) {
        scope.value = (unsigned)round;
        total = total * 31 + [program evaluateIn:scope];
    }
    printf("%u\n", total);
}
