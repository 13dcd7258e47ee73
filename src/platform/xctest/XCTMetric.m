// The metrics that come with XCTest, and the values that describe a measurement.
#import "internal.h"

#include <time.h>
#include <unistd.h>

@implementation XCTPerformanceMeasurementTimestamp

- (instancetype)init {
    self = [super init];
    _date = [NSDate date];
    _absoluteTimeNanoSeconds = (uint64_t)(hf_now() * 1e9);
    return self;
}

@end

@implementation XCTPerformanceMeasurement

- (instancetype)initWithIdentifier:(NSString *)identifier
                       displayName:(NSString *)displayName
                       doubleValue:(double)doubleValue
                        unitSymbol:(NSString *)unitSymbol {
    self = [super init];
    _identifier = [identifier copy];
    _displayName = [displayName copy];
    _doubleValue = doubleValue;
    _unitSymbol = [unitSymbol copy];
    return self;
}

@end

static NSArray<XCTPerformanceMeasurement *> *measured(NSString *identifier, NSString *name, double value,
                                                      NSString *unit) {
    return @[ [[XCTPerformanceMeasurement alloc] initWithIdentifier:identifier
                                                        displayName:name
                                                        doubleValue:value
                                                         unitSymbol:unit] ];
}

@implementation XCTClockMetric

- (id)copyWithZone:(NSZone *)zone {
    return [[self class] new];
}

- (NSArray<XCTPerformanceMeasurement *> *)reportMeasurementsFromStartTime:
                                              (XCTPerformanceMeasurementTimestamp *)startTime
                                                                toEndTime:(XCTPerformanceMeasurementTimestamp *)endTime
                                                                    error:(NSError **)error {
    double seconds = (double)(endTime.absoluteTimeNanoSeconds - startTime.absoluteTimeNanoSeconds) / 1e9;
    return measured(@"com.apple.dt.XCTMetric_Clock.time.monotonic", @"Clock Monotonic Time", seconds, @"s");
}

@end

@implementation XCTCPUMetric {
    BOOL _isForThread;
    double _before, _after;
}

- (instancetype)initLimitingToCurrentThread:(BOOL)limitToCurrentThread {
    self = [super init];
    _isForThread = limitToCurrentThread;
    return self;
}

- (id)copyWithZone:(NSZone *)zone {
    return [[[self class] alloc] initLimitingToCurrentThread:_isForThread];
}

- (double)secondsUsed {
    struct timespec used;
    clock_gettime(_isForThread ? CLOCK_THREAD_CPUTIME_ID : CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

- (void)willBeginMeasuring {
    _before = [self secondsUsed];
}

- (void)didStopMeasuring {
    _after = [self secondsUsed];
}

- (NSArray<XCTPerformanceMeasurement *> *)reportMeasurementsFromStartTime:
                                              (XCTPerformanceMeasurementTimestamp *)startTime
                                                                toEndTime:(XCTPerformanceMeasurementTimestamp *)endTime
                                                                    error:(NSError **)error {
    return measured(@"com.apple.dt.XCTMetric_CPU.time", @"CPU Time", _after - _before, @"s");
}

@end

static double resident_kilobytes(void) {
    NSString *sizes = [NSString stringWithContentsOfFile:@"/proc/self/statm" encoding:NSASCIIStringEncoding error:NULL];
    NSString *residentPages = [sizes componentsSeparatedByString:@" "][1];
    return residentPages.doubleValue * getpagesize() / 1000;
}

@implementation XCTMemoryMetric {
    double _before, _after;
}

- (id)copyWithZone:(NSZone *)zone {
    return [[self class] new];
}

- (void)willBeginMeasuring {
    _before = resident_kilobytes();
}

- (void)didStopMeasuring {
    _after = resident_kilobytes();
}

- (NSArray<XCTPerformanceMeasurement *> *)reportMeasurementsFromStartTime:
                                              (XCTPerformanceMeasurementTimestamp *)startTime
                                                                toEndTime:(XCTPerformanceMeasurementTimestamp *)endTime
                                                                    error:(NSError **)error {
    return measured(@"com.apple.dt.XCTMetric_Memory.physical", @"Memory Physical", _after - _before, @"kB");
}

@end

@implementation XCTMeasureOptions

+ (XCTMeasureOptions *)defaultOptions {
    return [self new];
}

- (instancetype)init {
    self = [super init];
    _iterationCount = 5;
    return self;
}

- (id)copyWithZone:(NSZone *)zone {
    XCTMeasureOptions *copy = [[self class] new];
    copy.invocationOptions = _invocationOptions;
    copy.iterationCount = _iterationCount;
    return copy;
}

@end
