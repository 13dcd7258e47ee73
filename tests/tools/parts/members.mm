// Cycles through C++ and C members, in a program that has no autorelease pool.
#import <Foundation/Foundation.h>
#include <memory>
#include <vector>

struct Pair {
    int number;
    id object;
};

@interface Box : NSObject {
  @public
    std::vector<id> _vector;
    std::shared_ptr<Pair> _shared;
    Pair _pair;
    id _array[3];
    id _pooled;
}
@end
@implementation Box
@end

int main() {
    Box *box = [Box new];
    box->_vector.push_back(box);
    box = [Box new];
    box->_shared = std::make_shared<Pair>(Pair{1, box});
    box = [Box new];
    box->_pair.object = box;
    box = [Box new];
    box->_array[2] = box;

    __autoreleasing Box *pooled = [Box new];
    pooled->_pooled = pooled;
    pooled = [Box new];
    pooled->_vector.push_back([Box new]);
}
