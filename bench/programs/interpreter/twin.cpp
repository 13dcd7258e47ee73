#include "../workload.h"
#include <memory>

struct Scope {
    std::shared_ptr<Scope> outer;
    int name = 0;
    unsigned value = 0;
    unsigned value_of(int wanted) const {
        if (name == wanted) return value;
        return outer ? outer->value_of(wanted) : 0;
    }
};

struct Expression {
    virtual ~Expression() = default;
    virtual unsigned evaluate(const std::shared_ptr<Scope> &) const { return 3; }
};

struct Variable : Expression {
    int name = 0;
    unsigned evaluate(const std::shared_ptr<Scope> &scope) const override { return scope->value_of(name); }
};

struct Binary : Expression {
    std::shared_ptr<Expression> first, second;
};

struct Sum : Binary {
    unsigned evaluate(const std::shared_ptr<Scope> &scope) const override {
        return first->evaluate(scope) + second->evaluate(scope);
    }
};

struct Product : Binary {
    unsigned evaluate(const std::shared_ptr<Scope> &scope) const override {
        return first->evaluate(scope) * second->evaluate(scope) + 1;
    }
};

struct Let : Binary {
    int name = 0;
    unsigned evaluate(const std::shared_ptr<Scope> &scope) const override {
        auto inner = std::make_shared<Scope>();
        inner->outer = scope;
        inner->name = name;
        inner->value = first->evaluate(scope);
        return second->evaluate(inner);
    }
};

static std::shared_ptr<Expression> generate(int depth) {
    if (!depth) {
        if (random_below(2)) return std::make_shared<Expression>();
        auto variable = std::make_shared<Variable>();
        variable->name = random_below(3);
        return variable;
    }
    std::shared_ptr<Binary> binary;
    int kind = random_below(5);
    if (kind == 0) {
        auto let = std::make_shared<Let>();
        let->name = random_below(3);
        binary = let;
    } else if (kind < 3) {
        binary = std::make_shared<Sum>();
    } else {
        binary = std::make_shared<Product>();
    }
    binary->first = generate(depth - 1);
    binary->second = generate(depth - 1);
    return binary;
}

int main(int argc, char **argv) {
    auto program = generate(9);
    auto scope = std::make_shared<Scope>();
    unsigned total = 0;
    for (long round = rounds_from(argc, argv) * 20; round > 0; round--) {
        scope->value = (unsigned)round;
        total = total * 31 + program->evaluate(scope);
    }
    printf("%u\n", total);
}
