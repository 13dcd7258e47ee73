// A staff report: it reads a table into model objects by key-value coding, then filters, sorts and groups them, gives
// raises under observation, and prints the result. An operation is one employee.
#import "program.h"

enum { department_count = 40 };
static NSString *const RaiseGiven = @"RaiseGiven";

@interface Department : NSObject
@property(nonatomic, copy) NSString *name;
@end
@implementation Department
@end

@interface Employee : NSObject
@property(nonatomic, copy) NSString *firstName, *lastName, *city;
@property(nonatomic, strong) Department *department;
@property(nonatomic) NSInteger age;
@property(nonatomic) double salary;
@end
@implementation Employee
@end

@interface Payroll : NSObject
@property(nonatomic) long changes, announcements;
@end
@implementation Payroll
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    if (![change[NSKeyValueChangeNewKey] isEqual:change[NSKeyValueChangeOldKey]]) self.changes++;
}
- (void)raiseGiven:(NSNotification *)notification {
    if ([notification.userInfo[@"amount"] doubleValue] > 0) self.announcements++;
}
@end

static NSString *write_table(long count) {
    NSMutableString *table = [NSMutableString stringWithString:@"firstName,lastName,city,age,salary"];
    unsigned long state = 3;
    for (long i = 0; i < count; i++) {
        NSString *first = word_for(next_random(&state) % 300), *last = word_for(next_random(&state) % 20000);
        [table appendFormat:@"\n%@,%@,%@,%ld,%.2f", first, last, word_for(1000 + (unsigned long)i % 25), 20 + i % 40,
                            30000 + (double)(next_random(&state) % 200000) / 4];
    }
    return table;
}

static NSArray<Employee *> *read_table(NSString *table) {
    NSMutableArray<Department *> *departments = [NSMutableArray array];
    for (int i = 0; i < department_count; i++) {
        [departments addObject:[Department new]];
        departments.lastObject.name = [NSString stringWithFormat:@"Department %02d", i];
    }
    NSArray<NSString *> *rows = [table componentsSeparatedByString:@"\n"];
    NSArray<NSString *> *columns = [rows.firstObject componentsSeparatedByString:@","];
    NSMutableArray *staff = [NSMutableArray array];
    for (NSString *row in [rows subarrayWithRange:NSMakeRange(1, rows.count - 1)]) {
        Employee *employee = [Employee new];
        NSArray *cells = [row componentsSeparatedByString:@","];
        [employee setValuesForKeysWithDictionary:[NSDictionary dictionaryWithObjects:cells forKeys:columns]];
        employee.department = departments[staff.count % department_count];
        [staff addObject:employee];
    }
    return staff;
}

static void filter(NSArray<Employee *> *staff) {
    NSPredicate *older = [NSPredicate predicateWithFormat:@"age >= %d AND salary > 0", 40];
    REQUIRE([staff filteredArrayUsingPredicate:older].count == staff.count / 2);
    NSPredicate *first = [NSPredicate predicateWithFormat:@"department.name BEGINSWITH %@", @"Department 0"];
    REQUIRE([staff filteredArrayUsingPredicate:first].count == staff.count / 4);
    NSPredicate *near = [NSPredicate predicateWithFormat:@"city IN %@", @[ word_for(1000), word_for(1001) ]];
    REQUIRE([staff filteredArrayUsingPredicate:near].count == staff.count * 2 / 25);
}

static NSDictionary<NSString *, NSArray<Employee *> *> *group(NSArray<Employee *> *staff) {
    NSMutableDictionary<NSString *, NSMutableArray *> *groups = [NSMutableDictionary dictionary];
    for (Employee *employee in staff) {
        NSString *name = [employee valueForKeyPath:@"department.name"];
        if (!groups[name]) groups[name] = [NSMutableArray array];
        [groups[name] addObject:employee];
    }
    NSArray *order = @[
        [NSSortDescriptor sortDescriptorWithKey:@"city" ascending:YES],
        [NSSortDescriptor sortDescriptorWithKey:@"salary" ascending:NO]
    ];
    for (NSMutableArray *members in groups.allValues) [members sortUsingDescriptors:order];
    return groups;
}

static void give_raises(NSArray<Employee *> *members) {
    Payroll *payroll = [Payroll new];
    NSNotificationCenter *centre = [NSNotificationCenter defaultCenter];
    [centre addObserver:payroll selector:@selector(raiseGiven:) name:RaiseGiven object:nil];
    NSKeyValueObservingOptions options = NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew;
    for (Employee *employee in members) {
        [employee addObserver:payroll forKeyPath:@"salary" options:options context:NULL];
        employee.salary += 500;
        [centre postNotificationName:RaiseGiven object:employee userInfo:@{@"amount" : @500}];
        [employee removeObserver:payroll forKeyPath:@"salary"];
    }
    [centre removeObserver:payroll];
    REQUIRE(payroll.changes == (long)members.count && payroll.announcements == payroll.changes);
}

static NSString *print_section(NSString *name, NSArray<Employee *> *members) {
    NSMutableArray *lines = [NSMutableArray arrayWithObject:name.uppercaseString];
    for (Employee *employee in members) {
        NSString *full = [NSString stringWithFormat:@"%@, %@", employee.lastName, employee.firstName];
        NSString *padded = [full stringByPaddingToLength:30 withString:@" " startingAtIndex:0];
        [lines addObject:[NSString stringWithFormat:@"%@ %3ld %10.2f", padded, (long)employee.age, employee.salary]];
    }
    NSNumber *mean = [members valueForKeyPath:@"@avg.salary"];
    REQUIRE([mean compare:[members valueForKeyPath:@"@max.salary"]] == NSOrderedAscending);
    NSSet *cities = [NSSet setWithArray:[members valueForKey:@"city"]];
    [lines addObject:[NSString stringWithFormat:@"%@ in %lu cities", mean, (unsigned long)cities.count]];
    return [lines componentsJoinedByString:@"\n"];
}

CASE(staff, 8000) {
    __block NSArray<Employee *> *staff;
    __block NSDictionary<NSString *, NSArray<Employee *> *> *groups;
    NSString *table = write_table(n);
    start_clock();
    step("read", ^{
        staff = read_table(table);
    });
    step("filter", ^{
        filter(staff);
    });
    step("group and sort", ^{
        groups = group(staff);
    });
    step("observe", ^{
        for (NSString *name in @[ @"Department 03", @"Department 17" ]) give_raises(groups[name]);
    });
    step("print", ^{
        NSMutableString *text = [NSMutableString string];
        for (NSString *name in [groups.allKeys sortedArrayUsingSelector:@selector(compare:)])
            [text appendFormat:@"%@\n", print_section(name, groups[name])];
        REQUIRE([text hasPrefix:@"DEPARTMENT 00\n"] && text.length > 45 * staff.count);
    });
}
